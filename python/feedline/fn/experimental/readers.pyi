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
    skip_vfr_check: object = None, file_list_include_end: object = None,
) -> _typing.Any:
    """Reads clips of frames from video files. With a `pad_mode`, each video has one
    more clip for the frames that are left.

    The outputs are upright frames in the layout FHWC, then any labels, frame
    numbers and timestamps. Each video is read through once as the pipeline is
    built. One that cannot be read counts as one sample, which fails; one that is
    too short for a clip counts as none, with a warning.

    Args:
        random_shuffle: Whether to read each epoch in a new random order.
        shuffle_after_epoch: Whether to shuffle the whole data set for each epoch by
            `shuffle_seed` alone, so that pipelines agree whatever their seeds.
        shuffle_seed: Decides which shard a shuffled sample falls in. All shards must
            have the same value.
        shard_id: The shard that this pipeline reads first.
        num_shards: The number of parts that the data set is cut into.
        stick_to_shard: Whether to read the same samples in every epoch, instead of
            moving on to another shard.
        pad_last_batch: Whether `run()` repeats a shard's last sample, so that all
            shards end together with a full batch. `Loader` has `last_batch` for this.
        weights: For each sample, how often it is drawn relative to the others. The
            draws are shuffled.
        class_balanced: Whether to draw each class equally often. The draws are
            shuffled.
        samples_per_epoch: The length of an epoch, in all shards together; by default,
            the data set's. With it, the shards of a stream each read only their own files.
        shuffle_window: For a stream: how many samples are held in memory and shuffled
            together.
        bucket_shapes: A (height, width) for each bucket. A batch then holds only images
            that are nearest to one of them in aspect ratio, and `readers.bucket_size` tells
            which.
        bucket_lengths: The longest sample of each bucket, ascending. A batch then holds
            samples of one bucket.
        batch_budget: The most that a batch's number of samples times its bucket's
            length, or area, may be. Alone, it chooses buckets by length.
        sample_sizes: For buckets: each sample's (height, width) or length. By default
            the reader measures them as it opens.
        filenames: The videos' paths, which may start with s3://, https:// or http://.
        labels: A label for each of `filenames`, or [] for their places in the list.
            Without it, those videos have no output of labels.
        file_root: A folder with a folder of videos for each class, labelled from 0 in
            order of name. With `filenames` or `file_list`, the folder that relative paths
            start from.
        file_list: A text or CSV file with `path label [start [end]]` on each line.
            Negative bounds count from the video's end, and an end of 0 is its end.
        file_filters: Glob patterns for the files to take from the class folders.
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
        sequence_length: The number of frames in a clip.
        stride: The distance between a clip's frames.
        step: The distance between the starts of clips. Below 1, it is `sequence_length`
            times `stride`.
        image_type: RGB, or YCbCr for the stored values at full resolution.
        enable_frame_num: Whether to add an output: the number of the clip's first
            frame.
        enable_timestamps: Whether to add an output: each frame's time in seconds from
            the video's first frame, as float64; -1 for constant padding.
        pad_mode: What follows the frames ABC when more are needed: "none"; "constant",
            frames of `fill_value`; "edge" or "repeat", CCC; "symmetric" or "reflect_1001",
            CBA; "reflect" or "reflect_101", BAB.
        fill_value: The colour of constant padding, from 0 to 255: one value or three.
        file_list_format: What the bounds in `file_list` are: "timestamps" in seconds,
            or "frames". The end is not included.
        file_list_rounding: For bounds that fall between frames: "start_down_end_up",
            "start_up_end_down", "all_up" or "all_down".
    """
