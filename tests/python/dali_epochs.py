"""Ways of using an iterator, for either library. With DALI, it stores what they give in data/dali.

python dali_epochs.py [COUNT [FILE]]
"""

import gzip
import importlib
import json
import logging
import random
import sys
import warnings
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).resolve().parent / "data" / "dali" / "epochs.json.gz"
EPOCHS = 4


def draw_case(rng):
    shards = rng.choice([1, 1, 2, 3, 4])
    return {
        "length": rng.choice(["reader", "reader", "reader", "size", "source", "sized source"]),
        "count": rng.randint(shards, 19),
        "batch": rng.randint(1, 6),
        "shards": shards,
        "own": sorted(rng.sample(range(shards), rng.choice([1, rng.randint(1, shards)]))),
        "pad": rng.random() < 0.5,
        "stick": rng.random() < 0.4,
        "policy": rng.choice(["FILL", "DROP", "PARTIAL"]),
        "auto_reset": rng.random() < 0.5,
        "prepare": rng.random() < 0.7,
        "loop": rng.choice(["for", "reset", "counted", "renewed", "resumed"]),
    }


def loses_epochs(case):
    """DALI passes over an epoch when it resumes a source whose epochs have one batch."""
    is_resumed_source = (case["length"], case["loop"]) == ("source", "resumed")
    return is_resumed_source and case["auto_reset"] and case["count"] // case["batch"] == 1


def _pipeline(dali, case, shard, checkpoint):
    def sample(info):
        if info.idx_in_epoch >= case["count"]:
            raise StopIteration
        return np.array([100 * info.epoch_idx + info.idx_in_epoch])

    options = {"checkpoint": checkpoint, "enable_checkpointing": case["loop"] == "resumed"}
    with dali.Pipeline(case["batch"], 1, None, seed=1, **options) as pipe:
        if "source" in case["length"]:
            pipe.set_outputs(dali.fn.external_source(sample, batch=False))
            return pipe
        _, labels = dali.fn.readers.file(
            files=[__file__] * case["count"],
            shard_id=shard,
            num_shards=case["shards"],
            pad_last_batch=case["pad"],
            stick_to_shard=case["stick"],
            name="Reader",
        )
        pipe.set_outputs(labels)
    return pipe


def epochs(dali, case):
    """For each epoch: the iterator's length and size, and the labels from each pipeline."""
    plugin = importlib.import_module(f"{dali.__name__}.plugin.pytorch")
    own = case["own"][:1] if "source" in case["length"] else case["own"]
    options = {
        "reader": {"reader_name": "Reader"},
        "size": {"size": case["count"], "last_batch_padded": case["pad"]},
        "source": {},
        "sized source": {"size": max(case["count"] // case["batch"], 1) * case["batch"]},
    }[case["length"]]
    options |= {"auto_reset": case["auto_reset"], "prepare_first_batch": case["prepare"]}
    options["last_batch_policy"] = plugin.LastBatchPolicy[case["policy"]]

    def pipelines(checkpoints):
        return [_pipeline(dali, case, *pair) for pair in zip(own, checkpoints, strict=True)]

    def labels(batch):
        return [part["x"].flatten().tolist() for part in batch]

    seen = []
    try:
        pipes = pipelines([None] * len(own))
        iterator = plugin.DALIGenericIterator(pipes, ["x"], **options)
        for epoch in range(EPOCHS):
            steps = len(iterator) if iterator.size > 0 else 1
            seen.append([steps, int(iterator.size)])
            if case["loop"] == "resumed":
                seen[-1] += [labels(iterator.next()) for _ in range(min(epoch, steps))]
                pipes = pipelines(iterator.checkpoints())
                iterator = plugin.DALIGenericIterator(pipes, ["x"], **options)
            if case["loop"] == "counted":
                seen[-1] += [labels(iterator.next()) for _ in range(steps)]
            else:
                seen[-1] += map(labels, iterator)
            if case["loop"] != "for":
                iterator.reset()
            if case["loop"] == "renewed":
                iterator = plugin.DALIGenericIterator(pipes, ["x"], **options)
    except StopIteration:
        seen.append("stopped")
    except RuntimeError as error:
        if "no data in the pipeline" not in str(error):
            raise
        seen.append("no data")
    return seen


def _record(count=300, path=RECORDED):
    import nvidia.dali as dali

    warnings.simplefilter("ignore")
    logging.disable()
    rng = random.Random(0)
    cases = [draw_case(rng) for _ in range(int(count))]
    recorded = json.dumps([[case, epochs(dali, case)] for case in cases])
    Path(path).write_bytes(gzip.compress(recorded.encode(), mtime=0))


if __name__ == "__main__":
    _record(*sys.argv[1:])
