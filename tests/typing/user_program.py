"""What a type checker must accept and refuse. mypy reports an `ignore` that hides no error."""

from pathlib import Path
from typing import Any

import numpy as np

import feedline
from feedline import eager, fn, ops, pipeline_def, tfrecord, types
from feedline.fn.readers import file


@pipeline_def(batch_size=8)
def right_calls(root: Path) -> Any:
    files, labels = file(file_root=root, random_shuffle=True, seed=None)
    images = fn.decoders.image(files, device="auto", output_type=types.RGB, hw_decoder_load=0.5)
    images = fn.resize(images, size=224, interp_type=types.DALIInterpType.INTERP_CUBIC)
    images = fn.warp_affine(images, matrix=[[1, 0, 0], [0, 1.5, 0]], fill_value=np.float32(0))
    images = fn.crop_mirror_normalize(
        images, mean=np.zeros(3), std=(1, 2, 3), mirror=fn.random.coin_flip(), dtype=np.float16
    )
    images = ops.Transpose(device="gpu")(images, perm=range(3))
    images = feedline.ops.Compose([ops.Flip(vertical=1), ops.Cast(dtype=types.FLOAT)])(images)
    fn.readers.tfrecord(
        path=[root], features={"x": tfrecord.FixedLenFeature((), tfrecord.int64, 0)}
    )
    fn.readers.mix([fn.readers.parquet(root), fn.file_reader(file_root=root)])
    return images, labels, fn.external_source(name="fed")


def right_eager_calls(images: Any) -> None:
    eager.rotate(images, angle=eager.each([10, 20]), batched=True)
    feedline.eager.decoders.image(Path("cat.jpg"))


def wrong_calls(node: feedline.DataNode) -> None:
    fn.resize(node, sizes=224)  # type: ignore[call-arg]
    fn.resize(node, size="large")  # type: ignore[arg-type]
    fn.resize(node, antialias=node)  # type: ignore[arg-type]
    fn.resize(size=224)  # type: ignore[call-arg]
    fn.cast(node)  # type: ignore[call-arg]
    fn.resise(node)  # type: ignore[attr-defined]
    fn.readers.file(root="images")  # type: ignore[call-arg]
    fn.experimental.decoders.image(node, output_type="RGB")  # type: ignore[arg-type]
    fn.file_reader(root="images")  # type: ignore[call-arg]
    ops.Resize(sizes=224)  # type: ignore[call-arg]
    ops.readers.File()(root="images")  # type: ignore[call-arg]
    eager.rotate(np.zeros((2, 2, 3)), angle=node)  # type: ignore[arg-type]
