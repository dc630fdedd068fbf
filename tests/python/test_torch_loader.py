"""`feedline.torch.DataLoader` against PyTorch's."""

import base64
import collections
import itertools
import json
import pickle
import random
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import feedline
from feedline import fn
from image_folders import make_folder, numbered_folder
from support import pipeline

torch = pytest.importorskip("torch")
pytest.importorskip("torchvision")
from torch.utils import data  # noqa: E402
from torchvision import transforms as T  # noqa: E402
from torchvision.datasets import ImageFolder  # noqa: E402
from torchvision.transforms import v2  # noqa: E402

from feedline.torch import DataLoader, FallbackWarning  # noqa: E402
from feedline.torch._runner import map_tensors  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error::feedline.torch.FallbackWarning")
PLAIN = T.Compose([T.Resize((12, 16)), T.ToTensor()])
RANDOM = T.Compose([T.RandomResizedCrop(8), T.RandomHorizontalFlip(), T.ToTensor()])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return numbered_folder(tmp_path_factory.mktemp("numbered"), 23)


def two_epochs(loader):
    torch.manual_seed(3)
    batches = []
    for epoch in range(2):
        if hasattr(loader.sampler, "set_epoch"):
            loader.sampler.set_epoch(epoch)
        batches += loader
    return batches


def check_same(got, expected):
    torch.testing.assert_close(got, expected, rtol=0, atol=1e-6, check_device=False)


def labels_of(batches):
    return [label for _, labels in batches for label in labels.tolist()]


def seeded():
    return torch.Generator().manual_seed(5)


OPTIONS = {
    "default": lambda _: {},
    "shuffle": lambda _: {"batch_size": 5, "shuffle": True},
    "generator": lambda _: {"batch_size": 4, "shuffle": True, "generator": seeded()},
    "drop": lambda _: {"batch_size": 5, "drop_last": True},
    "weights": lambda _: {"batch_size": 4, "sampler": data.WeightedRandomSampler(range(23), 9)},
    "distributed": lambda x: {"batch_size": 4, "sampler": data.DistributedSampler(x, 2, 1)},
    "batches": lambda _: {"batch_sampler": [[3], [1, 1, 22, -1], [0, 9]]},
    "unbatched": lambda _: {"batch_size": None},
    "collate": lambda _: {"batch_size": 6, "collate_fn": lambda x: {"last": x[-1], "n": len(x)}},
}


@pytest.mark.parametrize("name", OPTIONS)
def test_one_seed_gives_pytorchs_batches(root, name, device):
    dataset = ImageFolder(root, PLAIN)
    loader = DataLoader(dataset, device=device.replace("gpu", "cuda"), **OPTIONS[name](dataset))
    theirs = data.DataLoader(dataset, **OPTIONS[name](dataset))
    check_same(two_epochs(loader), two_epochs(theirs))
    assert len(loader) == len(theirs)


def test_batches_are_on_the_device(root, device):
    options = {"num_workers": 2, "pin_memory": True, "persistent_workers": True}
    loader = DataLoader(
        ImageFolder(root, PLAIN), 4, device=device.replace("gpu", "cuda"), **options
    )
    images, labels = next(iter(loader))
    assert images.is_cuda == labels.is_cuda == (device == "gpu")
    assert (images.dtype, labels.dtype) == (torch.float32, torch.int64)
    assert images.is_contiguous()


def test_subsets_concatenations_and_target_transforms(root):
    folder = ImageFolder(root, PLAIN, lambda label: {"half": label / 2, "pair": torch.ones(2)})
    first, second = data.random_split(folder, [9, 14])
    dataset = data.Subset(second + first, torch.arange(22, 0, -2))
    check_same(list(DataLoader(dataset, 4)), list(data.DataLoader(dataset, 4)))


def test_a_new_transform_counts_from_the_next_pass(root):
    loader = DataLoader(ImageFolder(root, PLAIN), 4)
    assert next(iter(loader))[0].shape == (4, 3, 12, 16)
    loader.dataset.transform = RANDOM
    assert next(iter(loader))[0].shape == (4, 3, 8, 8)


def test_passes_may_overlap_or_be_broken_off(root):
    loader = DataLoader(ImageFolder(root, PLAIN), 4)
    expected = list(loader)
    next(iter(loader))
    check_same(list(zip(loader, loader, strict=True)), list(zip(expected, expected, strict=True)))
    check_same(list(pickle.loads(pickle.dumps(loader))), expected)


def test_images_of_different_sizes_are_refused_as_in_pytorch(tmp_path):
    with pytest.raises(RuntimeError, match="equal size"):
        next(iter(DataLoader(ImageFolder(make_folder(tmp_path), T.ToTensor()), 4)))


def test_draws_follow_the_seed_and_differ_between_epochs(root):
    loader = DataLoader(ImageFolder(root, RANDOM), 23)
    first, second = two_epochs(loader)
    check_same(two_epochs(loader), [first, second])
    assert not any(map(torch.equal, first[0], second[0]))


class Files(data.Dataset):
    def __init__(self, folder, form):
        self.folder, self.form = folder, form

    def __len__(self):
        return len(self.folder)

    def __getitem__(self, index):
        path, label = self.folder.samples[index]
        return self.form(Path(path).read_bytes(), label)


def as_tensor(file):
    return torch.frombuffer(bytearray(file), dtype=torch.uint8)


@pytest.mark.parametrize("workers", [0, 1])
def test_any_data_set_of_encoded_images(root, workers, device):
    folder = ImageFolder(root, PLAIN)
    images, labels = next(iter(data.DataLoader(folder, 23)))

    def load(form):
        options = {"num_workers": workers, "device": device.replace("gpu", "cuda")}
        (batch,) = DataLoader(Files(folder, form), 23, transform=PLAIN, **options)
        return batch

    check_same(load(lambda file, _: file), images)
    check_same(load(lambda file, label: (label, as_tensor(file))), [labels, images])
    batch = load(lambda file, label: {"key": b"k", "image": file, "label": label})
    assert batch.pop("key") == [b"k"] * 23
    check_same(batch, {"image": images, "label": labels})


def test_bytes_are_images_only_if_they_look_it(root):
    folder = ImageFolder(root, PLAIN)
    images, _ = next(iter(data.DataLoader(folder, 23)))
    for items in (data.TensorDataset(torch.ones(8, 30, dtype=torch.uint8)), [(0.5, b"key")] * 8):
        with pytest.warns(FallbackWarning, match="no encoded image"):
            assert repr([*DataLoader(items, 4)]) == repr([*data.DataLoader(items, 4)])
    beside = Files(folder, lambda file, _: (torch.zeros(9999, dtype=torch.uint8), file))
    check_same(next(iter(DataLoader(beside, 23, transform=PLAIN)))[1], images)
    late = Files(folder, lambda file, label: file if label > 9 else b"bad")
    check_same(list(DataLoader(late, 23, transform=PLAIN, on_error="skip")), [images[10:]])


def test_a_namesake_of_a_transform_is_told_apart(root):
    namesake = type("ToTensor", (T.ToTensor,), {})()
    with pytest.warns(FallbackWarning, match=r"^test_torch_loader\.ToTensor is not among"):
        DataLoader(ImageFolder(root, T.Compose([T.Resize(8), v2.Identity(), namesake])))


def test_it_serves_in_annotations_and_moves_any_mapping():
    assert DataLoader[int].__origin__ is DataLoader
    for kind in (dict, collections.OrderedDict, collections.UserDict):
        moved = map_tensors(int, batch := kind(x=[torch.tensor(2.5)], name="n"))
        assert type(moved) is kind and dict(moved) == {"x": [2], "name": "n"}
        assert batch["x"][0] == 2.5


def test_python_steps_run_in_the_workers(root):
    def mark(image):
        worker = data.get_worker_info()
        return image + worker.id + worker.dataset.offset

    def initialize(_):
        data.get_worker_info().dataset.offset = 10

    dataset = ImageFolder(root, T.Compose([PLAIN, mark]))
    options = {"batch_size": 4, "num_workers": 2, "worker_init_fn": initialize}
    with pytest.warns(FallbackWarning, match="mark"):
        check_same(list(DataLoader(dataset, **options)), list(data.DataLoader(dataset, **options)))


def test_a_data_set_that_decodes_by_itself_runs_in_python(root):
    class Shifted(ImageFolder):
        def __getitem__(self, index):
            return super().__getitem__(index - 1)

    dataset = Shifted(root, PLAIN)
    with pytest.warns(FallbackWarning, match="Shifted"):
        check_same(list(DataLoader(dataset, 4)), list(data.DataLoader(dataset, 4)))
    with pytest.raises(feedline.ArgumentError, match="cannot apply `transform`"):
        DataLoader(dataset, transform=PLAIN)


def test_bad_files(tmp_path, device):
    dataset = ImageFolder(numbered_folder(tmp_path, 10, bad={1, 4, 5}), PLAIN)
    options = {"batch_size": 2, "device": device.replace("gpu", "cuda")}
    batches = iter(DataLoader(dataset, **options))
    with pytest.raises(feedline.DataError, match=r"001/only\.jpg"):
        next(batches)
    assert next(batches)[1].tolist() == [2, 3]

    loader = DataLoader(dataset, on_error="skip", **options)
    batches = list(loader)
    assert [labels.tolist() for _, labels in batches] == [[0], [2, 3], [], [6, 7], [8, 9]]
    assert batches[2][0].shape == (0, 3, 12, 16)
    assert [Path(sample.source).parent.name for sample in loader.skipped] == ["001", "004", "005"]

    for images, labels in DataLoader(dataset, on_error="replace", **options):
        check_same(list(images), [dataset[label][0] for label in labels.tolist()])
        assert len(images) == 2


@pytest.mark.parametrize("name", ["shuffle", "generator", "weights", "distributed", "batches"])
def test_it_resumes_after_any_batch(root, name, device):
    dataset = ImageFolder(root, RANDOM)

    def make():
        return DataLoader(dataset, device=device.replace("gpu", "cuda"), **OPTIONS[name](dataset))

    loader, batches, states = make(), [], []
    if name == "distributed":
        loader.sampler.set_epoch(4)
    for batch in loader:
        batches.append(batch)
        states.append(json.loads(json.dumps(loader.state_dict())))
    for done, state in enumerate(states[:-1], 1):
        (resumed := make()).load_state_dict(state)
        assert resumed.state_dict() == state
        check_same(list(resumed), batches[done:])
    (resumed := make()).load_state_dict(states[-1])
    following = list(resumed)
    assert len(following) == len(loader)
    if name == "generator":
        check_same(following, list(loader))


SIZES = st.tuples(st.integers(1, 4), st.integers(1, 3))


@settings(max_examples=12)
@given(st.lists(SIZES, min_size=3, max_size=3), st.booleans(), st.booleans())
def test_it_resumes_at_other_world_and_batch_sizes(root, sizes, shuffle, drop_last):
    dataset = ImageFolder(root, PLAIN)

    def make(ranks, rank, batch_size, seed):
        sampler = data.DistributedSampler(dataset, ranks, rank, shuffle, seed, drop_last)
        return DataLoader(dataset, batch_size, sampler=sampler, num_threads=1)

    (whole := make(1, 0, 1, seed=0).sampler).set_epoch(3)
    (first := make(sizes[0][0], 0, 1, seed=0)).sampler.set_epoch(3)
    next(iter(first))
    seen, state = list(whole)[: sizes[0][0]], first.state_dict()
    for run, ((ranks, batch_size), steps) in enumerate(zip(sizes[1:], (1, None), strict=True), 1):
        dealt = []
        for rank in range(ranks):
            (loader := make(ranks, rank, batch_size, seed=run)).load_state_dict(state)
            dealt.append(labels_of(itertools.islice(loader, steps)))
        seen += itertools.chain(*zip(*dealt, strict=True))
        state = json.loads(json.dumps(loader.state_dict()))
    assert seen == (list(whole) * 2)[: len(seen)]
    assert 0 <= (23 - len(seen) if drop_last else len(seen) - 23) < ranks
    assert (state["batches"], state["dealt"]) == (0, 0)


def test_a_stored_state_still_resumes(root):
    dataset = ImageFolder(root, PLAIN)
    generator = base64.b64encode(seeded().get_state().numpy().tobytes()).decode()
    common = {"version": 1, "generators": [generator], "rank": 0, "batches": 2}
    plain = {"sizes": [23, 4, 6, 1], "sampler_epochs": [], "checksum": 2018897226}
    loader = DataLoader(dataset, 4)
    loader.load_state_dict(common | plain | {"dealt": None, "order_seed": None})
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "the sampler did not repeat")
        assert labels_of(loader) == [*range(8, 23)]
    dealt = {"sizes": [23, 4, 3, 2], "sampler_epochs": [1], "checksum": 0}
    loader = DataLoader(dataset, 4, sampler=data.DistributedSampler(dataset, 1, 0, seed=9))
    loader.load_state_dict(common | dealt | {"dealt": 16, "order_seed": 9})
    assert labels_of(loader) == list(loader.sampler)[16:] and loader.sampler.epoch == 1


def test_a_stored_state_still_gives_its_draws(root):
    generator = base64.b64encode(seeded().get_state().numpy().tobytes()).decode()
    state = {"version": 1, "generators": [generator], "rank": 0, "batches": 2, "dealt": None}
    state |= {"sizes": [23, 4, 6, 1], "sampler_epochs": [], "checksum": 2018897226}
    loader = DataLoader(ImageFolder(root, T.Compose([T.RandomHorizontalFlip(), T.ToTensor()])), 4)
    loader.load_state_dict(state | {"order_seed": None})
    plain = ImageFolder(root, T.ToTensor())
    images = torch.cat([images for images, _ in loader])
    flipped = [i for i, x in enumerate(images, 8) if not torch.allclose(x, plain[i][0], atol=1e-6)]
    assert flipped == [10, 11, 13, 14, 18, 19, 20, 21, 22]


def test_states_that_cannot_serve(root):
    class Unrepeatable(data.SequentialSampler):
        def __iter__(self):
            return iter(random.sample(range(23), 23))

    dataset = ImageFolder(root, PLAIN)
    loader = DataLoader(dataset, 4, sampler=Unrepeatable(dataset))
    next(iter(loader))
    state = loader.state_dict()
    with pytest.raises(feedline.ArgumentError, match="batch size"):
        DataLoader(dataset, 5).load_state_dict(state)
    with pytest.raises(feedline.ArgumentError, match="other samplers"):
        DataLoader(dataset, 4, sampler=data.DistributedSampler(dataset, 1, 0)).load_state_dict(
            state
        )
    with pytest.raises(feedline.DataError, match="upgrade feedline"):
        loader.load_state_dict(state | {"version": 2})
    with pytest.raises(feedline.DataError, match="what `state_dict` returned"):
        loader.load_state_dict({})
    loader.load_state_dict(state)
    with pytest.warns(UserWarning, match="did not repeat its order"):
        list(loader)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["DataLoader", "Loader"])
def test_lightning_resumes_from_any_checkpoint(root, tmp_path, kind):
    lightning = pytest.importorskip("pytorch_lightning")

    def graph():
        _, labels = fn.readers.file(file_root=root, random_shuffle=True)
        return fn.random.uniform(shape=[8]), labels[0]

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.layer, self.seen = torch.nn.Linear(8, 1), []

        def training_step(self, batch, _):
            self.seen.append(batch)
            return self.layer(batch[0]).mean()

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.1)

    def fit(checkpoint=None, callbacks=()):
        quiet = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}
        saving = {"callbacks": list(callbacks), "enable_checkpointing": bool(callbacks)}
        trainer = lightning.Trainer(max_epochs=2, accelerator="cpu", **saving, **quiet)
        loader = DataLoader(ImageFolder(root, RANDOM), 8, shuffle=True, generator=seeded())
        if kind == "Loader":
            loader = feedline.Loader(pipeline(graph, 8))
        trainer.fit(model := Model(), loader, ckpt_path=checkpoint)
        return model.seen

    saver = lightning.callbacks.ModelCheckpoint
    each_step = saver(tmp_path, "{step}", every_n_train_steps=1, save_top_k=-1)
    unbroken = fit(callbacks=[each_step, saver(tmp_path, "{epoch}", save_top_k=-1)])
    assert sorted(labels_of(unbroken)) == sorted([*range(23)] * 2)
    for done in (1, 3, 5):
        check_same(fit(tmp_path / f"step={done}.ckpt"), unbroken[done:])
    # Between epochs, Lightning gives a loader no state.
    second = fit(tmp_path / "epoch=0.ckpt")
    assert sorted(labels_of(second)) == [*range(23)]
    if kind == "Loader":
        check_same(second, unbroken[3:])
