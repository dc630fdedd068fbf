"""A replacement for PyTorch's DataLoader. See docs/pytorch.md."""

from ._compile import FallbackWarning
from ._loader import DataLoader

__all__ = ["DataLoader", "FallbackWarning"]
