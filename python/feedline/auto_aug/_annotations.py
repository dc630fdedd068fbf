"""The types of the arguments that the recipes share."""

from collections.abc import Sequence

from .._enums import DALIInterpType
from .._node import DataNode

Fill = int | Sequence[int] | None
Interp = DALIInterpType | None
Shape = DataNode | Sequence[int]
#: One limit, or (vertical, horizontal).
Limit = float | Sequence[float] | None
