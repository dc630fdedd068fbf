"""Faults, through the iterators that PyTorch programs use."""

import gc
import resource

import pytest

from children import descriptors, eventually, in_fork, isolated, limited, status
from feedline import OutOfMemoryError, fn
from image_folders import numbered_folder
from support import pipeline

torchvision = pytest.importorskip("torchvision")


def dali_iterator(root):
    from feedline.plugin.pytorch import DALIGenericIterator

    def graph():
        data, labels = fn.readers.file(file_root=root, name="reader")
        return fn.decoders.image(data), labels

    pipe = pipeline(graph, on_error="skip")
    options = {"reader_name": "reader", "auto_reset": True, "prepare_first_batch": False}
    iterator = DALIGenericIterator(pipe, ["images", "labels"], **options)
    return iterator, pipe.skipped, lambda batch: batch[0]["labels"].ravel().tolist()


def data_loader(root):
    from feedline.torch import DataLoader

    data = torchvision.datasets.ImageFolder(root, torchvision.transforms.ToTensor())
    loader = DataLoader(data, 4, on_error="skip", num_threads=2)
    return loader, loader.skipped, lambda batch: batch[1].tolist()


def check_faults(make, root):
    def epoch(loader, _, labels_of):
        return [label for batch in loader for label in labels_of(batch)]

    def check_whole(made):
        assert epoch(*made) == list(range(40))

    made = loader, skipped, labels_of = make(root)
    in_fork(lambda: check_whole(made))
    check_whole(made)

    before = status("Threads"), descriptors()
    next(iter(make(root)[0]))
    gc.collect()
    eventually(lambda: status("Threads") <= before[0] and descriptors() <= before[1])

    batches = iter(loader)
    with limited(resource.RLIMIT_NOFILE, 3), pytest.raises(OutOfMemoryError, match="ulimit"):
        list(batches)
    (root / "039/only.jpg").unlink()
    rest = []
    for _ in range(10):
        try:
            rest += labels_of(next(batches))
        except OutOfMemoryError:
            assert not rest  # Only the batches that were under way.
        except StopIteration:
            break
    assert rest[-3:] == [36, 37, 38]
    assert [sample.source for sample in skipped] == [str(root / "039/only.jpg")]


@isolated
def test_forks_drops_missing_files_and_a_lack_of_descriptors(tmp_path):
    for make in (data_loader, dali_iterator):
        check_faults(make, numbered_folder(tmp_path / make.__name__, 40))
