"""Writers of container formats, made from their specifications, and ways to read them back."""

import io
import struct
import tarfile

import numpy as np

import feedline
from support import pipeline, samples

RECORDIO_MAGIC = struct.pack("<I", 0xCED7230A)


def tar_bytes(members, form=tarfile.GNU_FORMAT):
    """`members` are (name, bytes) pairs, or `TarInfo`s that have no data."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w", format=form) as tar:
        for member in members:
            if isinstance(member, tarfile.TarInfo):
                tar.addfile(member)
            else:
                info = tarfile.TarInfo(member[0])
                info.size = len(member[1])
                tar.addfile(info, io.BytesIO(member[1]))
    return buffer.getvalue()


def varint(number):
    number %= 2**64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    """One field of a protocol buffer."""
    if isinstance(value, bytes):
        return varint(number << 3 | 2) + varint(len(value)) + value
    if isinstance(value, float):
        return varint(number << 3 | 5) + struct.pack("<f", value)
    return varint(number << 3) + varint(value)


def repeated(number, values, packed=True):
    if not packed or not values or isinstance(values[0], bytes):
        return b"".join(field(number, value) for value in values)
    if isinstance(values[0], float):
        return field(number, struct.pack(f"<{len(values)}f", *values))
    return field(number, b"".join(map(varint, values)))


def example(features, packed=True):
    """A `tf.train.Example` of lists of bytes, floats or integers. A type is an empty list."""
    entries = b""
    for name, given in features.items():
        kind, values = (given, []) if isinstance(given, type) else (type(given[0]), given)
        feature = field({bytes: 1, float: 2, int: 3}[kind], repeated(1, values, packed))
        entries += field(1, field(1, name.encode()) + field(2, feature))
    return field(1, entries)


def _crc_of_byte(crc):
    for _ in range(8):
        crc = crc >> 1 ^ (0x82F63B78 if crc & 1 else 0)
    return crc


_CRC_TABLE = [_crc_of_byte(byte) for byte in range(256)]


def masked_crc(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc = _CRC_TABLE[crc & 255 ^ byte] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) % 2**32)


def tf_record(payload):
    length = struct.pack("<Q", len(payload))
    return length + masked_crc(length) + payload + masked_crc(payload)


def recordio_record(image, label):
    """A record of MXNet's, which is cut into pieces wherever it holds the magic number."""
    if isinstance(label, list):
        payload = struct.pack(f"<IfQQ{len(label)}f", len(label), 0, 0, 0, *label) + image
    else:
        payload = struct.pack("<IfQQ", 0, label, 0, 0) + image
    cuts = [at for at in range(0, len(payload), 4) if payload[at : at + 4] == RECORDIO_MAGIC]
    pieces = [payload[a + 4 : b] for a, b in zip([-4, *cuts], [*cuts, None], strict=True)]
    flags = [1, *[2] * (len(pieces) - 2), 3] if cuts else [0]
    return b"".join(
        RECORDIO_MAGIC + struct.pack("<I", flag << 29 | len(piece)) + piece + bytes(-len(piece) % 4)
        for flag, piece in zip(flags, pieces, strict=True)
    )


def caffe2_tensors(*tensors, packed=True):
    """`TensorProtos` of strings (given as bytes), and lists of floats or of integers."""

    def tensor(values):
        if isinstance(values, bytes):
            return field(1, 1) + field(2, 4) + field(6, values)
        kind, number = (1, 3) if values and isinstance(values[0], float) else (2, 4)
        return field(1, len(values)) + field(2, kind) + repeated(number, values, packed)

    return b"".join(field(1, t[0] if isinstance(t, tuple) else tensor(t)) for t in tensors)


def small_lmdb(folder, values):
    """A database of one leaf page, for machines that lack the lmdb package."""
    page, pointers = bytearray(4096), []
    for number, value in enumerate(values):
        node = struct.pack("<IHH8s", len(value), 0, 8, b"%08d" % number) + value
        pointers.append((pointers[-1] if pointers else 4096) - len(node) - len(node) % 2)
        page[pointers[-1] : pointers[-1] + len(node)] = node
    head = struct.pack(
        f"<Q{4 + len(values)}H", 2, 0, 2, 16 + 2 * len(values), pointers[-1], *pointers
    )
    trees = struct.pack("<I36xq", 4096, -1) + struct.pack("<6xH8xQ8xQQ", 1, 1, len(values), 2)
    meta = struct.pack("<16xII16x", 0xBEEFC0DE, 1) + trees + struct.pack("<QQ", 2, 1)
    folder.mkdir(exist_ok=True)
    (folder / "data.mdb").write_bytes(meta.ljust(4096, b"\0") * 2 + head + page[len(head) :])
    return folder


def saved(path, data):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def read_epoch(reader, on_error="raise", **arguments):
    """Each sample of one epoch as a tuple, with bytes for vectors of uint8, and those skipped."""

    def graph():
        outputs = reader(**arguments)
        outputs = list(outputs.values()) if isinstance(outputs, dict) else outputs
        return tuple(outputs) if isinstance(outputs, list) else outputs

    def plain(array):
        return array.tobytes() if array.dtype == np.uint8 and array.ndim == 1 else array.tolist()

    pipe = pipeline(graph, 7, on_error=on_error, max_failure_share=1)
    rows = []
    for batches in feedline.Loader(pipe, framework="numpy"):
        rows += zip(*([plain(sample) for sample in batch] for batch in batches), strict=True)
    return rows, list(pipe.skipped)


def read(reader, **arguments):
    return read_epoch(reader, **arguments)[0]


def first_batches(reader, batch_size=1, **arguments):
    """The first batch of each output."""
    return pipeline(lambda: tuple(reader(**arguments)), batch_size).run()


def first_sample(reader, **arguments):
    return [samples(batch)[0] for batch in first_batches(reader, **arguments)]


def survive_damage(path, data, reader, rounds, /, **arguments):
    """Yields what damaged copies of `data` read as. A refusal must name the file."""
    rng = np.random.default_rng(len(data))
    for _ in range(rounds):
        path.write_bytes(copy := damaged(data, rng))
        try:
            rows, skipped = read_epoch(reader, "skip", **arguments)
        except feedline.DataError as error:
            assert str(path.parent) in str(error)
        else:
            yield copy, rows, skipped


def damaged(data, rng):
    """`data` cut short, or with a few bytes or a run of them changed."""
    data, at = bytearray(data), int(rng.integers(len(data)))
    if (kind := rng.integers(4)) == 0:
        return bytes(data[:at])
    if kind == 1:
        run = len(data[at : at + int(rng.integers(1, 40))])
        data[at : at + run] = bytes([rng.choice([0, 255])]) * run
    else:
        for place in rng.integers(len(data), size=rng.integers(1, 4)):
            data[place] ^= int(rng.integers(1, 256))
    return bytes(data)
