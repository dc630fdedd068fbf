"""Finds the cases in `cases/`, and gives them inputs."""

import importlib
import inspect
import pkgutil

import numpy as np

import cases
from feedline import fn

MODULES = [importlib.import_module(f"cases.{m.name}") for m in pkgutil.iter_modules(cases.__path__)]


class Case:
    def __init__(self, function, module):
        self.function, self.folder = function, None
        self.parameters = list(inspect.signature(function).parameters)
        self.samples = getattr(module, "SAMPLES", {})
        self.layouts = cases.LAYOUTS | getattr(module, "LAYOUTS", {})
        self.on_cpu = cases.ON_CPU | set(getattr(module, "ON_CPU", ()))
        self.fed = sorted({"flag", *self.parameters} - {"device", "decoder", "folder"})

    def make_batches(self, sizes):
        """For each size, the samples of each fed input."""
        rng = np.random.default_rng(5)

        def make(name, size, index):
            if name in self.samples:
                return self.samples[name](np.random.default_rng([size, index]))
            return cases.make_sample(name, rng, size)

        return [{n: [make(n, size, i) for i in range(size)] for n in self.fed} for size in sizes]

    def graph(self, device):
        """The case's outputs, and then an input that is always there."""
        given = {
            "device": device,
            "decoder": "mixed" if device == "gpu" else "cpu",
            "folder": self.folder,
        }
        for name in self.fed:
            where = "cpu" if name in self.on_cpu else device
            given[name] = fn.external_source(
                name=name, device=where, layout=self.layouts.get(name), preserve=True
            )
        result = self.function(*(given[name] for name in self.parameters))
        return *(result if isinstance(result, (list, tuple)) else [result]), given["flag"]


CASES = {
    op: [Case(function, module) for function in listed]
    for module in MODULES
    for op, listed in module.CASES.items()
}
