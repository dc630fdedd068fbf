# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode

def bucket_size(
    *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None,
) -> _typing.Any:
    """The size of the bucket that the batch was drawn from: a height and a width, or
    one length.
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
    tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads Caffe's `Datum` records from LMDBs, and returns the images' bytes and
    their labels.

    What a record lacks is an empty tensor.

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
        path: The databases' folders, or their data files.
        image_available: Whether to return the images.
        label_available: Whether to return the labels.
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
    skip_cached_images: object = None, tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads Caffe2's `TensorProtos` records from LMDBs, and returns the image, the
    label, any further tensors and the box.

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
        path: The databases' folders, or their data files.
        image_available: Whether to return the images.
        label_type: What follows the image: 0 one label, 1 a list of classes, 2 a dense
            vector, 3 a list of classes and one of their weights, 4 no label. A list of
            classes becomes a float vector with an element for every class.
        num_labels: The number of classes, for label types 1 and 3.
        additional_inputs: How many tensors after the label to return.
        bbox: Whether to return the box after those, which is empty if a record has
            none.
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
    tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads a data set in COCO's format, and returns each image's bytes, its boxes and
    their labels, and then any masks and ID.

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
        annotations_file: The JSON file.
        file_root: The images' folder; by default, that of `annotations_file`.
        images: The `file_name`s to read, in order; by default all, in order of ID.
        ltrb: Whether a box ends with its right and bottom, instead of its width and
            height.
        ratio: Whether boxes and vertices are fractions of the image's size.
        size_threshold: Objects whose box is narrower or lower than this many pixels are
            left out.
        skip_empty: Whether to leave out images with no objects.
        include_iscrowd: Whether to keep objects marked `iscrowd`.
        avoid_class_remapping: Whether a label is the category's ID, instead of its
            place in the list of categories, from 1.
        polygon_masks: Whether to return polygons, as rows of (object, first vertex, end
            vertex), and the vertices, as rows of (x, y).
        masks: Deprecated: `polygon_masks`, counting coordinates instead of vertices.
        pixelwise_masks: Whether to return an image of labels. Where objects overlap,
            the largest label wins; the background is 0.
        image_ids: Whether to return the image's ID, last.
        preprocessed_annotations: A folder of saved annotations, which load faster than
            JSON. The options that they were saved with hold.
        save_preprocessed_annotations: Whether to save the annotations.
        save_preprocessed_annotations_dir: The folder to save them in.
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
    skip_cached_images: object = None, tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads whole files, and returns their bytes and their labels.

    Hidden files and folders are not samples, nor is anything deeper than the class
    folders.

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
        file_root: A folder with a folder of files for each class, labelled from 0 in
            order of name. With `files` or `file_list`, the folder that relative paths start
            from. It may be remote.
        file_list: A text or CSV file with a path and its labels on each line. Without
            `file_root`, relative paths start from its folder.
        files: The paths to read, which may start with s3://, https:// or http://.
        path_column: The column of paths in the header of `file_list`.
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
        labels: A label for each of `files`, or in Python a list of labels for each; by
            default, the file's place in the list.
        label_counts: How many of a flat `labels` belong to each file, if not one.
        label_columns: The columns of labels in the header of `file_list`. With [],
            lines need no labels, and are numbered.
        class_names: The classes that `file_list` names, in the order of their numbers.
            By default, those that occur in it, in order of name.
        label_dtype: The labels' type; by default int32, or int64 or float32 if one
            needs it.
        file_filters: Glob patterns for the files to take from the class folders.
        dir_filters: Glob patterns for the class folders to take.
        case_sensitive_filter: Whether the patterns tell upper case from lower.
    """

from feedline._mix import mix as mix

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
    skip_cached_images: object = None, tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads MXNet's RecordIO files, and returns the images' bytes and their float
    labels.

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
        path: The .rec files. A path may have patterns such as "{000..123}".
        index_path: An .idx file for each file, or one whose offsets count through all.
            Without it, the files are indexed on opening.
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
    normalize_text: object = None,
) -> _typing.Any:
    """Reads and decodes the speech that NeMo manifests list.

    It returns the samples and then, as asked, the rate, the text and the index. For
    buckets, lengths are in samples at `sample_rate`, or else at the first file's
    rate.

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
        manifest_filepaths: Files of JSON objects, each with `audio_filepath` and
            perhaps `text`, and `offset` and `duration` in seconds.
        sample_rate: The rate to resample to, in Hz, if it is positive.
        min_duration: Leaves out entries of fewer seconds.
        max_duration: Unless 0, leaves out entries of more seconds.
        read_sample_rate: Whether to return the rate.
        read_text: Whether to return the text, in UTF-8.
        read_idxs: Whether to return the entry's place among those that are not left
            out.
        downmix: Whether to give the channels' mean, with no axis for them. Otherwise
            the axes are time and channels.
        dtype: float32 for values from -1 to 1, or int16 or int32 for their whole range.
        quality: The length of the resampling filter: 0, 50 and 100 give it 3, 16 and 64
            lobes on each side.
        antialias: Whether lowering the rate removes the frequencies that the new rate
            cannot hold. Otherwise they fold back, as in DALI.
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
    key: _t.Str | None = None, roi_start: _t.Ints | _DataNode | None = None,
    rel_roi_start: _t.Floats | _DataNode | None = None,
    roi_end: _t.Ints | _DataNode | None = None,
    rel_roi_end: _t.Floats | _DataNode | None = None,
    roi_shape: _t.Ints | _DataNode | None = None,
    rel_roi_shape: _t.Floats | _DataNode | None = None, roi_axes: _t.Ints | None = None,
    out_of_bounds_policy: _t.Str | None = 'error', fill_value: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    dont_use_mmap: object = None, initial_fill: object = None, lazy_init: object = None,
    prefetch_queue_depth: object = None, read_ahead: object = None,
    skip_cached_images: object = None, tensor_init_bytes: object = None,
    cache_header_information: object = None, register_buffers: object = None,
    use_o_direct: object = None,
) -> _typing.Any:
    """Reads arrays, or regions of them, from .npy and .npz files.

    Files may have either byte order, and C or Fortran order.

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
        file_root: A folder whose files, and those of its folders, are read. With
            `files` or `file_list`, the folder that relative paths start from. It may be
            remote.
        file_list: A text file with a path on each line. Without `file_root`, relative
            paths start from its folder.
        files: The paths to read, which may start with s3://, https:// or http://.
        path_column: The column of paths in the header of `file_list`.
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
        file_filter: A glob pattern for the files of `file_root`.
        key: The array to take from .npz files that hold several.
        roi_start: Where the region to read starts, in elements; by default 0. May vary
            for each sample.
        rel_roi_start: Its start, as fractions of the array's extents. May vary for each
            sample.
        roi_end: Where the region ends, in elements; by default with the array. May vary
            for each sample.
        rel_roi_end: Its end, as fractions of the array's extents. May vary for each
            sample.
        roi_shape: The region's extents, in elements. May vary for each sample.
        rel_roi_shape: Its extents, as fractions of the array's. May vary for each
            sample.
        roi_axes: The axes that the region is given for; by default all.
        out_of_bounds_policy: What to do when the region reaches outside the array:
            "error", "pad" with `fill_value`, or "trim_to_shape" to keep the part inside.
        fill_value: The value in the padding.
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
    tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads rows of Parquet or Arrow files, such as Hugging Face's data sets. It needs
    the package pyarrow.

    A struct of `bytes` and `path` gives the file's bytes, a number a scalar, and
    lists an array. Text is a uint8 vector with the layout "U".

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
        paths: Parquet or Arrow files, folders of them, or glob patterns.
        columns: The column for each output; "objects.bbox" is a field of a struct.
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
    tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads and decodes sequences of frames that are stored as images.

    A sequence lies within one stream, and is never padded.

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
        file_root: A folder with a folder of images for each stream, whose frames are in
            order of name.
        sequence_length: The number of frames in a sample.
        step: The distance between the first frames of samples.
        stride: The distance between the frames within a sample.
        image_type: The output's colour space.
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
    use_o_direct: object = None,
) -> _typing.Any:
    """Reads `tf.train.Example` records, and returns a dict of their features.

    Checksums are verified. Files compressed with gzip are streamed.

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
        path: The files. A path may have patterns such as "{000..123}".
        index_path: An index for each file, as tfrecord2idx writes them. Without them,
            local files are indexed on opening, and remote ones are streamed.
        features: A dict from names to the features of `feedline.tfrecord`. In C and
            C++, a list such as "image=string", "label=int64[1]", "boxes=float32[*,4]".
        feature_defaults: With a list of `features`: for each, as text, the value in
            place of those that a record lacks.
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
    skip_vfr_check: object = None,
) -> _typing.Any:
    """Reads clips of frames from video files.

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
        pad_sequences: Whether to keep the clips that run past a video's end, with zeros
            for the missing frames.
        file_list_frame_num: Whether the bounds in `file_list` are frame numbers, not
            seconds. The end is not included.
        file_list_include_preceding_frame: Whether times in `file_list` that fall
            between frames round outwards, not inwards.
        dtype: uint8, or float32, which keeps the precision of 10-bit video.
        normalized: Whether floats end at 1, not at 255.
        channels: The number of channels, which must be 3.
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
    channels: _t.Int | None = 3, size: _t.Floats | _DataNode | None = None,
    resize_x: _t.Float | _DataNode | None = 0.0, resize_y: _t.Float | _DataNode | None = 0.0,
    resize_z: _t.Float | _DataNode | None = 0.0,
    resize_shorter: _t.Float | _DataNode | None = 0.0,
    resize_longer: _t.Float | _DataNode | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _DataNode | None = None,
    roi_end: _t.Floats | _DataNode | None = None, roi_relative: _t.Bool | None = False,
    interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, dont_use_mmap: object = None,
    initial_fill: object = None, lazy_init: object = None, prefetch_queue_depth: object = None,
    read_ahead: object = None, skip_cached_images: object = None,
    tensor_init_bytes: object = None, additional_decode_surfaces: object = None,
    skip_vfr_check: object = None, minibatch_size: object = None,
    temp_buffer_hint: object = None,
) -> _typing.Any:
    """Gives what `readers.video` followed by `resize` gives, without keeping a batch
    of frames at their full size.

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
        pad_sequences: Whether to keep the clips that run past a video's end, with zeros
            for the missing frames.
        file_list_frame_num: Whether the bounds in `file_list` are frame numbers, not
            seconds. The end is not included.
        file_list_include_preceding_frame: Whether times in `file_list` that fall
            between frames round outwards, not inwards.
        dtype: uint8, or float32, which keeps the precision of 10-bit video.
        normalized: Whether floats end at 1, not at 255.
        channels: The number of channels, which must be 3.
        size: The output's (height, width) or (depth, height, width), or one number for
            all. `mode` decides an extent of 0, and a negative extent flips its axis. May
            vary for each sample.
        resize_x: The output's width, as in `size`. May vary for each sample.
        resize_y: The output's height, as in `size`. May vary for each sample.
        resize_z: A volume's output depth, as in `size`. May vary for each sample.
        resize_shorter: The output's shortest extent. The aspect ratio is kept. May vary
            for each sample.
        resize_longer: The output's longest extent. The aspect ratio is kept. May vary
            for each sample.
        mode: How the size is met. "default" scales the axes without a size by the
            geometric mean of the others' scales, and "stretch" leaves them as they are.
            "not_larger" fits inside the size and "not_smaller" covers it; both keep the
            aspect ratio.
        max_size: A limit for the output's extents: one number, or one for each axis. It
            wins over the size, and modes that keep the aspect ratio still keep it.
        subpixel_scale: What happens when a fractional size is rounded. True keeps the
            exact scale and moves the edges of the region; False keeps the region, as Pillow
            does.
        roi_start: With `roi_end`, the part of the input to resize, in the order of the
            sizes. The filter sees the pixels around it, and the edge repeats beyond the
            input. May vary for each sample.
        roi_end: Where that part ends. An axis is flipped if it ends before it starts.
            May vary for each sample.
        roi_relative: Whether `roi_start` and `roi_end` are shares of the input's
            extents instead of pixels.
        interp_type: The filter. Triangular is another name for linear. May vary for
            each sample.
        min_filter: If given, the filter for the axes that shrink, instead of
            `interp_type`. May vary for each sample.
        mag_filter: If given, the filter for the other axes, instead of `interp_type`.
            May vary for each sample.
        antialias: Whether the filter widens along an axis that shrinks, so that every
            input pixel counts. It has no effect on nearest-neighbour resizing.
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
    skip_cached_images: object = None, tensor_init_bytes: object = None,
) -> _typing.Any:
    """Reads samples from tar files, and returns their members' bytes.

    A sample is a run of members whose names agree up to the first dot after the
    last slash. Files compressed with gzip are streamed.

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
        paths: The tar files. A path may have patterns such as "{000..123}" and "{a,b}".
        index_paths: An index file for each tar, as wds2idx writes them. Without them,
            local tars are indexed on opening, and remote ones are streamed.
        ext: For each output, the extension of its member: all after the name's first
            dot. "jpg;png" takes whichever comes first.
        case_sensitive_extensions: Whether extensions tell upper case from lower.
        missing_component_behavior: For a sample that lacks a member: "empty" (the
            default) gives an empty tensor, "skip" leaves the sample out, and "error"
            raises.
        dtypes: For each output, the type that its bytes are read as; by default, UINT8.
    """
