"""Two JAX processes, each of which writes down its shard and its labels."""

import json
import subprocess
import sys
from pathlib import Path

import jax

from feedline import Loader, fn, pipeline_def

ADDRESS = "127.0.0.1:29500"  # Nothing else listens in the namespace.

root, results, *is_second = sys.argv[1:]
second = None if is_second else subprocess.Popen([sys.executable, *sys.argv, "second"])
rank = len(is_second)
jax.distributed.initialize(
    ADDRESS, 2, rank, cluster_detection_method="deactivate", coordinator_bind_address=ADDRESS
)
pipe = pipeline_def(lambda: fn.readers.file(file_root=root, random_shuffle=True)[1], batch_size=4)()
loader = Loader(pipe, "jax", shard="auto")
labels = [label for (batch,) in loader for label in batch.ravel().tolist()]
Path(results, f"{rank}.json").write_text(json.dumps([loader.shard, labels]))
jax.distributed.shutdown()
sys.exit(second and second.wait())
