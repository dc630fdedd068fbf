"""Compiled transforms against torchvision's own."""

import re

import numpy as np
import pytest

from image_folders import make_folder

torch = pytest.importorskip("torch")
torchvision = pytest.importorskip("torchvision")
from torchvision import transforms as v1  # noqa: E402
from torchvision.datasets import ImageFolder  # noqa: E402
from torchvision.transforms import v2  # noqa: E402

from feedline.torch import DataLoader, FallbackWarning  # noqa: E402

pytestmark = pytest.mark.filterwarnings(
    "error::feedline.torch.FallbackWarning", "ignore:The transform `ToTensor"
)
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
MODE = v1.InterpolationMode


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_folder(tmp_path_factory.mktemp("pictures"))


@pytest.fixture(params=[v1, v2], ids=["v1", "v2"])
def T(request):
    return request.param


def ours(dataset, device, indices=None):
    options = {"device": device.replace("gpu", "cuda"), "collate_fn": list, "sampler": indices}
    batches = DataLoader(dataset, 64, num_threads=2, **options)
    images = [image for batch in batches for image, _ in batch]
    assert {image.is_cuda for image in images} == {device == "gpu"}
    return [image.cpu() for image in images]


def check_equal(root, transform, device, tolerance=1e-6):
    dataset = ImageFolder(root, transform)
    for got, (expected, _) in zip(ours(dataset, device), dataset, strict=True):
        expected = expected.as_subclass(torch.Tensor)
        torch.testing.assert_close(got, expected, rtol=0, atol=tolerance)


def validation(T):
    to_floats = [T.ToTensor()] if T is v1 else [T.ToImage(), T.ToDtype(torch.float32, scale=True)]
    return T.Compose([T.Resize(36), T.CenterCrop(32), *to_floats, T.Normalize(MEAN, STD)])


def test_the_validation_transform_is_exact_and_fused(root, T, device):
    check_equal(root, validation(T), device)
    loader = DataLoader(ImageFolder(root, validation(T)), device=device.replace("gpu", "cuda"))
    (fused,) = [line for line in loader.explain().splitlines() if "decoders.image" in line]
    members = re.findall(r"%\d+ ([\w.]+)\(", fused)
    assert members == ["decoders.image", "resize", "crop", "crop_mirror_normalize"]


def test_the_transform_of_pretrained_weights(root, device):
    check_equal(root, torchvision.models.ResNet50_Weights.DEFAULT.transforms(), device)


EXACT = {
    "size": lambda T: [T.Resize((30, 44), MODE.BICUBIC)],
    "nearest": lambda T: [T.Resize([27], MODE.NEAREST), T.Resize(40, MODE.LANCZOS)],
    "max_size": lambda T: [T.Resize(30, max_size=47)],
    "known size": lambda T: [T.Resize((30, 47)), T.Resize(21, max_size=29), T.CenterCrop((15, 32))],
    "crop that pads": lambda T: [T.CenterCrop((40, 48))],
    "pad": lambda T: [T.Pad((1, 2, 3, 4), fill=(9, 8, 7)), T.Pad((2, 1)), T.Pad(1)],
    "crop with no room": lambda T: [T.Resize((20, 20)), T.RandomCrop((26, 24), (1, 2, 3, 4))],
    "flips": lambda T: [T.RandomHorizontalFlip(1), T.RandomVerticalFlip(1), T.RandomInvert(0)],
    "grey": lambda T: [T.Grayscale(), T.Resize(20), T.RandomGrayscale(1)],
    "grey in colour": lambda T: [T.RandomGrayscale(1), T.Grayscale(3)],
    "levels": lambda T: [T.RandomAutocontrast(1), T.RandomSolarize(99, 1), T.RandomEqualize(1)],
    "sharpness": lambda T: [T.RandomAdjustSharpness(1.7, 1), T.RandomPosterize(3, 1)],
    "jitter": lambda T: [T.RandomApply([T.ColorJitter(contrast=(1.5, 1.5)), T.RandomInvert(1)], 1)],
    "never": lambda T: [T.RandomApply([T.CenterCrop(4)], 0), T.CenterCrop(18)],
    "rotation": lambda T: [T.RandomRotation((20, 20), MODE.BILINEAR, expand=True, fill=5)],
    "fallback crop": lambda T: [T.RandomResizedCrop((20, 24), scale=(9, 9), ratio=(0.9, 1.2))],
}


@pytest.mark.parametrize("name", EXACT)
def test_steps_give_torchvisions_bytes(root, T, name, device):
    check_equal(root, T.Compose([*EXACT[name](T), T.PILToTensor()]), device, 0)


def test_steps_on_tensors(root, T, device):
    floats = [T.ToTensor(), T.Normalize(MEAN, STD)]
    check_equal(root, T.Compose([*floats, T.CenterCrop(40), T.Normalize([1], [2])]), device)
    check_equal(root, T.Compose([T.ToTensor(), T.CenterCrop(40), T.Pad(2, 1)]), device)
    resizes = [T.RandomHorizontalFlip(1), T.Resize(30), T.Resize((9, 11), antialias=False)]
    check_equal(root, T.Compose([*floats, *resizes, T.CenterCrop(8)]), device, 1e-4)
    halves = [T.PILToTensor(), T.ConvertImageDtype(torch.bfloat16)]
    check_equal(root, T.Compose(halves), device, 2**-8)
    check_equal(root, T.Compose([T.GaussianBlur((3, 7), 1.3), T.PILToTensor()]), device, 1)


def test_every_level_is_normalized_within_a_millionth(tmp_path, T):
    (tmp_path / "ramp").mkdir()
    ramp = torch.arange(256, dtype=torch.uint8).expand(3, 1, 256)
    v1.ToPILImage()(ramp).save(tmp_path / "ramp" / "ramp.png")
    check_equal(tmp_path, T.Compose([T.ToTensor(), T.Normalize(MEAN, STD)]), "cpu")


def outcomes(images):
    keys = [(tuple(image.shape), image.numpy().tobytes()) for image in images]
    return {key: keys.count(key) / len(keys) for key in set(keys)}


def short_policy(T):
    step = T.AutoAugment(fill=7)
    policies = step.policies if T is v1 else step._policies
    policies[:] = [*policies[:2], (("TranslateY", 0.5, 3), ("Invert", 0.7, None))]
    return step


FEW_OUTCOMES = {
    "crop": lambda T: [T.CenterCrop(5), T.RandomCrop((3, 4), padding=(1, 0))],
    "crop that pads": lambda T: [T.Resize(3), T.RandomCrop(4, pad_if_needed=True)],
    "choice": lambda T: [T.RandomChoice([T.Grayscale(3), T.CenterCrop(9)], [1, 3])],
    "apply": lambda T: [T.RandomApply([T.RandomVerticalFlip(0.4), T.RandomInvert(0.6)], 0.7)],
    "rand": lambda T: [T.RandAugment(1, 17)],
    "rand, known size": lambda T: [T.Resize((20, 31)), T.RandAugment(1, 9, 12, MODE.BILINEAR, 99)],
    "trivial": lambda T: [T.TrivialAugmentWide(2)],
    "auto": lambda T: [short_policy(T)],
}


@pytest.mark.parametrize("name", FEW_OUTCOMES)
def test_random_steps_give_torchvisions_images_as_often(root, T, name, device):
    torch.manual_seed(0)
    dataset = ImageFolder(root, T.Compose([*FEW_OUTCOMES[name](T), T.PILToTensor()]))
    image, count = dataset.loader(dataset.samples[0][0]), 500
    expected = outcomes([dataset.transform(image) for _ in range(count)])
    got = outcomes(ours(dataset, device, [0] * count))
    assert len(got) == len(expected) == len(got.keys() & expected.keys()) > 1
    for key, share in expected.items():
        assert abs(got[key] - share) < 4.5 * np.sqrt(2 * max(share, got[key]) / count)


MANY_OUTCOMES = {
    "mix": lambda T: [T.AugMix(), T.ToTensor()],
    "narrow mix": lambda T: [T.AugMix(7, 1, 2, 0.5, all_ops=False), T.ToTensor()],
    "policy": lambda T: [T.AutoAugment(), T.RandAugment(), T.ToTensor()],
    "crop": lambda T: [T.RandomResizedCrop(24), T.GaussianBlur(5), T.ToTensor()],
    "jitter": lambda T: [T.ToTensor(), T.ColorJitter(0.4, 0.4, 0.4, 0.1)],
    "erasing": lambda T: [T.ToTensor(), T.Normalize(MEAN, STD), T.RandomErasing(value=(1, 2, 3))],
    "noise": lambda T: [T.ToTensor(), T.RandomErasing(0.8, value="random")],
}


@pytest.mark.parametrize("name", MANY_OUTCOMES)
def test_random_steps_change_images_as_much_as_torchvisions(root, T, name, device):
    torch.manual_seed(0)
    dataset = ImageFolder(root, T.Compose([T.Resize((24, 24)), *MANY_OUTCOMES[name](T)]))
    image, count = dataset.loader(dataset.samples[0][0]), 200
    expected = torch.stack([dataset.transform(image) for _ in range(count)])
    got = torch.stack(ours(dataset, device, [0] * count))
    plain = v1.ToTensor()(v1.Resize((24, 24))(image))
    for measure in (lambda x: x, lambda x: (x - plain).abs()):
        a, b = (measure(x).mean((1, 2, 3)) for x in (got, expected))
        assert abs(a.mean() - b.mean()) < 4.5 * b.std() * np.sqrt(2 / count)
        assert 0.6 < a.std() / b.std() < 1.6


class Mirror(v1.CenterCrop):
    def forward(self, image):
        return v1.functional.hflip(image)


UNCOMPILED = {
    "Mirror": [v1.Resize(30), Mirror(1), v1.ToTensor()],
    "Lambda": [v1.ToTensor(), v1.Lambda(torch.neg), v1.CenterCrop(9)],
    "reflect padding": [v1.Grayscale(), v1.Pad(2, padding_mode="reflect"), v1.ToTensor()],
    "holds Mirror": [v1.RandomApply([v1.RandomInvert(1), Mirror(1)], 1), v1.ToTensor()],
    "Resize would be rounded": [v2.ToImage(), v2.Resize(30), v2.ToDtype(torch.float32, True)],
}


@pytest.mark.parametrize("named", UNCOMPILED)
def test_what_cannot_be_compiled_is_named_and_runs_in_python(root, named, device):
    with pytest.warns(FallbackWarning, match=named):
        check_equal(root, v1.Compose(UNCOMPILED[named]), device)
