"""The command line, apart from `check`."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import feedline
from feedline import fn
from feedline.cli import main
from feedline.cli._bottleneck import Measurement, diagnose
from feedline.cli._info import module_state
from feedline.stats import OperatorStats, PipelineStats
from support import encode, picture, pipeline
from video_files import missing_ffmpeg

IMAGE = picture(64, 80)
SCRIPT = """\
import time
import numpy as np
from nvidia.dali import fn, pipeline_def
from helper import FLIP

@pipeline_def
def flipped(root, copies=1):
    files, labels = fn.readers.file(files=[root + "/a.png"] * copies)
    return {"label": labels, "image": fn.flip(fn.decoders.image(files), vertical=FLIP)}

@pipeline_def(batch_size=2)
def slow():
    return fn.external_source(lambda: time.sleep(0.02) or np.zeros(2))

@pipeline_def(batch_size=2)
def broken():
    return fn.external_source(lambda: 1 / 0)

def nodes():
    return fn.random.uniform()

if __name__ == "__main__":
    raise SystemExit("trained")
"""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs in this process, whose `nvidia.dali` must stay as it is; gives the status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "argv", list(sys.argv))
    monkeypatch.setattr("feedline.cli._target.alias_dali", lambda: None)
    (tmp_path / "photos").mkdir()
    encode(IMAGE, "PNG").tofile("photos/a.png")
    (tmp_path / "helper.py").write_text("FLIP = 1")
    (tmp_path / "train.py").write_text(SCRIPT.replace("nvidia.dali", "feedline"))
    (tmp_path / "typo.py").write_text("\ndef f(:")

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    yield run
    for name in ("helper", "train", "typo"):
        sys.modules.pop(name, None)


def sheet(name="preview.png"):
    return np.array(Image.open(name))[2:-2, 2:-2]


@pytest.mark.parametrize("start", [["app/show.py"], ["-u", "-m", "app.show"]])
def test_run_is_python_with_the_alias(tmp_path, start):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/show.py").write_text(
        "import sys\n"
        "print(sys.argv, __name__, sys.path[0], 'numpy' in sys.modules, input(), flush=True)\n"
        "if sys.argv[-1] == 'dali':\n"
        "    import nvidia.dali.fn\n"
        "    print(nvidia.dali.fn.__name__)\n"
        "sys.exit(7)"
    )
    arguments = [*start, "--help", "--", "a b"]
    plain = python(*arguments, cwd=tmp_path, input="typed")
    ours = python("-m", "feedline", "run", *arguments, "dali", cwd=tmp_path, input="typed")
    assert ours.returncode == plain.returncode == 7
    assert ours.stdout.replace(", 'dali'", "") == plain.stdout + "feedline.fn\n"


def test_preview_takes_a_script_written_for_dali(command, tmp_path):
    (tmp_path / "train.py").write_text(SCRIPT)
    done = python("-m", "feedline", "preview", "train.py:flipped", "-o", "x.png", "root=photos")
    assert done.stdout == "Saved 1 sample of output 1 in x.png\n", done.stderr
    np.testing.assert_array_equal(sheet("x.png"), IMAGE[::-1, ::-1])


def test_preview_gathers_small_batches(command):
    line = "preview train.py:flipped root=photos copies=9 batch_size=2 -n 5 --columns 3"
    assert command(f"{line} --output image") == (0, "Saved 5 samples of output 1 in preview.png\n")
    assert sheet().shape == (2 * 68 - 4, 3 * 84 - 4, 3)


def test_preview_takes_a_folder_or_a_stored_pipeline(command, tmp_path, decoder_device):
    (tmp_path / "photos/bad.jpg").touch()
    assert command("preview photos --size 80")[0] == 0
    np.testing.assert_array_equal(sheet(), IMAGE)

    def graph():
        files, _ = fn.readers.file(files=["photos/a.png"])
        return fn.crop_mirror_normalize(fn.decoders.image(files, device=decoder_device), mirror=1)

    pipeline(graph).serialize(filename="stored")
    assert command("preview stored")[0] == 0
    np.testing.assert_array_equal(sheet(), IMAGE[:, ::-1])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required: COMMAND"),
        ("chek", "invalid choice"),
        ("run", "expected a script"),
        ("preview absent.py:f", '"absent.py" does not exist'),
        ("preview train.py", "one of ['flipped', 'slow', 'broken', 'nodes']"),
        ("preview train.py:flipped", "add root=VALUE"),
        ("preview train.py:flipped root=photos colour=1", "colour"),
        ("preview train.py:flipped root=photos --output 5", "['label', 'image', '0', '1']"),
        ("preview train.py:flipped root=photos --output label", "expected images"),
        ("preview train.py:flipped root=nowhere", "nowhere/a.png"),
        ("preview train.py:nodes", "needs `@pipeline_def`"),
        ("preview train.py:slow -n 1", "expected an output with images"),
        ("preview typo.py:f", "typo.py:2: SyntaxError"),
        ("preview photos/a.png", 'cannot load "photos/a.png"'),
        ("preview photos -o absent/x.png", "absent/x.png"),
        ("preview photos -o x.jpg", "ends in .png"),
        ("preview photos -n 0", "1 or more"),
        ("bench photos batch_size", "expected NAME=VALUE"),
        ("bench photos batch_size=many", "`batch_size` to be an integer"),
        ("bench photos --seconds nan", "above 0"),
        ("bench train.py:broken", "train.py:17: ZeroDivisionError"),
    ],
)
def test_a_mistake_gets_a_message(command, line, message):
    status, output = command(line)
    assert status == 2 and message in output and "Traceback" not in output


@pytest.mark.parametrize("name", ["run", "check", "preview", "bench", "info"])
def test_each_command_has_help(command, name):
    status, output = command(f"{name} --help")
    assert status == 0 and output.startswith(f"usage: feedline {name}")
    assert f"\n    {name} " in command("--help")[1]


def test_bench_measures_and_explains(command):
    status, output = command("bench photos batch_size=3 --seconds 0.05")
    assert status == 0 and re.match(r"[\d,]+ samples/s: a batch of 3 every", output)
    assert "The bottleneck is" in output and "decoders.image" in output
    assert "is the Python source" in command("bench train.py:slow --seconds 0.2")[1]


@pytest.mark.parametrize(
    ("name", "seconds", "changes", "words"),
    [
        ("resize", 3.6, {}, "the CPU: the threads are busy 92% of the time, and resize takes 97%"),
        ("resize", 3.6, {"cores": 8}, "Raise num_threads"),
        ("resize", 0.3, {}, "handing batches over"),
        ("resize", 0.3, {"gpu_wait": 2.5}, "is the GPU"),
        ("resize", 0.3, {"source": True, "wait": 0.1}, "the Python source"),
        ("python_function", 0.9, {}, "is Python: python_function"),
        ("readers.file", 60, {"processor": 0.5}, "is storage"),
        ("readers.file", 3.6, {}, "is reading"),
        ("decoders.image", 3.6, {"fallbacks": 250}, "left 25% of the samples to the CPU"),
        ("decoders.image", 3.6, {"skipped": 250}, "20.0% of the samples failed"),
    ],
)
def test_the_bottleneck_is_named(name, seconds, changes, words):
    get = changes.get
    operators = (
        OperatorStats(name, "cpu", seconds, 0, get("fallbacks", 0)),
        OperatorStats("flip", "cpu", 0.1, 0, 0),
    )
    stats = PipelineStats(
        10, 1000, get("skipped", 0), get("wait", 1), get("gpu_wait", 0), operators
    )
    run = Measurement(stats, 1, get("processor", seconds), 4, get("cores", 4), get("source", False))
    assert words in " ".join(diagnose(run))


def test_info_has_versions_and_codecs(command, tmp_path):
    status, output = command("info")
    assert status == 0 and feedline.__version__ in output and f"numpy {np.__version__}" in output
    assert "TIFF images: available" in output
    assert module_state(tmp_path, "avif") == "not built"
    (tmp_path / "libfeedline_avif.so").touch()
    assert module_state(tmp_path, "avif").startswith("cannot be loaded")
    assert ("video: available, release" in output) == (missing_ffmpeg() is None)


def test_info_in_a_fresh_process_without_a_gpu():
    done = python("-m", "feedline", "info", env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert re.search(r"^GPU +none: \w", done.stdout, re.MULTILINE), done.stderr
    # Nothing has loaded OpenSSL in that process, so the remote module must find a matching pair.
    assert "OPENSSL_" not in done.stdout


@pytest.mark.gpu
def test_info_names_the_gpu(command):
    assert re.search(r"^GPU 0 +\w.*, [1-9]\d* GiB, sm_[1-9]\d+$", command("info")[1], re.MULTILINE)
