"""What augmentations and policies are made of."""

from ._augmentation import Augmentation as _Augmentation
from ._augmentation import signed_bin
from ._select import select
from .decorator import augmentation
from .policy import Policy

__all__ = ["Policy", "_Augmentation", "augmentation", "select", "signed_bin"]
