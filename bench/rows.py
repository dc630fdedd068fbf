"""What is measured: the rows of the table."""

from __future__ import annotations

from dataclasses import dataclass, replace

GROUPS = ("loading", "robustness", "models", "memory", "cpu", "latency")
PEERS = ("dali", "torch")


@dataclass(frozen=True)
class Row:
    name: str
    group: str
    title: str
    #: A graph of workloads.py, or a measurement of its own in worker.py.
    workload: str
    device: str
    batch: int
    threads: int
    #: A recipe of data_sets.py.
    data: str | None = "reference"
    peers: tuple[str, ...] = ()
    #: If given, the process may use only this many cores.
    cores: int | None = None
    #: The shares of a batch for DALI's hardware decoder that are tried; the fastest is measured.
    hw_loads: tuple[float, ...] = (0.8, 0.65)


def all_rows(device: str, batch: int, threads: int) -> list[Row]:
    """The rows that a machine allows. Without a GPU, loading runs on the CPU."""
    base = Row("reference", "loading", "", "train", device, batch, threads)
    rows: list[Row] = []

    def add(like: Row, name: str, title: str) -> None:
        rows.append(replace(like, name=name, title=title))

    versus = replace(base, peers=("dali",))
    add(replace(base, peers=PEERS), "reference", f"Training input, {threads} threads")
    if threads > 4:
        add(replace(versus, threads=4, hw_loads=(0.8, 0.9)), "threads4", "The same, 4 threads")
    add(replace(versus, workload="decode_first"), "decode_first", "Decode, then random crop")
    add(replace(versus, workload="validate"), "validation", "Validation input")
    add(replace(versus, data="progressive"), "progressive", "10% progressive files")
    large = max(1, batch // (4 if device == "gpu" else 32))
    camera = replace(versus, workload="shrink", batch=large, hw_loads=(0.65, 0.3, 0.0))
    add(replace(camera, data="camera"), "camera", "12-megapixel photos to 224")
    add(replace(camera, data="restarts"), "restarts", "12 megapixels, restart markers")

    odd = replace(base, group="robustness")
    add(replace(odd, data="blank"), "blank", "Blank A4 pages")
    add(replace(odd, data="flat"), "flat", "Images of one colour")
    add(replace(odd, data="huge"), "huge", "One 24-megapixel file in 256")

    if device == "gpu":
        model = replace(base, group="models")
        add(replace(model, workload="resnet50"), "resnet50", "ResNet-50 training, bf16")
        add(replace(model, workload="resnet18"), "resnet18", "ResNet-18 inference, fp16")
        memory = replace(base, group="memory", workload="memory")
        add(memory, "memory", "Peak GPU memory, a million images")

    cpu = replace(base, group="cpu", device="cpu", peers=PEERS)
    if threads > 2:
        add(replace(cpu, threads=2, cores=2), "cpu2", "Training input, no GPU, 2 cores")
    if device == "gpu":
        add(cpu, "cpu_all", f"Training input, no GPU, {threads} cores")

    small = replace(versus, group="latency", device="cpu", batch=1, threads=1, data=None)
    add(replace(small, workload="feed"), "feed", "Feed and run, batch of 1")
    add(replace(small, workload="trivial"), "trivial", "Trivial pipeline")
    return rows
