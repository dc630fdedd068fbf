"""Sets up the alias in a child process, and then makes way for the real `nvidia` package."""

import importlib
import os
import sys

del sys.modules[__name__]
try:
    import feedline
except ImportError:  # The child is another Python, which only inherited the search path.
    sys.path[:] = [entry for entry in sys.path if entry != os.path.dirname(__file__)]
else:
    feedline.alias_dali()
importlib.import_module(__name__)
