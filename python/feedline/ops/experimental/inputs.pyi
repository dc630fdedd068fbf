# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator

class Video(_Operator):
    """Cuts videos that are given to `feed_input` into consecutive clips of RGB frames,
    decoding a batch at a time.

    `fn.experimental.inputs.video` describes the arguments.
    """
    def __init__(
        self, *, sequence_length: _t.Int | None = ...,
        last_sequence_policy: _t.Str | None = 'partial', no_copy: _t.Bool | None = False,
        blocking: _t.Bool | None = False, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        affine: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, sequence_length: _t.Int | None = ...,
        last_sequence_policy: _t.Str | None = 'partial', no_copy: _t.Bool | None = False,
        blocking: _t.Bool | None = False, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        affine: object = None,
    ) -> _typing.Any: ...
