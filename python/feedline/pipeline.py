"""Pipelines, under the names that DALI's module of this name has."""

import sys as _sys

from ._conditionals import do_not_convert
from ._node import DataNode
from ._operators import submodule as _submodule
from ._options import OperatorConcurrency, StreamPolicy
from ._pipeline import Pipeline, SkippedSample
from ._pipeline_def import pipeline_def

experimental = _submodule(_sys.modules[__name__], ["experimental"])
vars(experimental)["pipeline_def"] = pipeline_def

__all__ = [
    "DataNode",
    "OperatorConcurrency",
    "Pipeline",
    "SkippedSample",
    "StreamPolicy",
    "do_not_convert",
    "experimental",
    "pipeline_def",
]
