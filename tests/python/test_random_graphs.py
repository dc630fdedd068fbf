"""Passes, threads and prefetching change no byte, shape, layout or skipped file of any graph."""

from isolation import run_isolated

LEAST_SHARES = {
    "samples": 0.7,
    "skips": 0.25,
    "branches": 0.1,
    "fused decoding": 0.3,
    "fused edits": 0.04,
    "fused arithmetic": 0.15,
}


def test_optimizing_and_threads_change_nothing(device, tmp_path):
    counts = run_isolated("random_graphs", ["graphs"], device, tmp_path)
    for feature, share in LEAST_SHARES.items():
        assert counts[feature] > share * counts["graphs"], (feature, counts)
