"""The download, against a server on localhost, with a small made-up table in the place of the digits."""

import errno
import gzip
import io
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from core.base.errors import InputError
from core.data import usps
from core.data.load import load
from core.data.source import DataSource
from core.process.progress import watched_by

TABLE = np.c_[np.arange(100) % 10, np.random.default_rng(0).uniform(-1, 1, (100, 256)).round(3)]
REAL_CHECKSUMS = usps.CHECKSUMS


def packed(table, format="%.3f"):
    file = io.BytesIO()
    np.savetxt(file, table, format)
    return gzip.compress(file.getvalue())


GOOD = packed(TABLE)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, body, length = self.server.at_first.pop(0) if self.server.at_first else self.server.reply
        self.send_response(status)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.reply, server.cache = [], (200, GOOD, None), tmp_path / "cache"
        server.at_first = []
        monkeypatch.setattr(usps, "_PAUSES_SECONDS", (0, 0))
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("BOOSTGUI_DATA", raising=False)
        monkeypatch.setattr(usps, "ADDRESS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(usps, "CHECKSUMS", dict.fromkeys(REAL_CHECKSUMS, usps.checksum(TABLE)))
        monkeypatch.setattr(usps, "cache_folder", lambda: server.cache)
        yield server
        server.shutdown()
        thread.join()


def test_downloads_once_with_progress(server):
    shares = []
    assert not usps.is_downloaded()
    with watched_by(lambda doing, share: shares.append(share)):
        data = load(DataSource("usps"))
    np.testing.assert_array_equal(data.test.X, TABLE[:, 1:])
    assert any(share and share < 1 for share in shares)
    assert usps.is_downloaded()
    load(DataSource("usps"))
    assert server.asked == ["/zip.train.gz", "/zip.test.gz"]


def test_progress_counts_the_bytes_that_have_come(server):
    shares = []
    with watched_by(lambda doing, share: doing == "Downloading zip.test.gz" and shares.append(share)):
        load(DataSource("usps"))
    assert shares == [None, *(done / len(GOOD) for done in range(1 << 15, len(GOOD), 1 << 15)), 1]


def test_a_passing_fault_is_tried_again(server):
    server.at_first = [(503, b"", None), (200, GOOD[:9000], len(GOOD))]
    np.testing.assert_array_equal(load(DataSource("usps")).test.X, TABLE[:, 1:])
    assert server.asked == ["/zip.train.gz"] * 3 + ["/zip.test.gz"]


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (503, 3)])
def test_only_a_passing_fault_and_not_for_ever(server, status, tries):
    server.reply = (status, b"", None)
    with pytest.raises(InputError, match=f"status {status}"):
        load(DataSource("usps"))
    assert len(server.asked) == tries


@pytest.mark.parametrize("cause", ["no network", "proxy", "in time", "certificate"])
def test_a_failure_names_its_cause(server, monkeypatch, cause):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{dead.getsockname()[1]}/"
        if cause == "in time":
            dead.listen()
            monkeypatch.setattr(usps, "_TIMEOUT_SECONDS", 0.02)
        if cause == "proxy":
            monkeypatch.setenv("no_proxy", "")
            monkeypatch.delenv("NO_PROXY", raising=False)
            monkeypatch.setenv("http_proxy", address)
        elif cause == "certificate":  # of which this server has none
            monkeypatch.setattr(
                Handler, "handle", lambda self: self.wfile.write(self.request.recv(9999).hex().encode())
            )
            monkeypatch.setattr(usps, "ADDRESS", usps.ADDRESS.replace("http", "https"))
        else:
            monkeypatch.setattr(usps, "ADDRESS", address)
        with pytest.raises(InputError, match=f"failed: [^.]*{cause}"):
            load(DataSource("usps"))


def test_the_values_are_verified_not_the_bytes(server):
    server.reply = (200, packed(TABLE, "%.4f"), None)
    assert load(DataSource("usps")).image_shape == (16, 16)


@pytest.mark.parametrize(
    "reply",
    [
        (404, b"", None),
        (200, GOOD[:9000], len(GOOD)),
        (200, GOOD[:9000], None),
        (200, b"<p>Log in", None),
        (200, packed(-TABLE), None),
    ],
    ids=["absent", "cut off", "short", "a portal's page", "other values"],
)
def test_a_broken_download_leaves_nothing_and_says_what_to_put_where(server, reply):
    server.reply = reply
    with pytest.raises(InputError, match=r"zip.train.gz and zip.test.gz .*cache.*BOOSTGUI_DATA"):
        load(DataSource("usps"))
    assert list(server.cache.iterdir()) == []


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_a_stop_in_mid_download_leaves_nothing(server, fault, raised):
    def fail(doing, share):
        if doing.startswith("Downloading") and share:
            assert len(list(server.cache.iterdir())) == 1
            raise fault

    with pytest.raises(raised), watched_by(fail):
        load(DataSource("usps"))
    assert list(server.cache.iterdir()) == []


def test_a_damaged_cache_is_fetched_again(server):
    load(DataSource("usps"))
    (server.cache / "zip.test.gz").write_bytes(GOOD[:100])
    load(DataSource("usps"))
    assert server.asked[2:] == ["/zip.test.gz"]


def test_the_named_folder_comes_first_and_is_verified(server, monkeypatch, tmp_path):
    monkeypatch.setenv("BOOSTGUI_DATA", str(tmp_path))
    (tmp_path / "zip.train.gz").write_bytes(GOOD)
    (tmp_path / "zip.test").write_bytes(gzip.decompress(GOOD))
    load(DataSource("usps"))
    (tmp_path / "zip.train.gz").write_bytes(packed(-TABLE))
    with pytest.raises(InputError, match="does not hold the values"):
        load(DataSource("usps"))
    assert server.asked == []


def test_the_real_digits(server, shared, monkeypatch, run_json):
    monkeypatch.setattr(usps, "CHECKSUMS", REAL_CHECKSUMS)
    monkeypatch.setenv("BOOSTGUI_DATA", str(shared))
    data = run_json("usps", "--rounds", 1)["data"]
    assert (data["rows"], data["test_rows"], data["classes"]) == (1220, 330, ["5", "6"])
    data = run_json("usps", "--rounds", 1, "--positive", "1,7", "--negative", "4")["data"]
    assert (data["rows"], data["classes"]) == (1005 + 645 + 652, ["4", "1,7"])
