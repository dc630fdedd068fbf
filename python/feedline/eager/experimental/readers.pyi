# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types

def video(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, filenames: _t.Strs | None = [],
    labels: _t.Ints | None = None, file_root: _t.Str | None = '',
    file_list: _t.Str | None = '',
    file_filters: _t.Strs | None = ['*.mp4', '*.m4v', '*.mov', '*.3gp', '*.mkv', '*.webm', '*.avi', '*.ts', '*.mts', '*.m2ts', '*.mpg', '*.mpeg', '*.flv', '*.wmv', '*.ogv', '*.mxf', '*.ivf', '*.y4m', '*.gif', '*.h264', '*.264', '*.h265', '*.265', '*.hevc'],
    s3_endpoint: _t.Str | None = None, s3_region: _t.Str | None = None,
    s3_access_key: _t.Str | None = None, s3_secret_key: _t.Str | None = None,
    s3_session_token: _t.Str | None = None, s3_profile: _t.Str | None = None,
    s3_anonymous: _t.Bool | None = False, ca_bundle: _t.Str | None = None,
    request_timeout: _t.Float | None = 30.0, request_retries: _t.Int | None = 5,
    sequence_length: _t.Int, stride: _t.Int | None = 1, step: _t.Int | None = -1,
    image_type: _types.DALIImageType | None = _types.RGB,
    enable_frame_num: _t.Bool | None = False, enable_timestamps: _t.Bool | None = False,
    pad_mode: _t.Str | None = 'none', fill_value: _t.Ints | None = [0],
    file_list_format: _t.Str | None = 'timestamps',
    file_list_rounding: _t.Str | None = 'start_down_end_up', device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, additional_decode_surfaces: object = None,
    skip_vfr_check: object = None, file_list_include_end: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads clips of frames from video files. With a `pad_mode`, each video has one
    more clip for the frames that are left.

    `fn.experimental.readers.video` describes the arguments.
    """
