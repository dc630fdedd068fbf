# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline.data_node import DataNode as _DataNode

def gaussian(
    input: _typing.Any, /, *, mean: _t.Float | _DataNode | None = 0.0,
    stddev: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Adds a draw from a normal distribution to each element. Integers are rounded,
    and stay within their type.

    Args:
        mean: The distribution's mean. May vary for each sample.
        stddev: Its standard deviation. May vary for each sample.
    """

def salt_and_pepper(
    input: _typing.Any, /, *, prob: _t.Float | _DataNode | None = 0.05,
    salt_vs_pepper: _t.Float | _DataNode | None = 0.5,
    salt_val: _t.Float | _DataNode | None = None,
    pepper_val: _t.Float | _DataNode | None = None, per_channel: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Replaces random pixels with one of two values.

    Args:
        prob: The chance that a pixel is replaced. May vary for each sample.
        salt_vs_pepper: The chance that a replaced pixel gets salt, and not pepper. May
            vary for each sample.
        salt_val: By default the type's largest value, or 1 for floats. May vary for
            each sample.
        pepper_val: By default the type's lowest value, or -1 for floats. May vary for
            each sample.
        per_channel: Whether each element is drawn for, and not each pixel. With no
            layout, the last axis holds the channels.
    """

def shot(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode | None = 12.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Imitates a sensor that counts photons.

    Each element becomes `factor` times a draw from a Poisson distribution whose
    mean is the
    element
    over `factor`, or zero if that is negative.

    Args:
        factor: What one photon is worth. More gives more noise, and 0 gives none. May
            vary for each sample.
    """
