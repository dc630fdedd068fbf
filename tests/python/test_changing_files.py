"""Files that are deleted or cut short while an epoch is under way."""

import os

import pytest

from numbered_pipelines import ALL, epoch_of, every_kind, loader_of, numbers_in

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


@pytest.mark.parametrize(
    "harm", [os.unlink, lambda path: os.truncate(path, 30)], ids=["gone", "cut"]
)
def test_only_that_files_samples_are_lost_and_each_loss_is_reported(tmp_path, harm):
    for name, folder, graph in every_kind(tmp_path):
        victim = max(folder.iterdir())
        its_samples = ALL[int(victim.name) :]
        loader = loader_of(graph)
        batches = iter(loader)
        first = numbers_in(next(batches))
        harm(victim / "data.mdb" if victim.is_dir() else victim)
        assert set(ALL) - set(its_samples) <= {*first, *epoch_of(batches)}
        for _ in range(6):  # A small stream is read some epochs ahead.
            loader.pipe.skipped.clear()
            numbers = epoch_of(loader)
            assert numbers in (ALL, ALL[: -len(its_samples)])
            assert bool(loader.pipe.skipped) == (numbers != ALL)
            if name not in ("source", "parallel_source", "function"):
                assert all(str(victim) in sample.reason for sample in loader.pipe.skipped)
        if name in ("files", "arrays", "source", "parallel_source", "function"):  # Never kept open.
            assert numbers != ALL
