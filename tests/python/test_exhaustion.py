"""When the machine runs out of something, the error says so, and no good sample is skipped."""

import contextlib
import ctypes
import errno
import resource
import shutil
import subprocess

import numpy as np
import pytest
from PIL import features

import feedline
from children import TIGHT_MALLOC, isolated, limited, run_child, spare_memory
from feedline import OutOfMemoryError, fn
from numbered_pipelines import (
    ALL,
    epoch_of,
    every_kind,
    loader_of,
    numbers_in,
    parallel_source,
    tar_stream,
    tars,
)
from servers import web_server
from support import encode, picture, pipeline, samples, source

MEGABYTE = 1 << 20


def no_descriptors():
    return limited(resource.RLIMIT_NOFILE, 3)


@contextlib.contextmanager
def no_threads():
    """No stack this large can be had. The limit on processes would not bind root."""
    libc, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(256)

    def set_stack(size):
        libc.pthread_attr_init(attributes)
        libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(size))
        assert libc.pthread_setattr_default_np(attributes) == 0

    set_stack(1 << 60)
    try:
        yield
    finally:
        set_stack(8 * MEGABYTE)


def take(batches, steps):
    """The numbers that came in so many steps, and the errors."""
    numbers, errors = [], []
    for _ in range(steps):
        try:
            numbers += numbers_in(next(batches, [[]]))
        except (OutOfMemoryError, OSError) as error:
            errors.append(str(error))
    return numbers, errors


@isolated
def test_without_descriptors_nothing_is_skipped_and_the_pipeline_recovers(tmp_path):
    for name, _, graph in every_kind(tmp_path):
        loader = loader_of(graph)
        batches = iter(loader)
        with no_descriptors():
            numbers, errors = take(batches, 4)
        assert errors or name in ("tars", "records", "lmdb")  # Which may be open since the build.
        assert all("Too many open files" in error for error in errors), errors
        later, _ = take(batches, 30)
        if name.endswith("stream"):  # It stays where it is.
            assert sorted(numbers + later) == ALL
        assert epoch_of(loader) == ALL and not loader.pipe.skipped


@isolated
def test_readers_make_do_with_few_descriptors(tmp_path):
    for name, _, graph in every_kind(tmp_path):
        if name != "parallel_source":
            with limited(resource.RLIMIT_NOFILE, 31):
                assert epoch_of(loader_of(graph, on_error="raise")) == ALL


@isolated
def test_a_connection_or_module_that_lacks_a_descriptor_is_not_a_bad_file():
    tiff = pipeline(
        lambda: fn.decoders.image(source([encode(picture(8, 8), "TIFF")])), 1, on_error="skip"
    )
    with web_server() as server:
        server.files["/a"] = b"a"
        files = [f"{server.url}/a"]
        web = pipeline(lambda: fn.readers.file(files=files, request_retries=0), 1, on_error="skip")
        for pipe in (web, tiff):
            with no_descriptors(), pytest.raises(OutOfMemoryError, match="ulimit -n"):
                pipe.run()
            for _ in range(3):  # Those that were under way.
                with contextlib.suppress(OutOfMemoryError):
                    pipe.run()
            assert len(pipe.run()[0]) == 1 and not pipe.skipped


@isolated
def test_without_threads_a_build_goes_on_and_a_run_says_so(tmp_path):
    for kind in (tars, tar_stream):
        graph = kind(tmp_path)
        with no_threads():
            loader = loader_of(graph)
            with pytest.raises(OutOfMemoryError, match="could not start 2 threads"):
                next(iter(loader))
        assert epoch_of(loader) == ALL

    loader.load_state_dict(loader.state_dict())  # The stream must start its thread again.
    batches = iter(loader)
    with no_threads():
        numbers, errors = take(batches, 2)
    assert len(errors) == 2 and "could not start a thread" in errors[0]
    assert sorted(numbers + take(batches, 30)[0]) == ALL


FORMATS = {
    "progressive JPEG": ("JPEG", {"progressive": True}),
    "CMYK JPEG": ("JPEG", {"mode": "CMYK", "progressive": True}),
    "PNG": ("PNG", {"compress_level": 1}),
    "WebP": ("WEBP", {"lossless": True, "method": 0}),
    "TIFF": ("TIFF", {"compression": "tiff_adobe_deflate", "strip_size": 1 << 30}),
    "JPEG 2000": ("JPEG2000", {}),
    "AVIF": ("AVIF", {"speed": 10, "max_threads": 1}),
}


@isolated(**TIGHT_MALLOC)
def test_a_decoder_that_runs_out_of_memory_does_not_blame_the_file():
    pixels = np.add.outer(np.arange(1024), np.arange(1024))[..., None] // [8, 9, 10]
    for name, (kind, options) in FORMATS.items():
        if kind == "AVIF" and not features.check("avif"):
            continue
        file = encode(pixels.astype(np.uint8), kind, **options)
        for lenient in (False, True):
            with feedline.Pipeline(1, 1, on_error="skip") as pipe:
                data = fn.external_source(name="file")
                pipe.set_outputs(fn.decoders.image(data, allow_truncated=lenient)[::64, ::64])
            if not (right := samples(pipe.run(file=[file])[0])):
                assert "install" in pipe.skipped[0].reason
                continue
            for megabytes in range(2, 100, 2):
                feedline.release_unused_memory()
                with contextlib.suppress(MemoryError), spare_memory(megabytes * MEGABYTE):
                    (got,) = pipe.run(file=[file])
                    break
            assert not pipe.skipped, (name, pipe.skipped)
            assert megabytes > 2 and np.array_equal(samples(got), right), name


@isolated
def test_a_batch_that_does_not_fit_raises_and_the_next_one_comes():
    pipe = pipeline(lambda: fn.zeros(shape=fn.external_source(name="shape")), 1, on_error="skip")
    pipe.run(shape=np.array([[5]]))
    with spare_memory(200 * MEGABYTE):
        with pytest.raises(OutOfMemoryError, match=r"zeros.*out of host memory"):
            pipe.run(shape=np.array([[1 << 28]]))
        assert pipe.run(shape=np.array([[7]]))[0].shape() == [(7,)]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("place", ["source", "worker", "function"])
@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOSPC, "full"),
        RuntimeError("can't start new thread"),
        Exception("Unknown error: Failed to launch worker thread"),
    ],
)
def test_what_a_callback_ran_out_of_is_not_skipped(place, error):
    def call(number):
        if number in (1, 5):
            raise error if number == 5 else OSError(errno.ENOENT, "gone")
        return np.array(number)

    def graph():
        if place == "function":
            return fn.python_function(fn.external_source(range(12), batch=False), function=call)
        options = {"batch": False, "parallel": place == "worker"}
        return fn.external_source(lambda info: call(info.idx_in_epoch), **options)

    batches = iter(loader_of(graph))
    assert numbers_in(next(batches)) == [0, 2, 3]
    with pytest.raises(OutOfMemoryError if place == "function" else type(error)):
        next(batches)
    assert numbers_in(next(batches)) == [8, 9, 10, 11]


def load_beside_full_shared_memory(folder):
    assert shutil.disk_usage("/dev/shm").total < MEGABYTE
    with pytest.raises(OSError, match="No space"), open("/dev/shm/filler", "wb", 0) as filler:
        for _ in range(1000):
            filler.write(bytes(4096))
    graph = parallel_source(folder)
    for method in ("fork", "spawn"):
        assert epoch_of(loader_of(graph, on_error="raise", py_start_method=method)) == ALL


def test_workers_need_no_room_in_dev_shm(tmp_path):
    mount = 'mount -t tmpfs -o size=4k none /dev/shm && exec "$@"'
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], timeout=60).returncode:
        pytest.skip("needs a private mount namespace")
    ended = run_child(load_beside_full_shared_memory, private, folder=tmp_path)
    assert (ended.returncode, ended.stderr) == (0, ""), ended.stderr
