"""Passes, threads and prefetching change no byte, shape, layout or skipped file of any graph."""

import pytest

from isolation import chosen_seeds, run_isolated

LEAST_SHARES = {
    "samples": 0.7,
    "skips": 0.25,
    "branches": 0.1,
    "fused decoding": 0.3,
    "fused edits": 0.04,
    "fused arithmetic": 0.15,
}


@pytest.mark.parametrize("seed", chosen_seeds())
def test_optimizing_and_threads_change_nothing(seed, device, tmp_path):
    counts = run_isolated("random_graphs", ["graphs"], seed, device, tmp_path)
    for feature, share in LEAST_SHARES.items():
        assert counts[feature] > share * counts["graphs"], (feature, counts)
