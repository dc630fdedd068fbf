import gzip
import io
import os
import shutil
import socket
import ssl
import subprocess
import sys
import tarfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qs, quote_plus, urlsplit
from xml.sax.saxutils import escape

import numpy as np
import pytest

import feedline
from container_files import read_epoch, tar_bytes
from feedline import fn
from servers import ACCESS_KEY, SECRET_KEY, Seaweed, signature, web_server
from sounds import flac
from support import assert_same, encode, picture, pipeline, samples, values

ODD_NAMES = ["a b.jpg", "a%20b.jpg", "a+b&c=d.jpg", "café.jpg", "q?x#<y>.jpg"]
LARGE = np.random.default_rng(0).bytes(9 << 20)
KEYS = {"s3_access_key": ACCESS_KEY, "s3_secret_key": SECRET_KEY}


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No proxy, and none of this machine's settings. Every S3 test names its endpoint."""
    for name in list(os.environ):
        if name.startswith("AWS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def web():
    with web_server() as server:
        yield server


def read(count, **arguments):
    data, labels = pipeline(lambda: fn.readers.file(**arguments), count).run()
    return list(zip(map(bytes, samples(data)), values(labels), strict=True))


def fetcher(**arguments):
    """A function that reads one path, and nothing ahead."""
    pipe = pipeline(lambda: fn.io.file.read(fn.external_source(name="x"), **arguments), 1)
    return lambda path: bytes(samples(pipe.run(x=[np.frombuffer(path.encode(), np.uint8)])[0])[0])


def test_names_stay_text_and_urls_stay_urls(web):
    web.files = {f"/my set/{name}": name.encode() for name in ODD_NAMES}
    web.files["/my set/list.txt"] = "".join(f"{name} 7\n" for name in ODD_NAMES).encode("utf-16")
    assert read(5, file_list=f"{web.url}/my%20set/list.txt") == [(n.encode(), 7) for n in ODD_NAMES]
    urls = [f"{web.url}/my set/{name}" for name in ("a%20b.jpg?v=1", "café.jpg")]
    assert read(2, files=urls) == [(b"a b.jpg", 0), ("café.jpg".encode(), 1)]


def test_names_in_a_speech_manifest_stay_text(web):
    clips = [np.full((30, 1), i, np.int16) for i in range(5)]
    web.files = {f"/set/{name}": flac(clip) for name, clip in zip(ODD_NAMES, clips, strict=True)}
    web.files["/set/all.json"] = "".join(
        f'{{"audio_filepath": "./{n}"}}' for n in ODD_NAMES
    ).encode()
    options = {"downmix": False, "dtype": feedline.types.INT16}
    manifest = f"{web.url}/set/all.json?v=1"
    pipe = pipeline(lambda: fn.readers.nemo_asr(manifest_filepaths=manifest, **options), 5)
    assert_same(samples(pipe.run()[0]), clips)


def test_small_objects_take_one_request_on_a_kept_connection(web):
    web.files = {"/small": LARGE[:200_000], "/empty": b"", "/large": LARGE}
    fetch = fetcher(file_root=web.url)
    assert all(fetch(name[1:]) == body for name, body in web.files.items())
    assert [request["path"] for request in web.requests] == ["/small", "/empty", "/large", "/large"]
    assert len({request["port"] for request in web.requests}) == 1


def test_servers_that_ignore_or_shorten_ranges(web):
    web.files = {"/a": LARGE * 4}
    web.answer = lambda handler: handler.serve(ranges=False)
    assert fetcher()(web.url + "/a") == LARGE * 4 and len(web.requests) == 1
    web.files = {"/a": LARGE[:5000]}
    web.script = [lambda handler: handler.serve(most=1000)] * 3
    assert fetcher()(web.url + "/a") == LARGE[:5000] and len(web.requests) == 5


def test_a_download_that_cannot_be_kept_names_the_cause(web, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    web.files = {"/a": bytes(33 << 20)}
    web.answer = lambda handler: handler.serve(ranges=False)
    with pytest.raises(feedline.OutOfMemoryError, match=r"TMPDIR.*No such file"):
        fetcher()(web.url + "/a")


def test_a_body_of_unknown_length_after_a_redirect(web):
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"
    web.script = [
        lambda h: h.reply(302, b"go", {"Location": "/b"}),
        lambda h: h.wfile.write(chunked),
    ]
    assert fetcher()(web.url + "/a") == b"abc"


def test_passing_faults_are_retried(web):
    web.files = {"/a": LARGE}
    broken = lambda handler: handler.serve(cut=5000)  # noqa: E731
    web.script = [lambda h: h.reply(503), broken, web.answer, lambda h: h.reply(429), broken]
    assert fetcher()(web.url + "/a") == LARGE and len(web.requests) == 6


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (lambda h: h.reply(404), 1, "404"),
        (lambda h: h.reply(500), 2, "500"),
        (lambda h: h.server.ended.wait(), 2, "in 2 attempts: Timeout"),
        (lambda h: h.reply(206, b"x", {"Content-Range": "bytes 5-5/9"}), 1, "range from byte 0"),
        (lambda h: h.reply(302, b"", {"Location": "file:///dev/null"}), 1, "protocol"),
    ],
)
def test_lasting_faults_name_the_file_but_no_secret(web, answer, requests, cause):
    web.answer = answer
    url = web.url.replace("//", "//me:hidden@") + "/a.jpg?id=3&X-Amz-Signature=hidden"
    timeout = 0.5 if "Timeout" in cause else 30
    with pytest.raises(feedline.DataError, match=cause) as caught:
        fetcher(request_retries=1, request_timeout=timeout)(url)
    assert f"{web.url}/a.jpg?id=3" in str(caught.value) and "hidden" not in str(caught.value)
    assert len(web.requests) == requests


def test_no_server_and_no_listing(web):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(feedline.DataError, match=f"cannot read from {url} in 1 attempt"):
            fetcher(request_retries=0)(url + "/a")
    with pytest.raises(feedline.ArgumentError, match="no listings"):
        read(1, file_root=web.url)


def test_an_object_that_changes_while_it_is_read(web):
    def replace(handler):
        web.files["/a"] = LARGE[::-1]
        handler.serve()

    web.files, web.script = {"/a": LARGE}, [web.answer, replace]
    with pytest.raises(feedline.DataError, match="changed on the server"):
        fetcher()(web.url + "/a")


def test_a_region_is_read_with_ranges(web):
    array = np.frombuffer(LARGE, np.uint16).reshape(-1, 1024)
    np.save(buffer := io.BytesIO(), array)
    web.files = {"/a.npy": buffer.getvalue()}
    region = {"roi_start": [4000, 7], "roi_shape": [3, 5]}
    pipe = pipeline(lambda: fn.readers.numpy(files=[web.url + "/a.npy"], **region), 1)
    assert_same(samples(pipe.run()[0]), [array[4000:4003, 7:12]])
    start = 128 + 4000 * 2048
    expected = {"bytes=0-65535", f"bytes={start}-{start + 3 * 2048 - 1}"}
    assert {request["range"] for request in web.requests} == expected


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_certificates_are_checked(tmp_path, monkeypatch):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key"
    )
    command += " -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with web_server(tls) as web, web_server() as plain:
        web.files = {"/a": b"trusted"}
        with pytest.raises(feedline.DataError, match=r"certificate.*`ca_bundle`"):
            fetcher()(web.url + "/a")
        assert fetcher(ca_bundle=tmp_path / "cert")(web.url + "/a") == b"trusted"
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        assert fetcher()(web.url + "/a") == b"trusted"
        web.script = [lambda handler: handler.reply(302, b"", {"Location": plain.url})]
        with pytest.raises(feedline.DataError, match="protocol"):
            fetcher()(web.url + "/a")


def assert_signed(request, access, secret, region):
    signed = {k: v for k, v in request.items() if k in ("host", "range") or k.startswith("x-amz")}
    expected = signature("GET", request["path"], signed, secret, region)
    assert request["authorization"] == f"AWS4-HMAC-SHA256 Credential={access}/{expected}"


def test_where_credentials_come_from(web, tmp_path, monkeypatch):
    def request(**arguments):
        assert fetcher(s3_endpoint=web.url + "/", **arguments)("s3://b/k") == b"x"
        return web.requests[-1]

    web.files = {"/b/k": b"x"}
    assert "authorization" not in request()
    (tmp_path / ".aws").mkdir()
    (tmp_path / ".aws/config").write_text("[profile work]\nregion = eu-west-3\n")
    (tmp_path / ".aws/credentials").write_text(
        "\ufeff[default]\r\naws_access_key_id=A\r\naws_secret_access_key = a=\r\n\r\n"
        "[work]\n# aws_access_key_id = old\naws_access_key_id = B\naws_secret_access_key = b\n"
    )
    assert_signed(request(), "A", "a=", "us-east-1")
    for name, value in {
        "ACCESS_KEY_ID": "C",
        "SECRET_ACCESS_KEY": "c",
        "SESSION_TOKEN": "t",
    }.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    assert_signed(request(s3_region="r"), "C", "c", "r")
    assert web.requests[-1]["x-amz-security-token"] == "t"
    assert_signed(request(s3_profile="work"), "B", "b", "eu-west-3")
    assert_signed(request(**KEYS), ACCESS_KEY, SECRET_KEY, "us-east-1")
    assert "x-amz-security-token" not in web.requests[-1]
    assert "authorization" not in request(s3_anonymous=True)


def test_a_bucket_in_another_region_and_renewed_credentials(web, tmp_path, monkeypatch):
    def write_keys(name):
        (tmp_path / "keys").write_text(
            f"[default]\naws_access_key_id={name}\naws_secret_access_key=s"
        )

    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "keys"))
    write_keys("old")
    web.files = {"/b/k": b"x"}
    web.script = [lambda handler: handler.reply(301, b"", {"x-amz-bucket-region": "far"})]
    fetch = fetcher(s3_endpoint=web.url)
    assert fetch("s3://b/k") == b"x"
    write_keys("new")
    web.script = [lambda handler: handler.reply(400, b"<Error><Code>ExpiredToken</Code></Error>")]
    assert fetch("s3://b/k") == b"x" and len(web.requests) == 4
    assert_signed(web.requests[-1], "new", "s", "far")


@pytest.mark.parametrize(
    ("arguments", "path", "cause"),
    [
        ({"s3_secret_key": "hidden"}, "s3://b/k", "together"),
        ({**KEYS, "s3_session_token": "hidden\r\nX: 1"}, "s3://b/k", "session token"),
        ({"s3_region": "a/b"}, "s3://b/k", "region"),
        ({"s3_profile": "gone"}, "s3://b/k", 'profile "gone"'),
        ({}, "s3://b?x/k", "bucket"),
    ],
)
def test_wrong_settings_send_nothing(web, arguments, path, cause):
    with pytest.raises(feedline.ArgumentError, match=cause) as caught:
        fetcher(s3_endpoint=web.url, **arguments)(path)
    assert "hidden" not in str(caught.value) and not web.requests


def test_explain_shows_no_secret(web):
    pipe = pipeline(lambda: fn.readers.file(files=["s3://b/k"], s3_endpoint=web.url, **KEYS))
    assert "readers.file" in pipe.explain() and SECRET_KEY not in pipe.explain()


@pytest.mark.parametrize("encodes", [False, True])
def test_listings_of_one_key_a_page(web, encodes):
    def answer(handler):
        query = {key: value for key, (value,) in parse_qs(urlsplit(handler.path).query).items()}
        if not query:
            return handler.serve()
        write = quote_plus if encodes else lambda key: escape(key, {"é": "&#233;"})
        entries = [f"<CommonPrefixes><Prefix>{write('s/c +/')}</Prefix></CommonPrefixes>"] * 2
        if query["prefix"] == "s/c +/":
            entries = [
                f"<Contents><Key>{write('s/c +/' + n)}</Key></Contents>" for n in ["", *ODD_NAMES]
            ]
        page = query.get("continuation-token", "").count("&+")
        more = f"<IsTruncated>true</IsTruncated><NextContinuationToken>{'&amp;+' * (page + 1)}"
        more = (more + "</NextContinuationToken>") * (page + 1 < len(entries))
        xml = "<EncodingType>url</EncodingType>" * encodes + entries[page] + more
        return handler.reply(200, f"<ListBucketResult>{xml}</ListBucketResult>".encode())

    web.files, web.answer = {f"/b/s/c +/{name}": name.encode() for name in ODD_NAMES}, answer
    expected = [(name.encode(), 0) for name in ODD_NAMES]
    assert read(6, file_root="s3://b/s", s3_endpoint=web.url) == expected + expected[:1]


@pytest.fixture(scope="module")
def seaweed(tmp_path_factory):
    program = shutil.which("weed") or shutil.which("weed", path=Path(sys.executable).parent)
    if not program:
        pytest.skip("needs SeaweedFS")
    server = Seaweed(program, tmp_path_factory.mktemp("seaweed"))
    try:
        server.put("public")
        server.put("private")
        yield server
    finally:
        server.stop()


def test_class_folders_on_a_real_server(seaweed, web):
    def relay_with_short_pages(handler):
        target = handler.path + "&max-keys=2" * ("?" in handler.path)
        with closing(HTTPConnection(seaweed.host, timeout=60)) as connection:
            connection.request("GET", target)
            response = connection.getresponse()
            handler.reply(response.status, response.read())

    keys = [f"my set/{folder}/{name}" for folder in ("a", "b%", "c+ é") for name in ODD_NAMES]
    for key in [*keys, "my set/a/._x.jpg", "my set 2/z/z.jpg"]:
        seaweed.put(f"public/{key}", key.encode())
    expected = [(key.encode(), number // 5) for number, key in enumerate(keys)]
    web.answer = relay_with_short_pages
    for endpoint in (f"http://{seaweed.host}", web.url):
        got = read(16, file_root="s3://public/my set", s3_endpoint=endpoint, **KEYS)
        assert got == expected + expected[:1]
    later_pages = [request for request in web.requests if "continuation" in request["path"]]
    assert len(later_pages) >= 7
    assert_signed(later_pages[0], ACCESS_KEY, SECRET_KEY, "us-east-1")


def test_objects_and_refusals_on_a_real_server(seaweed):
    endpoint = {"s3_endpoint": f"http://{seaweed.host}"}
    for path, body in {"private/large": LARGE, "private/empty": b"", "public/a": b"a"}.items():
        seaweed.put(path, body)
        assert fetcher(**endpoint, **KEYS)(f"s3://{path}") == body
    assert fetcher(**endpoint)("s3://public/a") == b"a"
    for keys, path, cause in (
        (KEYS, "private/gone", "NoSuchKey"),
        ({}, "private/large", "AccessDenied.*no credentials"),
        (KEYS | {"s3_secret_key": "hidden"}, "private/large", "SignatureDoesNotMatch"),
    ):
        with pytest.raises(feedline.DataError, match=f"(?s){cause}.*s3://{path}") as caught:
            fetcher(**endpoint, **keys)(f"s3://{path}")
        assert "hidden" not in str(caught.value)


@pytest.fixture(scope="module")
def shards(seaweed):
    """The samples of two tars, which are also there compressed, cut short and indexed."""
    rows = [(LARGE[i : i + 9000 * i + 1], b"%d" % i) for i in range(24)]
    for part in range(2):
        data = tar_bytes(
            (f"{row[1].decode()}.{ext}", body)
            for row in rows[12 * part : 12 * part + 12]
            for ext, body in zip(("bin", "cls"), row, strict=True)
        )
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            words = [f"{m.name[-3:]} {m.offset_data} {m.size} {m.name}" for m in tar]
        index = "v1.2 12\n" + "".join(f"{words[i]} {words[i + 1]}\n" for i in range(0, 24, 2))
        forms = {"tar": data, "tgz": gzip.compress(data, 1), "idx": index.encode()}
        for suffix, body in (forms | {"cut": data[:-50_000]}).items():
            seaweed.put(f"private/my tars/a+{part}.{suffix}", body)
    return rows


def tars_on(seaweed, suffix, is_indexed=False):
    stem = "s3://private/my tars/a+{0..1}"
    given = {"paths": f"{stem}.{suffix}", "ext": ["bin", "cls"]}
    given |= {"index_paths": f"{stem}.idx"} if is_indexed else {}
    return given | KEYS | {"s3_endpoint": f"http://{seaweed.host}"}


@pytest.mark.parametrize(("suffix", "is_indexed"), [("tar", True), ("tar", False), ("tgz", False)])
def test_tars_on_a_real_server_are_read_shuffled_and_resumed(seaweed, shards, suffix, is_indexed):
    def loader(seed):
        pipe = pipeline(lambda: tuple(fn.readers.webdataset(**given, **shuffle)), 4, seed=seed)
        return feedline.Loader(pipe, "numpy")

    def rows_of(batch):
        return [(bytes(data), bytes(label)) for data, label in zip(*batch, strict=True)]

    given = tars_on(seaweed, suffix, is_indexed)
    shuffle = {"random_shuffle": True, "shuffle_window": 5}
    assert read_epoch(fn.readers.webdataset, **given) == (shards, [])
    original = loader(seed=1)
    steps = [(rows_of(batch), original.state_dict()) for batch in original]
    seen = [row for rows, _ in steps for row in rows]
    assert seen != shards and sorted(seen) == sorted(shards)
    resumed = loader(seed=None)
    resumed.load_state_dict(steps[3][1])
    assert [rows_of(batch) for batch in resumed] == [rows for rows, _ in steps[4:]]


def test_cut_and_missing_tars_on_a_real_server(seaweed, shards):
    rows, skipped = read_epoch(fn.readers.webdataset, "skip", **tars_on(seaweed, "cut"))
    assert rows == shards[:11] + shards[12:23]
    assert [lost.source.partition(" at offset ")[0] for lost in skipped] == [
        f"s3://private/my tars/a+{part}.cut" for part in range(2)
    ]
    with pytest.raises(feedline.DataError, match=r"0\.cut.*the file ends after"):
        read_epoch(fn.readers.webdataset, **tars_on(seaweed, "cut", is_indexed=True))
    with pytest.raises(feedline.DataError, match=r"(?s)0\.gone.*NoSuchKey"):
        read_epoch(fn.readers.webdataset, **tars_on(seaweed, "gone"))


def test_resuming_with_other_signatures_and_settings(web):
    def make(signature, first="a", checkpoint=None, **arguments):
        files = [f"{web.url}/{name}?sig={signature}" for name in (first, "b", "c")]
        return pipeline(
            lambda: fn.readers.file(files=files, **arguments)[0], 1, checkpoint=checkpoint
        )

    web.files = {f"/{name}": name.encode() for name in "abc"}
    (pipe := make("x/1")).run()
    assert values(make("y/2", "a", pipe.checkpoint(), request_retries=9).run()[0]) == [ord("b")]
    with pytest.raises(feedline.ArgumentError, match="another data set"):
        make("x/1", "z", pipe.checkpoint())


def test_images_are_measured_by_their_start(web):
    web.files = {"/a": encode(picture(20, 40)).tobytes() + LARGE}
    pipeline(lambda: fn.readers.file(files=[web.url + "/a"], bucket_shapes=[(1, 2)]))
    assert [request["range"] for request in web.requests] == ["bytes=0-65535"]


def test_many_threads_share_the_connections(web):
    web.files = {f"/{number}": LARGE[number : 900 * number] for number in range(64)}
    web.answer = lambda handler: web.ended.wait(0.005) or handler.serve()
    files = [web.url + name for name in web.files]
    pipe = pipeline(lambda: fn.readers.file(files=files)[0], 64, num_threads=8)
    for _ in range(3):
        assert [bytes(x) for x in samples(pipe.run()[0])] == list(web.files.values())
