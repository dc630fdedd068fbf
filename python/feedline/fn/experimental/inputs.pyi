# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def video(
    *, sequence_length: _t.Int, last_sequence_policy: _t.Str | None = 'partial',
    no_copy: _t.Bool | None = False, blocking: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, affine: object = None,
) -> _typing.Any:
    """Cuts videos that are given to `feed_input` into consecutive clips of RGB frames,
    decoding a batch at a time.

    One feeding serves as many runs as its clips fill. A batch holds clips of one
    video, so a video's last batch may be short.

    Args:
        sequence_length: The number of frames in a clip.
        last_sequence_policy: For a video's last clip: "partial" lets it be shorter, and
            "pad" fills it with black frames.
        no_copy: Whether to read the fed memory itself. It must then stay unchanged
            until the video's last batch has been returned.
        blocking: Whether running waits for another thread to feed a video, instead of
            failing.
    """
