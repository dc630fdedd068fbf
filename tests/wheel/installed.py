"""The installed wheel that is under test."""

import subprocess
import sys
from pathlib import Path

import feedline

PACKAGE = Path(feedline.__file__).parent
ENGINE = PACKAGE / "lib/libfeedline.so"
BUNDLED = sorted(PACKAGE.with_name("feedline.libs").iterdir())
(METADATA,) = PACKAGE.parent.glob("feedline-*.dist-info")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_main_job(*imports, **options):
    output = run(sys.executable, Path(__file__).with_name("main_job.py"), *imports, **options)
    assert str(PACKAGE) in output
