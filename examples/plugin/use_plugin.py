"""Usage: python use_plugin.py PATH/libexample_plugin.so"""

import sys

import numpy as np

from feedline import DataNode, fn, pipeline_def, plugin_manager

plugin_manager.load_library(sys.argv[1])


@pipeline_def(batch_size=4)
def posterized() -> tuple[DataNode, DataNode]:
    bits = fn.random.uniform(values=[1, 2, 3])
    values = np.arange(0, 256, 40, dtype=np.uint8)
    return bits, fn.example.posterize(values, bits=bits)  # type: ignore[attr-defined]


for output in posterized().run():
    print(output.as_cpu().as_array())
