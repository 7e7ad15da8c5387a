import gzip
import io
import json
import os
import subprocess
import sys
import threading
import unicodedata
from itertools import count, islice
from pathlib import Path

import pytest

from figcorpus import InputError
from figcorpus.documents import SentenceNote
from figcorpus.readers.files import ReadingOptions
from nonliteral.api import FORMATS
from nonliteral.cli.destination import checked_output
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.record import Record
from nonliteral.sources.bursts import in_bursts
from nonliteral.sources.files import list_files
from nonliteral.sources.inputs import Inputs
from nonliteral.sources.reading import Source

JOKE = "Her joke broke the ice."
COMMAND = [sys.executable, "-m", "nonliteral", "tag", "--format", "jsonl"]


def test_each_result_comes_while_the_pipe_is_open_and_a_closed_one_ends_the_run():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], bufsize=0, **pipes) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            for text in (JOKE, "“Hopes faded.”"):
                process.stdin.write(f"{text}\n\n".encode())
                assert json.loads(process.stdout.readline())["text"] == text
            process.stdout.close()
            process.stdin.write(b"Nobody reads this.\n\n")
            assert (process.stderr.read(), process.wait()) == (b"", 0)
        finally:
            watchdog.cancel()


@pytest.mark.parametrize(
    ("options", "header", "line"),
    [
        ({"pretokenized": True}, "", "{}\n"),
        ({"input_format": "jsonl"}, "", '{{"text": "{}"}}\n'),
        ({"input_format": "csv"}, "id,text\n", "1,{}\n"),
        ({}, "id\ttext\n", "1\t{}\n"),
    ],
)
def test_a_pipe_is_read_line_by_line(monkeypatch, options, header, line):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr("figcorpus.blocks._PAUSE", 0)
        watchdog = threading.Timer(60, pipe.close)
        watchdog.start()
        records = Source("-", ReadingOptions(**options | {"pretokenized": True})).records()
        found = (record.sentence.text for record in records)
        try:
            pipe.write(header.encode())
            for text in (JOKE, "Hopes faded.", "Prices soared."):
                pipe.write(line.format(text).encode())
                assert (next(found), pipe.closed) == (text, False)
        finally:
            watchdog.cancel()


def test_a_fast_pipe_is_read_only_so_far_ahead_and_its_fault_comes_last():
    source = count()
    bursts = in_bursts(source, lambda _: 1000)
    assert list(islice((item for burst in bursts for item in burst), 100)) == list(range(100))
    assert next(source) < 130
    seen = []
    with pytest.raises(ZeroDivisionError):
        seen.extend(x for burst in in_bursts((6 // n for n in (1, 2, 0)), int) for x in burst)
    assert seen == [6, 3]


def test_gzip_is_known_by_its_first_bytes(tag):
    table = gzip.compress(f"id,text\na1,{JOKE}\n".encode())
    Path("a.csv.gz").write_bytes(table)
    [named], [piped] = tag("a.csv.gz"), tag("--input-format", "csv", stdin=table)
    assert (named["doc"], named["text"]) == (piped["doc"], piped["text"]) == ("a1", JOKE)


@pytest.fixture
def long_files(run, monkeypatch):
    """Make 2,000 characters count as a long file."""
    monkeypatch.setattr("figcorpus.readers.files.HEAD", 2000)
    monkeypatch.setattr("figcorpus.blocks.BLOCK", 500)
    Path("good.txt").write_text(JOKE)
    Path("bad.txt").write_bytes(f"“Yes.”{' ' * 1000}\n\n".encode() * 12 + b"\xe9 ")


def test_a_long_file_that_turns_bad_keeps_its_start_and_says_so(run, long_files):
    result = run("tag", "bad.txt", "good.txt", "--format", "jsonl")
    docs = [json.loads(line)["doc"] for line in result.stdout.splitlines()]
    assert (result.exit_code, docs) == (1, ["bad.txt"] * 12 + ["good.txt"])
    assert "bad.txt, line 25" in result.stderr
    assert "Only the sentences before this were tagged" in result.stderr


def test_a_short_file_that_turns_bad_gives_nothing(run):
    Path("a.jsonl").write_text(f'{{"text": "{JOKE}"}}\n' * 11_000 + "{")
    result = run("tag", "a.jsonl")
    assert (result.exit_code, result.stdout) == (1, "")


def test_a_refusal_does_not_wait_for_the_model(run, monkeypatch):
    monkeypatch.setattr("nonliteral.cli.options.ModelChoice.load", None)
    Path("a.xml").write_text("<a>" * 501)
    result = run("tag", "a.xml", "missing.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "500 deep" in result.stderr
    assert "missing.txt does not exist" in result.stderr
    assert run("tag", "a.xml", "--model", "smal").exit_code == 2


def test_an_output_file_never_holds_half_an_input(run, long_files):
    assert run("tag", "bad.txt", "good.txt", "-o", "out.jsonl").exit_code == 1
    earlier = Path("out.jsonl").read_text()
    assert json.loads(earlier)["doc"] == "good.txt"
    result = run("tag", "-", "-o", "out.jsonl", stdin=Path("bad.txt").read_bytes())
    assert (result.exit_code, Path("out.jsonl").read_text()) == (1, earlier)
    assert "out.jsonl was not written" in result.stderr


def test_a_streamed_export_is_tagged_again_like_a_short_one(run, monkeypatch):
    run("tag", "--text", f"{JOKE} " * 20, "-o", "a.conllu")
    monkeypatch.setattr("figcorpus.readers.files.HEAD", 2000)
    assert run("tag", "a.conllu", "--format", "conllu").stdout == Path("a.conllu").read_text()


@pytest.mark.parametrize("arguments", [["a.txt"], ["."], ["-"]])
def test_output_that_is_appended_to_an_input_is_refused(run, monkeypatch, arguments):
    Path("a.txt").write_text(JOKE)
    with open("a.txt") as stdin, open("a.txt", "a") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stdin)
        patch.setattr(sys, "stdout", stdout)
        with pytest.raises(InputError, match="also an input"):
            checked_output(None, list_files(arguments))


def test_an_output_that_is_an_input_by_another_name_is_refused(run):
    Path("d").mkdir()
    Path("d/a.txt").write_text(JOKE)
    os.link("d/a.txt", "hard.txt")
    os.symlink("d/a.txt", "soft.txt")
    for name in ("hard.txt", "soft.txt", "d/../d/a.txt"):
        assert "also an input" in run("tag", "d", "-o", name).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["tag", "a.csv", "--text-column", "x\x1b"],
        ["tag", "--no\x1b[2Jsuch\x9b"],
        ["agree", "a\x1b.jsonl", "b.jsonl"],
        ["agree", "a\x1b.jsonl", "b.jsonl", "--format", "jsonl"],
        ["agree", "a", "b", "c\x1b]0;x\x07"],
    ],
)
def test_names_and_headings_never_command_the_terminal(run, arguments):
    Path("a.csv").write_text("id,te\x1b]0;xt\x9b\n1,Hopes faded today.\n")
    for name, label in (("a\x1b.jsonl", True), ("b.jsonl", False)):
        tokens = [{"text": "x\x1b\x9b", "metaphor": label}]
        Path(name).write_text(json.dumps({"source": "s", "doc": "\x1b", "tokens": tokens}))
    output = run(*arguments).output
    assert "x1b" in output or "u001b" in output
    assert not set(output) & set("\x1b\x9b\x07")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("name", ["text", "jsonl", "csv", "conllu", "html"])
def test_no_format_commands_the_terminal(analyzer, monkeypatch, name):
    monkeypatch.setenv("TERM", "dumb")  # So the writer has no codes of its own.
    codes = "a\x1b[2J\x9b\x07\x08\r\x7f\u202eb"
    word = codes.replace("\r", "")
    [sentence] = next(analyzer.pipe_words([[word]])).sentences
    from_treebank = SentenceNote(conllu=f"# {codes}\n1\t{word}" + "\t_" * 8 + "\n\n")
    place = {"source": codes, "doc": f"{codes}.", "columns": {codes: codes}}
    screen = Terminal(newline="")
    writer = FORMATS[name].load().Writer(screen, WritingOptions(headings=True))
    for number, note in enumerate([SentenceNote(), from_treebank]):
        writer.write(Record(sentence=sentence, number=number, note=note, **place))
    writer.close()
    shown = screen.getvalue()
    assert "2J" in shown
    assert {c for c in shown if unicodedata.category(c) == "Cc" or c == "\u202e"} <= set("\n\t")


def test_one_text_becomes_csv_as_it_comes(analyzer):
    [sentence] = analyzer(JOKE).sentences
    files = {one_input: io.StringIO() for one_input in (True, False)}
    for one_input, file in files.items():
        writer = FORMATS["csv"].load().Writer(file, WritingOptions(is_one_text=one_input))
        for number in (0, 1):
            writer.write(Record(sentence=sentence, number=number))
        assert file.getvalue().count("\n") == (1 + 2 * 6 if one_input else 0)
        writer.close()
    assert files[True].getvalue() == files[False].getvalue()


def test_pipe_reads_a_bounded_way_ahead_even_of_texts_with_few_words(analyzer):
    taken = count()
    texts = ("Yes" + " " * 100_000 for _ in taken)
    assert len(list(islice(analyzer.pipe(texts), 5))) == 5
    assert next(taken) < 100


def test_progress_goes_by_the_bytes_that_have_been_tagged(analyzer, run):
    Path("a.txt").write_text(f"{JOKE} " * 200)
    inputs = Inputs(["a.txt"], ReadingOptions())
    tagged = 0
    for chunk in inputs.tagged_chunks(analyzer._pipeline):
        tagged += len(chunk)
        assert inputs.done == 24 * tagged - 1
    assert (len(chunk) < tagged == 200, inputs.size()) == (True, 4800)


@pytest.mark.parametrize(("name", "is_running_text"), [("a.txt", True), ("a.csv", False)])
def test_only_plain_text_is_known_to_gain_no_column(long_files, name, is_running_text):
    Path(name).write_text("text\n" + f"{JOKE}\n" * 400)
    inputs = Inputs([name], ReadingOptions())
    assert (inputs.begin(), inputs.is_running_text) == (True, is_running_text)


def test_redirected_output_has_the_line_ends_of_a_file_on_windows_too(spawn, tmp_path):
    as_on_windows = (
        "import sys; sys.stdout.reconfigure(newline='\\r\\n', encoding='cp1252')\n"
        "from nonliteral.cli import main; main()"
    )
    process = spawn("-c", as_on_windows, "tag", "--text", "Hopes 🔥 faded.", "--format", "conllu")
    written = process.communicate()[0]
    assert "# text = Hopes 🔥 faded.\n".encode() in written
    assert b"\r" not in written


def test_reading_ahead_stops_when_the_bursts_are_abandoned():
    before = set(threading.enumerate())
    bursts = in_bursts(count(), lambda _: 1000)
    assert next(next(bursts)) == 0
    [reader] = set(threading.enumerate()) - before
    bursts.close()
    reader.join(60)
    assert not reader.is_alive()
