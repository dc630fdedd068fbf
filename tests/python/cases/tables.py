import pytest

from feedline import fn


def parquet(folder):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pa.table({"image": [b"x" * n for n in range(11)], "label": range(11)})
    pq.write_table(table, folder / "train.parquet", row_group_size=3)
    return fn.readers.parquet(folder / "train.parquet", random_shuffle=True)


CASES = {"readers.parquet": [parquet]}
