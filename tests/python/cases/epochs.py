from cases import read_files
from feedline import fn


def mixed(folder):
    return fn.readers.mix([read_files(folder, 3), read_files(folder, 5)], [1, 2])


CASES = {
    "_readers.mix": [mixed],
    # Buckets decide the batches' sizes, so they cannot run beside the fed inputs of this test.
    "readers.bucket_size": [],
}
