"""``nonliteral corpus``: what it writes, what it redoes, and what it refuses."""

import gzip
import hashlib
import json
import multiprocessing
import os
import shutil
import signal
from pathlib import Path

import pytest

from nonliteral import extras
from nonliteral.corpus import processes, tagging

HERE = Path(__file__).parent
MODEL = ("--model", str(HERE / "fusion_format_1/encoder"))
COMMAND = ("corpus", *MODEL, "--shard-words", "20", "-o", "out")
LONG = " ".join(f"Joke number {number} broke the ice." for number in range(20))
TEXTS = {
    "a.txt": "Her joke broke the ice.",
    "b.txt": "“Prices soared,” she said.\r\nHopes\u2028faded. 🧊",
    "c.txt": "",
    "d.txt": LONG,
    "e.csv": "id,party,text\n1,Red,Birds soared over the ice.\n2,Blue,\n3,Red,The hammer broke.\n",
    "f.srt": "1\n00:00:01,000 --> 00:00:02,500\nWe spilled the beans.\n",
}


@pytest.fixture(autouse=True)
def texts(run):
    Path("texts").mkdir()
    for name, text in TEXTS.items():
        Path("texts", name).write_bytes(text.encode())
    Path("texts/g.txt.gz").write_bytes(gzip.compress(b"Hopes faded again."))


@pytest.fixture
def corpus(run):
    """Run the command, check its exit status, and return its messages."""

    def invoke(*arguments, status=0):
        result = run(*COMMAND, *arguments)
        assert (result.exit_code, result.stdout) == (status, ""), result.stderr
        return result.stderr

    return invoke


def _near(number):
    return pytest.approx(float(number), abs=0.001)


def records():
    """Return the folder's records, whose scores equal any that are within the documented 0.001."""
    lines = b"".join(path.read_bytes() for path in sorted(Path("out").glob("*.jsonl")))
    return [json.loads(line, parse_float=_near) for line in lines.splitlines()]


def manifest():
    return json.loads(Path("out/manifest.json").read_bytes())


def files():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def digest(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_shards_in_order_are_what_tag_writes(corpus, tag, monkeypatch, jobs):
    monkeypatch.setattr(processes, "core_count", lambda: 2)
    Path("mine.txt").write_text("joke number\ta gloss")
    options = ("texts", "--idioms", "mine.txt", "--threshold", "0.4")
    corpus(*options, "--jobs", jobs)
    assert records() == tag(*options, *MODEL)
    # 120 words, in shards that close at the first sentence to reach 20.
    holding = [p for p in Path("out").glob("*.jsonl") if b'"texts/d.txt"' in p.read_bytes()]
    assert len(holding) == 5


def test_the_manifest_has_the_options_and_every_checksum(corpus):
    corpus("texts", "--threshold", "0.4")
    found = manifest()
    assert (found["format_version"], found["complete"], found["failed"]) == (2, True, {})
    assert {"tokens.metaphor", "idioms.gloss", "note.start_time"} <= set(found["layers"])
    assert (found["settings"]["model"], found["settings"]["threshold"]) == (MODEL[1], 0.4)
    assert {source: each["sha256"] for source, each in found["inputs"].items()} == {
        str(path): digest(path) for path in Path("texts").iterdir()
    }
    assert {shard["name"]: shard["sha256"] for shard in found["shards"]} == {
        path.name: digest(path) for path in Path("out").glob("*.jsonl")
    }


def test_progress_gives_the_speed_and_the_time_left(corpus):
    first, *_, last = corpus("texts/d.txt").splitlines()
    assert first.startswith("Tagging 20%: 24 words, ")
    assert "words/s, " in first
    assert first.endswith(" left")
    assert last.endswith("out holds 120 words in 5 shards.")


def test_a_large_file_is_tagged_before_it_is_read_to_its_end(corpus, monkeypatch):
    Path("large.txt").write_bytes(f"{LONG}\n\n".encode() * 20_000)  # 12 MB
    with open("large.txt", "ab") as file:
        file.write(b"\0" * 1000)  # Whoever read this far would refuse the file.

    def stop(*_):
        raise SystemExit(130)

    monkeypatch.setattr(tagging.Tagger, "__call__", stop)
    corpus("large.txt", status=130)
    assert (manifest()["failed"], manifest()["complete"]) == ({}, False)


def test_a_finished_folder_is_left_as_it_is(corpus):
    corpus("texts")
    before = files()
    assert "Tagged no new words" in corpus("texts")
    assert files() == before


def test_only_changed_and_new_inputs_are_tagged_again(corpus, tag):
    corpus("texts")
    status = os.stat("texts/a.txt")
    Path("texts/a.txt").write_text("His joke broke the ice.")
    os.utime("texts/a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    Path("texts/b2.txt").write_text("Birds sang.")
    Path("texts/f.srt").unlink()
    messages = corpus("texts")
    assert "Tagged 7 words" in messages
    assert "f.srt: no longer among the inputs" in messages
    assert records() == tag("texts", *MODEL)


def test_a_shard_that_is_gone_or_cut_short_is_made_again(corpus):
    corpus("texts")
    before = files()
    Path("out/part-000003.jsonl").unlink()
    os.truncate("out/part-000001.jsonl", 10)
    corpus("texts")
    assert files() == before


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--model", str(HERE / "fusion_format_1")), "the model"),
        (("--threshold", "0.7"), "--threshold 0.4, not 0.7"),
        (("--pretokenized",), "no --pretokenized"),
        (("--encoding", "utf-8"), "no --encoding"),
        (("--text-column", "party"), "no --text-column"),
        (("--idioms", "texts/a.txt"), "no --idioms"),
    ],
)
def test_another_model_or_option_is_refused_with_the_reason(corpus, options, reason):
    corpus("texts/b.txt", "--threshold", "0.4")
    before = files()
    message = corpus("texts/b.txt", "--threshold", "0.4", *options, status=2)
    assert f"out was tagged with {reason}" in message
    assert files() == before


def test_a_model_that_has_moved_is_the_same_model(corpus):
    corpus("texts/a.txt")
    shutil.copytree(MODEL[1], "moved")
    assert "Tagged no new words" in corpus("texts/a.txt", "--model", "moved")


def test_a_slip_in_the_inputs_deletes_nothing(corpus):
    corpus("texts")
    before = files()
    Path("texts").rename("unmounted")
    assert "out holds records from it" in corpus("texts", status=2)
    assert "holds the records of other inputs" in corpus("unmounted", status=2)
    assert files() == before


def test_bad_files_are_listed_and_the_rest_is_tagged(corpus, tag):
    expected = tag("texts", *MODEL)
    Path("texts/b.docx").write_bytes(b"PK\x03\x04 and no more")
    for _ in range(2):
        messages = corpus("texts", "gone.txt", status=1)
        failed = manifest()["failed"]
        assert failed.keys() == {os.path.join("texts", "b.docx"), "gone.txt"}
        assert "does not exist" in failed["gone.txt"]
        assert all(cause in messages for cause in failed.values())
        assert records() == expected
    Path("texts/b.docx").unlink()
    Path("gone.txt").write_text("Here now.")
    assert "Tagged 2 words" in corpus("texts", "gone.txt")


def test_a_file_that_fails_late_leaves_none_of_its_records(corpus, tag, run, monkeypatch):
    unlink = os.unlink

    def keep_journal(path, **options):  # As when a run is killed at its very last step.
        if Path(path).name != ".journal":
            unlink(path, **options)

    monkeypatch.setattr(os, "unlink", keep_journal)
    row = json.dumps({"text": "Prices soared again and again.", "notes": "x" * 20_000})
    Path("late.jsonl").write_text(f"{row}\n" * 400 + "{broken\n")
    messages = corpus("late.jsonl", "texts/a.txt", "--shard-words", "100000", status=1)
    assert messages.index("Tagging") < messages.index("late.jsonl, line 401")
    assert records() == tag("texts/a.txt", *MODEL)
    assert run("report", "out", "-o", "report.html").exit_code == 0


def test_an_output_that_is_an_input_or_holds_other_files_is_refused(corpus):
    assert "is within the output" in corpus("texts", "-o", "texts", status=2)
    assert "is within the output" in corpus("texts/a.txt", "-o", ".", status=2)
    assert "is a file" in corpus("texts/a.txt", "-o", "texts/b.txt", status=2)
    Path("other.txt").write_text("Hopes faded.")
    assert "is not empty" in corpus("other.txt", "-o", "texts", status=2)
    assert sorted(os.listdir("texts")) == [*TEXTS, "g.txt.gz"]


def test_an_output_inside_an_input_folder_is_not_read(corpus):
    corpus(".")
    assert "Tagged no new words" in corpus(".")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("-",), "can be read only once"),
        (("texts", "--jobs", "2", "--ray"), "one or the other"),
        (("texts", "--encoding", "klingon"), "klingon"),
        (("texts", "--ray-workers", "2"), "goes with --ray"),
        (("texts", "--ray"), 'pip install ".[ray]"'),
        (("texts", "--format", "parquet"), 'pip install ".[parquet]"'),
    ],
)
def test_wrong_usage_makes_no_folder(corpus, monkeypatch, arguments, message):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert message in corpus(*arguments, status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize(("cores", "jobs", "pool"), [(6, 2, (2, "3")), (1, 64, (1, "1"))])
def test_jobs_share_the_cores_and_a_dead_worker_ends_the_run(
    corpus, tag, monkeypatch, cores, jobs, pool
):
    started = []

    class KillingPool(processes.ProcessPoolExecutor):
        def __init__(self, workers, **options):
            super().__init__(workers, **options)
            started.append((workers, options["env"]["NONLITERAL_THREADS"]))

        def submit(self, *arguments):
            future = super().submit(*arguments)
            for worker in multiprocessing.active_children()[:1]:
                os.kill(worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            return future

    monkeypatch.setattr(processes, "core_count", lambda: cores)
    monkeypatch.setattr(processes, "ProcessPoolExecutor", KillingPool)
    messages = corpus("texts", "--jobs", str(jobs), status=1)
    assert ("using --jobs 1" in messages) == (jobs > cores)
    assert "A worker ended" in messages
    assert (started, multiprocessing.active_children()) == ([pool], [])
    corpus("texts")
    assert records() == tag("texts", *MODEL)


def test_a_model_that_a_worker_cannot_load_is_wrong_usage(corpus, monkeypatch):
    monkeypatch.setattr(processes, "core_count", lambda: 2)
    shutil.copytree(MODEL[1], "cut")
    os.truncate("cut/model.safetensors", 100)
    assert "model.safetensors" in corpus("texts", "--model", "cut", "--jobs", "2", status=2)


def test_a_folder_with_layers_of_a_later_release_is_refused(corpus):
    corpus("texts")
    Path("out/manifest.json").write_text(json.dumps(manifest() | {"layers": ["tokens.rhyme"]}))
    before = files()
    assert "such as tokens.rhyme. Upgrade nonliteral" in corpus("texts", status=2)
    assert files() == before


@pytest.fixture
def stored(texts):
    shutil.rmtree("texts")
    shutil.copytree(HERE / "corpus_format_1/texts", "texts")
    shutil.copytree(HERE / "corpus_format_1/tagged", "out")


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_folder_is_summarised_and_resumed(corpus, run, version):
    if version == 2:  # Only the manifest differs.
        shutil.copy(HERE / "corpus_format_2.json", "out/manifest.json")
    assert run("report", "out", "-o", "report.html").exit_code == 0
    assert "We were walking " in Path("report.html").read_text(encoding="utf-8")
    before = [record["text"] for record in records()]
    Path("out/part-000004.jsonl").unlink()
    assert "Tagged 6 words" in corpus("texts")
    assert [record["text"] for record in records()] == before


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version": 1', '"format_version": 3', "format 3, and this release reads up to"),
        ('"inputs"', "", "manifest.json is damaged"),
        ("part-000001.jsonl", "../texts/a.txt", "manifest.json is damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(corpus, run, old, new, message):
    path = Path("out/manifest.json")
    path.write_text(path.read_text().replace(old, new))
    before = files()
    assert message in corpus("texts", status=2)
    assert message in run("report", "out", "-o", "report.html").stderr
    assert files() == before | {".lock": b""}
