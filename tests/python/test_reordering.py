import collections
import itertools

import numpy as np
import pytest
from scipy import stats

import feedline
from feedline import fn
from support import apply, assert_same, numbered_files, pipeline, samples, source, values

RAGGED = [np.full((size, 2), size, np.int16) for size in (3, 0, 1, 5)]


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("moves", [False, True])
def test_permutations_are_uniform_over_all_allowed_results(repeats, moves):
    options = {"allow_repetitions": repeats, "no_fixed_points": moves}
    pipe = pipeline(lambda: fn.batch_permutation(**options), 4)
    allowed = [
        result
        for result in itertools.product(range(4), repeat=4)
        if (repeats or len(set(result)) == 4)
        and not (moves and any(result[i] == i for i in range(4)))
    ]
    counts = collections.Counter(
        tuple(pipe.run()[0].as_array().tolist()) for _ in range(30 * len(allowed))
    )
    assert set(counts) == set(allowed)
    assert stats.chisquare(list(counts.values())).pvalue > 1e-3
    assert values(pipeline(lambda: fn.batch_permutation(**options), 1).run()[0]) == [0]


@pytest.mark.parametrize("indices", [[3, 2, 1, 0], [2, 2, 0, 2], [1, 1, 1, 1], [0, 1, 2, 3]])
def test_a_list_or_an_index_for_each_sample(device, indices):
    expected = [RAGGED[i] for i in indices]
    assert_same(apply(lambda x: fn.permute_batch(x, indices=indices), RAGGED, device), expected)
    varying = apply(
        lambda x: fn.permute_batch(x, indices=source(np.array(indices))), RAGGED, device
    )
    assert_same(varying, expected)


def test_source_names_and_layout_move_along(tmp_path, device):
    files = numbered_files(tmp_path, 3)

    def graph():
        data = fn.reshape(fn.readers.file(**files)[0], layout="X")
        return fn.permute_batch(data.gpu() if device == "gpu" else data, indices=[2, 0, 2])

    (got,) = pipeline(graph, 3).run()
    assert [sample.source_info() for sample in got] == [str(files["files"][i]) for i in (2, 0, 2)]
    assert got.layout() == "X" and bytes(values(got)) == b"202"


@pytest.mark.parametrize(
    ("indices", "cause"),
    [
        ([0, 1, 2, 17], "from 0 to 3, got 17"),
        ([0, -1, 2, 3], "from 0 to 3, got -1"),
        ([0, 1], "batch's 4 samples, got 2"),
    ],
)
def test_wrong_indices(device, indices, cause):
    with pytest.raises(feedline.ArgumentError, match=cause):
        apply(lambda x: fn.permute_batch(x, indices=indices), RAGGED, device)


def test_reordering_makes_views(device):
    def graph():
        x = fn.copy(source(RAGGED, device))
        there = fn.permute_batch(x, indices=[2, 3, 0, 1])
        return x, fn.permute_batch(there, indices=[2, 3, 0, 1]), there

    original, back, there = pipeline(graph).run()
    assert back.data_ptr() == original.data_ptr() != there.data_ptr()
    assert_same(samples(back), RAGGED)
