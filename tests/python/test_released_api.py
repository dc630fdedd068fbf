"""Programs that were written for an earlier release still find what they call."""

import ctypes
import json
import pkgutil

import pytest

import feedline
from released_api import RELEASES, breaks, parameters

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda x: x.stem)


@each_release
def test_python_calls_still_fit(release):
    pytest.importorskip("torchvision")
    faults = []
    for path, before in json.loads(release.read_text())["python"].items():
        now = parameters(pkgutil.resolve_name(path))
        faults += [f"{path}: {fault}" for fault in breaks(before, now)]
    assert faults == []


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("a= b= c= d= *e=", []),
        ("a b=", ["c is gone"]),
        ("a d= b= *c=", ["b has lost its position"]),
        ("a *b= *c=", ["b has lost its position"]),
        ("a b *c= *d", ["b is newly required", "d is newly required"]),
    ],
)
def test_changed_parameters_are_noticed(now, expected):
    assert list(breaks("a b= *c=", now)) == expected


@each_release
def test_c_functions_are_still_there(release):
    library = ctypes.CDLL(feedline._core.__file__)  # A look-up reaches the libraries that it needs.
    names = json.loads(release.read_text())["c"]
    assert [name for name in names if not hasattr(library, name)] == []
