"""Every download here is from a server on loopback. The real hosts are never reached."""

import hashlib
import io
import os
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from figcorpus import InputError, datasets
from figcorpus.datasets.sources import sources
from nonliteral.datasets.fetching import download

MOHX = "metaphor/mohx/MOH-X_formatted_svo_cleaned.csv"
GLOVE = "vectors/glove.840B.300d.zip"
OPTIONS, WEIGHTS = "vectors/elmo_options.json", "vectors/elmo_weights.hdf5"
SAMPLES = {
    GLOVE: "glove/glove.840B.300d.zip",
    OPTIONS: "elmo/options.json",
    WEIGHTS: "elmo/lm_weights.hdf5",
}


def reply(body=None, *, status=200, cut=None, **headers):
    """Describe one answer. Without a body, it is the right file."""
    return SimpleNamespace(body=body, status=status, cut=cut, headers=headers)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path[1:])
        self.server.asked.append((path, self.headers["Range"]))
        waiting = self.server.replies.get(path)
        answer = waiting.pop(0) if waiting else reply()
        body = (self.server.root / SAMPLES.get(path, path)).read_bytes()
        body = answer.body(body) if callable(answer.body) else answer.body or body
        if is_part := self.headers["If-Range"] == answer.headers.get("ETag", ""):
            body = body[int(self.headers["Range"][6:-1]) :]
        self.send_response(206 if is_part else answer.status)
        for name, value in {"Content-Length": len(body), **answer.headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body[: answer.cut])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(corpora, folder, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as started:
        started.root, started.replies, started.asked, started.waits = corpora, {}, [], []
        monkeypatch.setenv("NONLITERAL_MIRROR", f"http://127.0.0.1:{started.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "time", SimpleNamespace(sleep=started.waits.append))
        threading.Thread(target=started.serve_forever, args=[0.01]).start()
        yield started
        started.shutdown()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def zipped(text, name="glove.840B.300d.txt"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, text)
    return packed.getvalue()


def test_the_command_that_a_loader_names_makes_it_work(run, server):
    with pytest.raises(InputError, match="`nonliteral data get mohx`"):
        datasets.load_mohx()
    result = run("data", "get", "mohx")
    assert result.exit_code == 0
    assert "WordNet's licence" in result.stderr
    assert len(datasets.load_mohx()) == 647
    assert "already in" in run("data", "get", "mohx").stdout
    assert len(server.asked) == 1


def test_an_address_names_the_repository_the_commit_and_the_quoted_path():
    [speech] = [file for file in sources()["documents"].files if "kennedy" in file.path]
    assert speech.address == (
        "https://raw.githubusercontent.com/melaniewalsh/inaugural-addresses/"
        "6f2beb56a7c0a669aae6b7a057435bb412e6c819/data/John%20F.%20Kennedy%201961.txt"
    )


def test_the_corpora_pass(run, corpora, monkeypatch):
    monkeypatch.setenv("NONLITERAL_DATA", str(corpora))
    result = run("data", "verify", "all")
    assert result.exit_code == 0
    assert "magpie: 1,736 of 1,736 files good" in result.stdout


@pytest.mark.parametrize(
    ("name", "path", "answer", "message"),
    [
        ("mohx", MOHX, reply(cut=100), "the reply was cut short"),
        ("mohx", MOHX, reply(lambda right: right[:100]), "it has 100 of"),
        ("mohx", MOHX, reply(bytes.swapcase), "its SHA-256 differs"),
        ("mohx", MOHX, reply(b"<!DOCTYPE html><p>Sign in"), "is a web page"),
        ("mohx", MOHX, reply(status=503), "answered 503"),
        ("mohx", MOHX, reply(status=302, Location="http://["), "not a web address"),
        ("mohx", MOHX, reply(Content_Encoding="gzip"), "could not be unpacked"),
        ("glove", GLOVE, reply(b"<html>Moved"), "is a web page"),
        ("glove", GLOVE, reply(lambda right: right[:-50]), "not a whole zip"),
        ("glove", GLOVE, reply(lambda right: right[:9000] + b"?" + right[9001:]), "zip|numbers"),
        ("glove", GLOVE, reply(zipped("a 1", "other.txt")), "not GloVe's archive"),
        ("glove", GLOVE, reply(zipped("a" + " 0.1" * 50)), "a word and 300 numbers"),
        ("glove", GLOVE, reply(zipped("a" + " 0.1" * 300 + "\nb 0.1")), "in line 2"),
        ("elmo", OPTIONS, reply(b'{"error": 1}'), "does not hold ELMo's options"),
        ("elmo", WEIGHTS, reply(lambda right: right[:-1]), "450,895 of 450,896 bytes"),
        ("elmo", WEIGHTS, reply(lambda right: right.replace(b"RNN_1", b"other")), "not hold ELMo"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_explained_retried_and_never_kept(
    run, server, folder, name, path, answer, message
):
    server.replies[path] = [answer] * 3
    result = run("data", "get", name, "--retries", "1")
    assert result.exit_code == 1
    assert any(each in result.stderr for each in message.split("|")), result.stderr
    assert f"`nonliteral data get {name}`" in result.stderr
    left = {each.name for each in folder.rglob("*")}
    assert left <= {"vectors", "elmo_options.json", "elmo_weights.hdf5"} - {os.path.basename(path)}
    assert run("data", "get", name).exit_code == 0  # One more bad reply, and then a good one.
    assert (folder / path).read_bytes() == (server.root / SAMPLES.get(path, path)).read_bytes()


@pytest.mark.parametrize(("versions", "ranges"), [("aaa", [1, 2]), ("abb", [1, 1])])
def test_a_broken_download_goes_on_unless_the_file_has_changed(run, server, versions, ranges):
    cuts = (70_000, 70_000, None)
    server.replies[WEIGHTS] = [reply(cut=c, ETag=v) for c, v in zip(cuts, versions, strict=True)]
    assert run("data", "get", "elmo").exit_code == 0
    starts = [int(asked[6:-1]) for _, asked in server.asked if asked]
    assert [round(start / 70_000) for start in starts] == ranges


def test_a_range_that_is_refused_is_not_asked_for_again(run, server):
    server.replies[WEIGHTS] = [reply(cut=70_000, ETag="a"), reply(status=416)]
    assert run("data", "get", "elmo").exit_code == 0
    assert [bool(asked) for path, asked in server.asked if path == WEIGHTS] == [False, True, False]


def test_a_full_disk_is_not_blamed_on_the_server(run, server, folder, fill_disk):
    fill_disk()
    result = run("data", "get", "mohx")
    assert (result.exit_code, "No space left" in result.stderr, len(server.asked)) == (1, True, 1)
    assert list(folder.iterdir()) == []


def test_a_busy_server_is_waited_for_and_a_missing_file_is_not(run, server):
    server.replies[MOHX] = [reply(status=429, Retry_After="7"), reply(status=404)]
    result = run("data", "get", "mohx", "epie")
    assert (result.exit_code, server.waits) == (1, [7])
    assert "answered 404" in result.stderr
    assert "epie: fetched" in result.stdout


def test_a_stopped_set_is_noticed_and_a_dead_server_is_given_up(run, server):
    paths = [file.path for file in sources()["magpie"].files]
    server.replies = {path: [reply(status=404)] for path in paths[2:]}
    assert run("data", "get", "magpie").exit_code == 1
    assert len(server.asked) == 5
    assert "incomplete" in run("data", "list").stdout
    with pytest.warns(UserWarning, match="lacks 1,726 of its 1,727 files.*data get magpie"):
        datasets.load_magpie("all")


def test_a_damaged_file_is_found_and_stays_until_a_good_one_has_come(run, server, folder):
    assert run("data", "verify").exit_code == 1
    run("data", "get", "mohx")
    assert run("data", "verify").exit_code == 0
    (folder / MOHX).write_text("mine")
    result = run("data", "verify")
    assert (result.exit_code, "cleaned.csv is cut short" in result.stdout) == (1, True)
    server.replies[MOHX] = [reply(cut=9)]
    assert run("data", "get", "mohx", "--retries", "0").exit_code == 1
    assert (folder / MOHX).read_text() == "mine"
    run("data", "get", "mohx")
    assert hashlib.sha256((folder / MOHX).read_bytes()).hexdigest().startswith("3a3877538b60")


def test_the_draft_of_a_killed_run_is_removed_but_not_that_of_a_living_one(run, folder):
    (folder / "vectors").mkdir(parents=True)
    old, new = (folder / f"vectors/.glove.{digit * 8}.tmp" for digit in "01")
    old.touch(), new.touch()
    os.utime(old, (0, 0))
    assert f"--glove {folder / GLOVE}" in run("data", "get", "glove").stdout
    assert (old.exists(), new.exists()) == (False, True)
    os.utime(new, (0, 0))
    assert "already in" in run("data", "get", "glove").stdout
    assert not new.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["vau"], "Choose from vua, vua20"), (["vua", "--mirror", "data"], "http://")],
)
def test_wrong_usage(run, server, arguments, message):
    result = run("data", "get", *arguments)
    assert (result.exit_code, message in result.stderr, server.asked) == (2, True, [])
