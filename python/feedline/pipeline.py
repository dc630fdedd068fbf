"""Pipelines, under the names that DALI's module of this name has."""

from ._pipeline import Pipeline, SkippedSample
from ._pipeline_def import pipeline_def
from .data_node import DataNode

__all__ = ["DataNode", "Pipeline", "SkippedSample", "pipeline_def"]
