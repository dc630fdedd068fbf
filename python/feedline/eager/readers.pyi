# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types

def bucket_size(
    *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """The size of the bucket that the batch was drawn from: a height and a width, or
    one length.

    `fn.readers.bucket_size` describes the arguments.
    """

def caffe(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, path: _t.Strs, image_available: _t.Bool | None = True,
    label_available: _t.Bool | None = True, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads Caffe's `Datum` records from LMDBs, and returns the images' bytes and
    their labels.

    `fn.readers.caffe` describes the arguments.
    """

def caffe2(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, path: _t.Strs, image_available: _t.Bool | None = True,
    label_type: _t.Int | None = 0, num_labels: _t.Int | None = 1,
    additional_inputs: _t.Int | None = 0, bbox: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads Caffe2's `TensorProtos` records from LMDBs, and returns the image, the
    label, any further tensors and the box.

    `fn.readers.caffe2` describes the arguments.
    """

def coco(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, annotations_file: _t.Str | None = '',
    file_root: _t.Str | None = None, images: _t.Strs | None = None,
    ltrb: _t.Bool | None = False, ratio: _t.Bool | None = False,
    size_threshold: _t.Float | None = 0.1, skip_empty: _t.Bool | None = False,
    include_iscrowd: _t.Bool | None = True, avoid_class_remapping: _t.Bool | None = False,
    polygon_masks: _t.Bool | None = False, masks: _t.Bool | None = False,
    pixelwise_masks: _t.Bool | None = False, image_ids: _t.Bool | None = False,
    preprocessed_annotations: _t.Str | None = '',
    save_preprocessed_annotations: _t.Bool | None = False,
    save_preprocessed_annotations_dir: _t.Str | None = '', s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads a data set in COCO's format, and returns each image's bytes, its boxes and
    their labels, and then any masks and ID.

    `fn.readers.coco` describes the arguments.
    """

def file(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, file_root: _t.Str | None = None,
    file_list: _t.Str | None = None, files: _t.Strs | None = None,
    path_column: _t.Str | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, labels: _t.Floats | None = None,
    label_counts: _t.Ints | None = None, label_columns: _t.Strs | None = None,
    class_names: _t.Strs | None = None, label_dtype: _t.DType | None = None,
    file_filters: _t.Strs | None = ['*.jpg', '*.jpeg', '*.png', '*.bmp', '*.tif', '*.tiff', '*.pnm', '*.ppm', '*.pgm', '*.pbm', '*.jp2', '*.webp', '*.gif', '*.avif', '*.j2k', '*.jfif', '*.flac', '*.ogg', '*.wav', '*.mp3', '*.opus'],
    dir_filters: _t.Strs | None = None, case_sensitive_filter: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads whole files, and returns their bytes and their labels.

    `fn.readers.file` describes the arguments.
    """

def mix(
    sources: _typing.Any, weights: _typing.Any = None, *,
    samples_per_epoch: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Takes samples from several readers, in fixed proportions.

    `fn.readers.mix` describes the arguments.
    """

def mxnet(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, path: _t.Strs, index_path: _t.Strs | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads MXNet's RecordIO files, and returns the images' bytes and their float
    labels.

    `fn.readers.mxnet` describes the arguments.
    """

def nemo_asr(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, manifest_filepaths: _t.Strs,
    sample_rate: _t.Float | None = -1.0, min_duration: _t.Float | None = 0.0,
    max_duration: _t.Float | None = 0.0, read_sample_rate: _t.Bool | None = True,
    read_text: _t.Bool | None = True, read_idxs: _t.Bool | None = False,
    downmix: _t.Bool | None = True, dtype: _t.DType | None = _types.FLOAT,
    quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
    s3_endpoint: _t.Str | None = None, s3_region: _t.Str | None = None,
    s3_access_key: _t.Str | None = None, s3_secret_key: _t.Str | None = None,
    s3_session_token: _t.Str | None = None, s3_profile: _t.Str | None = None,
    s3_anonymous: _t.Bool | None = False, ca_bundle: _t.Str | None = None,
    request_timeout: _t.Float | None = 30.0, request_retries: _t.Int | None = 5,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None,
    normalize_text: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads and decodes the speech that NeMo manifests list.

    `fn.readers.nemo_asr` describes the arguments.
    """

def numpy(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, file_root: _t.Str | None = None,
    file_list: _t.Str | None = None, files: _t.Strs | None = None,
    path_column: _t.Str | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, file_filter: _t.Str | None = '*.npy',
    key: _t.Str | None = None, roi_start: _t.Ints | _t.Each | None = None,
    rel_roi_start: _t.Floats | _t.Each | None = None, roi_end: _t.Ints | _t.Each | None = None,
    rel_roi_end: _t.Floats | _t.Each | None = None, roi_shape: _t.Ints | _t.Each | None = None,
    rel_roi_shape: _t.Floats | _t.Each | None = None, roi_axes: _t.Ints | None = None,
    out_of_bounds_policy: _t.Str | None = 'error', fill_value: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None,
    cache_header_information: object = None, register_buffers: object = None,
    use_o_direct: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads arrays, or regions of them, from .npy and .npz files.

    `fn.readers.numpy` describes the arguments.
    """

def parquet(
    paths: _t.Strs, *, random_shuffle: _t.Bool | None = False,
    shuffle_after_epoch: _t.Bool | None = False, shuffle_seed: _t.Int | None = 0,
    shard_id: _t.Int | None = 0, num_shards: _t.Int | None = 1,
    stick_to_shard: _t.Bool | None = False, pad_last_batch: _t.Bool | None = False,
    weights: _t.Floats | None = None, class_balanced: _t.Bool | None = False,
    samples_per_epoch: _t.Int | None = None, shuffle_window: _t.Int | None = 1024,
    bucket_shapes: _t.Ints | None = None, bucket_lengths: _t.Ints | None = None,
    batch_budget: _t.Int | None = None, sample_sizes: _t.Ints | None = None,
    columns: _t.Strs | None = ['image', 'label'], device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads rows of Parquet or Arrow files, such as Hugging Face's data sets. It needs
    the package pyarrow.

    `fn.readers.parquet` describes the arguments.
    """

def sequence(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, file_root: _t.Str, sequence_length: _t.Int,
    step: _t.Int | None = 1, stride: _t.Int | None = 1,
    image_type: _types.DALIImageType | None = _types.RGB, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads and decodes sequences of frames that are stored as images.

    `fn.readers.sequence` describes the arguments.
    """

def tfrecord(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, path: _t.Strs, index_path: _t.Strs | None = None,
    features: _typing.Mapping[str, object] | _t.Strs, feature_defaults: _t.Strs | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None,
    use_o_direct: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads `tf.train.Example` records, and returns a dict of their features.

    `fn.readers.tfrecord` describes the arguments.
    """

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
    pad_sequences: _t.Bool | None = False, file_list_frame_num: _t.Bool | None = False,
    file_list_include_preceding_frame: _t.Bool | None = False,
    dtype: _t.DType | None = _types.UINT8, normalized: _t.Bool | None = False,
    channels: _t.Int | None = 3, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, additional_decode_surfaces: object = None,
    skip_vfr_check: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads clips of frames from video files.

    `fn.readers.video` describes the arguments.
    """

def video_resize(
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
    pad_sequences: _t.Bool | None = False, file_list_frame_num: _t.Bool | None = False,
    file_list_include_preceding_frame: _t.Bool | None = False,
    dtype: _t.DType | None = _types.UINT8, normalized: _t.Bool | None = False,
    channels: _t.Int | None = 3, size: _t.Floats | _t.Each | None = None,
    resize_x: _t.Float | _t.Each | None = 0.0, resize_y: _t.Float | _t.Each | None = 0.0,
    resize_z: _t.Float | _t.Each | None = 0.0, resize_shorter: _t.Float | _t.Each | None = 0.0,
    resize_longer: _t.Float | _t.Each | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _t.Each | None = None, roi_end: _t.Floats | _t.Each | None = None,
    roi_relative: _t.Bool | None = False,
    interp_type: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, additional_decode_surfaces: object = None,
    skip_vfr_check: object = None, minibatch_size: object = None,
    temp_buffer_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives what `readers.video` followed by `resize` gives, without keeping a batch
    of frames at their full size.

    `fn.readers.video_resize` describes the arguments.
    """

def webdataset(
    *, random_shuffle: _t.Bool | None = False, shuffle_after_epoch: _t.Bool | None = False,
    shuffle_seed: _t.Int | None = 0, shard_id: _t.Int | None = 0,
    num_shards: _t.Int | None = 1, stick_to_shard: _t.Bool | None = False,
    pad_last_batch: _t.Bool | None = False, weights: _t.Floats | None = None,
    class_balanced: _t.Bool | None = False, samples_per_epoch: _t.Int | None = None,
    shuffle_window: _t.Int | None = 1024, bucket_shapes: _t.Ints | None = None,
    bucket_lengths: _t.Ints | None = None, batch_budget: _t.Int | None = None,
    sample_sizes: _t.Ints | None = None, s3_endpoint: _t.Str | None = None,
    s3_region: _t.Str | None = None, s3_access_key: _t.Str | None = None,
    s3_secret_key: _t.Str | None = None, s3_session_token: _t.Str | None = None,
    s3_profile: _t.Str | None = None, s3_anonymous: _t.Bool | None = False,
    ca_bundle: _t.Str | None = None, request_timeout: _t.Float | None = 30.0,
    request_retries: _t.Int | None = 5, paths: _t.Strs, index_paths: _t.Strs | None = None,
    ext: _t.Strs, case_sensitive_extensions: _t.Bool | None = True,
    missing_component_behavior: _t.Str | None = '', dtypes: _t.Ints | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads samples from tar files, and returns their members' bytes.

    `fn.readers.webdataset` describes the arguments.
    """
