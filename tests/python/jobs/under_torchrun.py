"""One rank: takes steps in lockstep with the others, and writes down what it saw."""

import json
import sys
from pathlib import Path

import torch
from torch import distributed
from torchvision import datasets, transforms

from feedline import Loader, fn, pipeline_def
from feedline.torch import DataLoader

root, results = sys.argv[1], Path(sys.argv[2])
distributed.init_process_group("gloo")
rank = distributed.get_rank()


@pipeline_def(batch_size=4, num_threads=1, on_error="skip", seed=rank)
def pictures():
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    return fn.decoders.image(files), labels


def train(loader):
    steps = []
    for _, labels in loader:
        distributed.all_reduce(torch.ones(1))  # It would hang if a rank took more steps.
        steps.append({"labels": labels.ravel().tolist(), "state": loader.state_dict()})
    return steps


report = {"pipeline": train(Loader(pictures(), shard="auto"))}

folder = datasets.ImageFolder(root, transforms.ToTensor())
sampler = torch.utils.data.DistributedSampler(folder, drop_last=True)
sampler.set_epoch(3)
report["sampled"] = list(sampler)
report["folder"] = train(DataLoader(folder, 4, sampler=sampler, on_error="skip"))

# Lightning saves only the first rank's state.
distributed.broadcast_object_list(state := [report["folder"][0]["state"]])
sampler.set_epoch(0)
loader = DataLoader(folder, 4, sampler=sampler, on_error="skip")
loader.load_state_dict(state[0])
report["resumed"] = train(loader)

(results / f"{rank}.json").write_text(json.dumps(report))
distributed.destroy_process_group()
