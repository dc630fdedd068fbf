"""AutoAugment, RandAugment and TrivialAugment, and the parts to build others from."""

from . import augmentations, auto_augment, core, rand_augment, trivial_augment

__all__ = ["augmentations", "auto_augment", "core", "rand_augment", "trivial_augment"]
