"""Small containers, arrays and texts, for the fuzzers to start from."""

import gzip
import io
import itertools
import json
import struct
import tarfile
import zipfile
import zlib

import numpy as np

from container_files import (
    RECORDIO_MAGIC,
    caffe2_tensors,
    example,
    field,
    recordio_record,
    repeated,
    tar_bytes,
    tf_record,
)

NEXT_PART = b"<next part>"
PAGE = 256


def gzipped(data, level=6):
    return gzip.compress(data, level, mtime=0)


def bookmark(position):
    return struct.pack("<BBq", 1, 0, position)


def tar_seeds():
    def short_tar(members, form=tarfile.GNU_FORMAT):
        data = tar_bytes(members, form).rstrip(b"\0")
        return data + bytes(-len(data) % 512 + 1024)

    members = [("a.jpg", b"one"), ("a.cls", b"1"), ("b c.PNG", b"two")]
    link, folder = tarfile.TarInfo("a.cls"), tarfile.TarInfo("folder")
    link.type, folder.type = tarfile.SYMTYPE, tarfile.DIRTYPE
    plain = short_tar(members)
    yield from (plain, gzipped(plain), gzipped(plain, 0), short_tar([folder, link]) + plain[:1024])
    for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        yield short_tar([("d" * 120 + "/a.jpg", b"one"), ("._a.jpg", b"")], form)
    sized = tarfile.TarInfo("a.jpg")
    sized.pax_headers = {"size": "0", "GNU.sparse_name": "a"}
    yield short_tar([sized], tarfile.PAX_FORMAT)
    yield short_tar(members[:2]) + NEXT_PART + b"v1.2 1\njpg 512 3 a.jpg cls 1536 1 a.cls\n"
    for index in (
        b"v1.2 2\njpg 512 3 a.jpg cls 1536 1 a.cls\nPNG 2560 3 b c.PNG\n",
        b"v1.1 2\njpg 512 3 cls 1536 1\r\nPNG 2560 3",
    ):
        yield NEXT_PART.join([plain, index, bookmark(1024)])


def tfrecord_seeds():
    plain = tf_record(b"one") + tf_record(b"") + tf_record(b"three")
    yield from (plain, gzipped(plain, 0), plain[:19] + b"damage\xff\xff" + plain[19:])
    yield NEXT_PART.join([plain, b"0 19\n19 16\n35 21\n", bookmark(19)])
    yield NEXT_PART.join([gzipped(plain), b"", bookmark(19)])


def recordio_files():
    yield recordio_record(b"one", 1.0) + recordio_record(b"four", [1.0, 2.0])
    yield recordio_record(b"cut " + RECORDIO_MAGIC + b"here" + RECORDIO_MAGIC, 3.0) * 2


def recordio_seeds():
    yield from recordio_files()
    yield next(recordio_files()) + NEXT_PART + b"0\t0\n1\t36\n"


def lmdb_page(number, kind, nodes):
    body = b"".join(nodes)
    places = itertools.accumulate(map(len, nodes[:-1]), initial=PAGE - len(body))
    head = struct.pack(f"<Q2xHH2x{len(nodes)}H", number, kind, 16 + 2 * len(nodes), *places)
    return head.ljust(PAGE - len(body), b"\0") + body


def lmdb(inline, overflowing):
    """With the smallest pages: a branch, two leaves, and one for the overflowing value."""
    trees = struct.pack("<I36xq", PAGE, -1) + struct.pack("<32xQQ", 2, 2)
    meta = struct.pack("<16xII16x", 0xBEEFC0DE, 1) + trees + struct.pack("<QQ", 5, 1)
    return (
        meta.ljust(PAGE, b"\0") * 2
        + lmdb_page(2, 1, [struct.pack("<Q", 3), struct.pack("<Q", 4)])
        + lmdb_page(3, 2, [struct.pack("<IHH2s", len(inline), 0, 2, b"k1") + inline])
        + lmdb_page(4, 2, [struct.pack("<IHH2sQ", len(overflowing), 1, 2, b"k2", 5)])
        + (bytes(16) + overflowing).ljust(PAGE, b"\0")
    )


def record_seeds():
    for is_packed in (False, True):
        yield example({"image": [b"one"], "label": [-7], "boxes": [0.5] * 8}, is_packed)
    yield example({"image": bytes, "other": [1.0]})
    yield from recordio_files()
    yield lmdb(field(4, b"one") + field(5, 7), field(1, 3) + field(4, b"two"))
    yield lmdb(
        caffe2_tensors(b"one", [1], [0.5], [1, 2]), caffe2_tensors(b"two", [3, 4], [0.5] * 2)
    )
    pixels = repeated(1, [2, 1, 3]) + field(2, 3) + field(5, bytes(6))
    wide = field(2, 10) + repeated(10, [5])
    yield lmdb(caffe2_tensors((pixels,), (wide,), [2]), caffe2_tensors([1], [2], packed=False))


def gzip_seeds():
    text = b"some words, and some more words. " * 9
    yield from (gzipped(text), gzipped(text, 0) + bytes(3) + gzipped(b"") + gzipped(text))
    packer = zlib.compressobj(wbits=31)  # Long enough for a place to resume from.
    yield (
        packer.compress(bytes(1 << 20))
        + packer.flush(zlib.Z_BLOCK)
        + packer.compress(bytes(1 << 19))
        + packer.flush()
    )
    for position in (0, 2**63 - 1):
        boundary = struct.pack("<qq16x", 10, position)
        yield gzipped(text) + NEXT_PART + bookmark(max(position, 5)) + boundary + b"dictionary"


def npy_seeds():
    def npy(array, version=(1, 0)):
        np.lib.format.write_array(buffer := io.BytesIO(), array, version)
        return buffer.getvalue()

    cube = np.arange(24).reshape(2, 3, 4)
    yield from (npy(cube.astype(dtype)) for dtype in ("u1", ">i2", ">f4", ">f8", "?"))
    yield from (npy(np.asfortranarray(cube), (2, 0)), npy(np.float16(1), (3, 0)), npy(cube[:0]))
    for method, names in [(zipfile.ZIP_STORED, "ab"), (zipfile.ZIP_DEFLATED, "a")]:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name in names:
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), npy(cube), method)
        yield buffer.getvalue()
    data = npy(cube.astype("u1"))
    member = b"PK\3\4" + bytes(26) + data
    entry = struct.pack("<4s16xqHH10xi", b"PK\1\2", -1, 1, 28, -1) + b"a"
    entry += struct.pack("<HH3Q", 1, 24, len(data), len(data), 0)
    end = struct.pack("<4s36xQQ", b"PK\6\6", len(entry), len(member))
    end += struct.pack("<4s4xQ4x4s18x", b"PK\6\7", len(member + entry), b"PK\5\6")
    yield member + entry + end


def encoded(*texts):
    yield from (text.encode() for text in texts)
    yield from (texts[0].encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-32"))


def file_list_seeds():
    return encoded(
        "a.jpg 0\nb c.jpg 1\r\n# comment\n\n/d/é😀.png -3\n",
        "a.jpg 0.5 1e3\nb.jpg 4294967296\nc.jpg [1, 2]\n",
        "a.jpg\nb.jpg\n",
        "a.jpg cat\nb.jpg dog\n",
        '"a b.jpg" 1\n"c.jpg"\t2\n',
        'path,label\n"a,""b"".jpg",cat\nb.jpg,dog\n',
        ",filename,width,label,\n0,a.jpg,5,1,\n1,b.jpg,6,2,\n",
        "sep=;\nid;path;label\n1;a.jpg;0,5\n2;b.jpg;1\n",
        "0\t1.0\ta.jpg\n1\t2.0\tb.jpg\n",
        'image_id\tlabels\na.jpg\t"1 2\n3"\n',
    )


def coco_seeds():
    images = [{"id": n, "file_name": f"{n}.jpg", "height": 5, "width": 4} for n in (2, 1)]
    for mask in (
        [[0, 0, 3.5, 1, 1, 4.5], [-1, 2, 9, 3, 2, 2]],
        {"size": [5, 4], "counts": [3, 4, 13]},
        {"size": [5, 4], "counts": "32301O3"},
    ):
        found = {"image_id": 1, "category_id": 7, "iscrowd": 0, "bbox": [0, 1, 2.5, 3]}
        parts = {"categories": [{"id": 7}], "annotations": [found | {"segmentation": mask}]}
        yield json.dumps({"images": images} | parts).encode()
    # The target fills in the checksum.
    for is_compressed, height, x in [(0, 5, 3.5), (1, 5, 3.5), (0, -5, 3.5), (0, 5, np.nan)]:
        lists = [
            (1, struct.pack("<q2i4Q", 1, height, 4, 0, 1, 0, 1)),
            (1, struct.pack("<4f4i4Q", 0, 1, 2, 3, 1, 5, 4, is_compressed, 0, 1, 0, 3)),
            (1, struct.pack("<2Q", 0, 3)),
            (3, struct.pack("<6f", 0, 0, x, 1, 1, 4.5)),
            (3, struct.pack("<3I", 3, 4, 13)),
            (3, b"34="),
        ]
        body = b"".join(struct.pack("<Q", count) + items for count, items in lists)
        yield struct.pack("<8sIf5x", b"FEEDCOCO", 1, 0.1) + body + bytes(8)


def json_seeds():
    entry = '{"audio_filepath": "./a.wav", "text": "é \\" \\u00e9", "offset": 1, "duration": 0.5}'
    return encoded(
        f"{entry}\n{entry}\n",
        f'[{entry},\n{{"audio_filepath": "/b.wav", "text": null}}]',
        '{"a": [1, -2.5e3, true, null, NaN, -Infinity, 18446744073709551615], "b": {"c": "NaN"}}',
    )


def remote_text_seeds():
    yield (
        b"<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>true</IsTruncated>"
        b"<Contents><Key>data/a+%41&amp;&#x41;&#233;</Key></Contents><CommonPrefixes><Prefix>data/b/"
        b"</Prefix></CommonPrefixes><NextContinuationToken>1</NextContinuationToken>"
        b"</ListBucketResult>"
    )
    yield b"<Error><Message>&lt;denied&gt;</Message></Error>"
    yield b"[other]\nregion=a\n[ profile default ]\r\n# b\nAWS_ACCESS_KEY_ID = c\n[default"
    yield from (b"bytes 5-9/10", b"bytes 5-9223372036854775806/9223372036854775807", b"12")


def short_text_seeds():
    return encoded(
        "é😀 text",
        "[1, -2.5e3; +3 nan 9223372036854775807]",
        "https://user:secret@host/a/b?X-Amz-Signature=1&c=2#d",
        "a{08..10}{b,{c,d}}.tar",
    )


SEEDS = {
    "coco": coco_seeds,
    "file_list": file_list_seeds,
    "gzip": gzip_seeds,
    "json": json_seeds,
    "lmdb": lambda: [lmdb(b"one", b"two")],
    "npy": npy_seeds,
    "recordio": recordio_seeds,
    "records": record_seeds,
    "remote_texts": remote_text_seeds,
    "short_texts": short_text_seeds,
    "tar": tar_seeds,
    "tfrecord": tfrecord_seeds,
}
