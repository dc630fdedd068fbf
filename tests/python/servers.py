"""Servers on the loopback interface: a web server that misbehaves to order, and a real S3."""

import contextlib
import hashlib
import hmac
import http.client
import http.server
import json
import re
import socket
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import quote, unquote

ACCESS_KEY, SECRET_KEY = "tester", "s3cr3t/K+y"


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(OSError):  # The client may hang up at any time.
            super().handle()

    def do_GET(self):
        self.server.requests.append(self.snapshot())
        (self.server.script.pop(0) if self.server.script else self.server.answer)(self)

    def snapshot(self):
        return {"path": self.path, "port": self.client_address[1]} | {
            name.lower(): value for name, value in self.headers.items()
        }

    def reply(self, status, body=b"", headers=None, cut=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:cut])
        self.close_connection = cut is not None

    def serve(self, ranges=True, most=None, cut=None):
        body = self.server.files.get(unquote(self.path.partition("?")[0]))
        if body is None:
            return self.reply(404)
        headers = {"ETag": f'"{hash(body)}"'}
        if not ranges:
            return self.reply(200, body, headers, cut)
        first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
        if not (part := body[first : last + 1][:most]):
            return self.reply(416)
        headers["Content-Range"] = f"bytes {first}-{first + len(part) - 1}/{len(body)}"
        return self.reply(206, part, headers, cut)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def web_server(tls=None):
    """Serves `files`. The functions in `script` answer a request each, and `answer` the rest."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket.listen(256)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    server.files, server.script, server.requests, server.answer = {}, [], [], Handler.serve
    server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
    server.ended = threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.ended.set()
        server.shutdown()
        server.server_close()


def signature(method, target, headers, secret, region):
    """AWS's Signature Version 4, over all of `headers`."""
    stamp = headers["x-amz-date"]
    scope = f"{stamp[:8]}/{region}/s3/aws4_request"
    path, _, query = target.partition("?")
    names = ";".join(sorted(headers))
    lines = "".join(f"{name}:{headers[name]}\n" for name in sorted(headers))
    request = "\n".join([method, path, query, lines, names, headers["x-amz-content-sha256"]])
    text = f"AWS4-HMAC-SHA256\n{stamp}\n{scope}\n{hashlib.sha256(request.encode()).hexdigest()}"
    key = f"AWS4{secret}".encode()
    for part in [*scope.split("/"), text]:
        key = hmac.digest(key, part.encode(), "sha256")
    return f"{scope}, SignedHeaders={names}, Signature={key.hex()}"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [held.getsockname()[1] for held in sockets]


class Seaweed:
    """SeaweedFS, with telemetry off. The bucket "public" needs no credentials."""

    def __init__(self, program, folder):
        keys = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
        identities = [
            {"name": "tester", "credentials": keys, "actions": ["Admin", "Read", "List", "Write"]},
            {"name": "anonymous", "actions": ["Read:public", "List:public"]},
        ]
        (folder / "s3.json").write_text(json.dumps({"identities": identities}))
        parts = ["s3", "master", "volume", "filer"]
        names = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
        ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.host = f"127.0.0.1:{ports['s3.port']}"
        self._sockets = [
            Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock") for part in parts
        ]
        options = ports | {
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "s3.ip.bind": "127.0.0.1",
            "metricsIp": "127.0.0.1",
            "master.telemetry": "false",
            "master.peers": "none",
            "master.volumeSizeLimitMB": 64,
            "volume.max": 32,
            "volume.minFreeSpace": 0,
            "s3.port.iceberg": 0,
            "s3.config": "s3.json",
            "s3.localSocket": "s3.sock",
            "filer.localSocket": "filer.sock",
            "dir": ".",
        }
        command = [program, "server", "-s3", *(f"-{k}={v}" for k, v in options.items())]
        with open(folder / "log", "wb") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env={"HOME": str(folder)}, stdout=log, stderr=log
            )

    def put(self, path, body=b""):
        """Makes a bucket or an object. The server refuses some while it starts."""
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                return self._try_put(path, body)
            time.sleep(0.1)
        raise RuntimeError(f"SeaweedFS did not take {path}")

    def _try_put(self, path, body):
        target = "/" + quote(path)
        headers = {
            "host": self.host,
            "x-amz-content-sha256": hashlib.sha256(body).hexdigest(),
            "x-amz-date": time.strftime("%Y%m%dT%H%M%SZ", time.gmtime()),
        }
        signed = signature("PUT", target, headers, SECRET_KEY, "us-east-1")
        headers["authorization"] = f"AWS4-HMAC-SHA256 Credential={ACCESS_KEY}/{signed}"
        with contextlib.closing(http.client.HTTPConnection(self.host, timeout=60)) as connection:
            connection.request("PUT", target, body, headers)
            if (response := connection.getresponse()).status != 200:
                raise OSError(response.read())

    def stop(self):
        self.process.kill()
        self.process.wait()
        for path in self._sockets:
            path.unlink(missing_ok=True)
