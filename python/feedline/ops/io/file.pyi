# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator

class Read(_Operator):
    """Reads the file whose path, local or remote, is the input's bytes.

    `fn.io.file.read` describes the arguments.
    """
    def __init__(
        self, *, file_root: _t.Str | None = None, s3_endpoint: _t.Str | None = None,
        s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
        s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
        s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
        ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
        request_retries: _t.Int | None = 5, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
        use_o_direct: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, file_root: _t.Str | None = None,
        s3_endpoint: _t.Str | None = None, s3_region: _t.Str | None = None,
        s3_access_key: _t.Str | None = None, s3_secret_key: _t.Str | None = None,
        s3_session_token: _t.Str | None = None, s3_profile: _t.Str | None = None,
        s3_anonymous: _t.Bool | None = False, ca_bundle: _t.Str | None = None,
        request_timeout: _t.Float | None = 30.0, request_retries: _t.Int | None = 5,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
        use_o_direct: object = None,
    ) -> _typing.Any: ...
