from feedline import fn


def mixed():
    first, second = (fn.readers.file(files=[__file__] * n, random_shuffle=True) for n in (3, 5))
    return fn.readers.mix([first, second], [1, 2])


CASES = {
    "_readers.mix": [mixed],
    # Buckets decide the batches' sizes, so they cannot run beside the fed inputs of this test.
    "readers.bucket_size": [],
}
