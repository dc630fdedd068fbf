"""What test_manual.py needs to run the examples of README.md and docs/.

| Block | Test |
|---|---|
| `python` | Runs, after the page's earlier blocks. Each pipeline that it defines must be run |
| `sh`, `console` | Runs if it uses feedline; other commands are checked (see commands.py) |
| `text` | Is what the block before it prints, with `...` for whatever varies |
| `c`, `cpp`, `cmake`, Python for Ray | Is an excerpt of a file in examples/ that a test runs |

A block whose first line is a comment that starts with a file's name, such as `# train.py`, is saved
under that name for a later block to use. data.py makes the data sets that the examples name.
"""
