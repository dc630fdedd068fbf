# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def read(
    input: _typing.Any, /, *, file_root: _t.Str | None = None,
    s3_endpoint: _t.Str | None = None, s3_region: _t.Str | None = None,
    s3_access_key: _t.Str | None = None, s3_secret_key: _t.Str | None = None,
    s3_session_token: _t.Str | None = None, s3_profile: _t.Str | None = None,
    s3_anonymous: _t.Bool | None = False, ca_bundle: _t.Str | None = None,
    request_timeout: _t.Float | None = 30.0, request_retries: _t.Int | None = 5,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    use_o_direct: object = None,
) -> _typing.Any:
    """Reads the file whose path, local or remote, is the input's bytes.

    Args:
        file_root: The folder that relative paths start from.
        s3_endpoint: The URL of an S3-compatible server; by default AWS_ENDPOINT_URL, or
            else AWS.
        s3_region: The bucket's region; by default AWS_REGION, or the profile's.
        s3_access_key: The access key's ID; by default AWS_ACCESS_KEY_ID, or the
            profile's.
        s3_secret_key: The secret of `s3_access_key`. Warning: a serialized pipeline
            holds it in plain text, which AWS_SECRET_ACCESS_KEY or a profile avoids.
        s3_session_token: The token of temporary credentials. Warning: a serialized
            pipeline holds it in plain text.
        s3_profile: A section of the shared AWS credentials and config files; by default
            AWS_PROFILE.
        s3_anonymous: Whether to leave requests unsigned even if there are credentials.
        ca_bundle: A file of the certificates to trust; by default the system's.
        request_timeout: The seconds that a request for a remote file may go without
            progress.
        request_retries: How often to repeat a request that fails for a passing reason.
    """
