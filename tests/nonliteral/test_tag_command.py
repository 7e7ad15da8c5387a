import json
import time
from pathlib import Path

import pytest

JOKE = "Her joke broke the ice."
ROOT = Path(__file__).parents[2]


def write(name, text=JOKE, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def test_a_record_has_the_contracts_keys(tag):
    [record] = tag(write("texts/a.txt"))
    assert list(record) == ["source", "doc", "sentence", "start", "end", "text", "tokens", "idioms"]
    assert (record["source"], record["doc"], record["sentence"]) == ("texts/a.txt", "a.txt", 0)
    assert set(record["tokens"][0]) == {"text", "start", "end", "lemma", "pos", "metaphor", "score"}
    assert set(record["idioms"][0]) >= {"idiom", "start", "end", "figurative", "score", "gloss"}


def test_every_way_in_gives_the_same_tokens(tag):
    text = "“Café prices soared.”\r\nIt’s true."
    ways = [tag(write(f"{e}.txt", text, e)) for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    ways += [tag("--text", text), tag("-", stdin=text.encode("utf-16")), tag(stdin=text.encode())]
    for records in ways:
        assert [r["tokens"] for r in records] == [r["tokens"] for r in ways[0]]
        assert [(r["start"], r["end"]) for r in records] == [(0, 21), (23, 33)]


def test_folders_are_read_in_order_without_clutter(tag):
    for name in ("d/b.txt", "d/a/z.txt", "d/.hidden", "d/.git/x", "d/~$lock.docx", "d/c"):
        write(name)
    Path("d/a/loop").symlink_to(Path("d").resolve())
    assert [Path(r["source"]).as_posix() for r in tag("d")] == ["d/a/z.txt", "d/b.txt", "d/c"]


def test_an_empty_file_keeps_its_record(tag):
    [record] = tag(write("empty.txt", ""))
    assert (record["text"], record["tokens"], record["idioms"]) == ("", [], [])


def test_pretokenized_lines_match_records(tag):
    records = tag("--pretokenized", write("a.txt", "He can't go. Why?\n\nspill  the beans\n"))
    assert [[token["text"] for token in r["tokens"]] for r in records] == [
        ["He", "can't", "go.", "Why?"],
        [],
        ["spill", "the", "beans"],
    ]
    assert records[2]["idioms"][0]["start"] == 19


@pytest.mark.parametrize("threshold", [0.02, 0.5, 1])
def test_the_threshold_decides_the_labels(tag, threshold):
    [record] = tag("--text", JOKE, "--threshold", str(threshold))
    assert all(t["metaphor"] == (t["score"] >= threshold) for t in record["tokens"])
    assert all(u["figurative"] == (u["score"] >= threshold) for u in record["idioms"])


def test_more_idioms_from_a_file(tag):
    write("mine.txt", "feed the goldfish\twaste time\n")
    lists = ("--idioms", "mine.txt", "--idioms", write("more.txt", "paper walrus"))
    [record] = tag("--text", "He fed the goldfish and bit the bullet.", *lists)
    assert [use["idiom"] for use in record["idioms"]] == ["feed the goldfish", "bite the bullet"]
    assert record["idioms"][0]["gloss"] == "waste time"


def test_bad_inputs_get_one_message_each_and_the_rest_is_tagged(run):
    Path("blob.txt").write_bytes(bytes(range(256)))
    Path("empty").mkdir()
    inputs = ["gone.txt", write("a.txt"), "blob.txt", "empty", write("b.txt")]
    result = run("tag", *inputs, "--format", "jsonl")
    assert result.exit_code == 1
    assert [json.loads(line)["doc"] for line in result.stdout.splitlines()] == ["a.txt", "b.txt"]
    assert [line.split()[1] for line in result.stderr.splitlines()] == [
        "gone.txt",
        "blob.txt",
        "empty",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--threshold", "2"], "from 0 to 1"),
        (["--threshold", "high"], "--threshold"),
        (["--format", "xml"], "jsonl"),
        (["--model", "nowhere"], 'no model "nowhere"'),
        (["--model", "."], "not a model folder"),
        (["--idioms", "gone.txt"], "gone.txt does not exist"),
        (["--text", "also"], "one or the other"),
        (["-o", "a.txt"], "also an input"),
        (["-o", "."], "is a folder"),
        (["-o", "no/such/out.txt"], "does not exist"),
        (["-o", "out.docx"], "not an output format"),
    ],
)
def test_wrong_usage_stops_before_anything_is_written(run, arguments, message):
    result = run("tag", write("a.txt"), *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error:") == 1
    assert message in result.stderr
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.txt", JOKE)]


def test_the_outputs_suffix_chooses_the_format(run):
    assert run("tag", "--text", JOKE, "-o", "out.jsonl").stdout == ""
    assert json.loads(Path("out.jsonl").read_text())["text"] == JOKE
    run("tag", "--text", JOKE, "-o", "out.txt")
    assert Path("out.txt").read_text().startswith("Her joke [")


def test_a_dash_is_standard_output(tag):
    assert tag("--text", JOKE, "-o", "-")[0]["text"] == JOKE
    assert list(Path().iterdir()) == []


def test_an_impossible_output_name_is_explained(run):
    assert "cannot be written" in run("tag", "--text", JOKE, "-o", "x" * 300).stderr


def test_a_sentence_given_as_a_file_points_to_the_option(run):
    assert "--text" in run("tag", JOKE).stderr
    assert "--text" not in run("tag", "my first speech.txt").stderr


def test_the_texts_own_marks_are_escaped(run):
    output = run("tag", "--text", "A [sic] * b", "--threshold", "1").stdout
    assert output.splitlines()[0] == r"A \[sic\] \* b"


def test_a_terminated_run_leaves_no_draft(spawn, tmp_path):
    (tmp_path / "long.txt").write_text(f"{JOKE} " * 100_000)
    with spawn("-m", "nonliteral", "tag", "long.txt", "-o", "out.jsonl") as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*")):
            time.sleep(0.05)
        process.terminate()
    assert process.returncode == 143
    assert [path.name for path in tmp_path.iterdir()] == ["long.txt"]


def test_an_earlier_output_survives_when_nothing_can_be_read(run):
    assert run("tag", "gone.txt", "-o", write("out.txt", "earlier")).exit_code == 1
    assert Path("out.txt").read_text() == "earlier"


def test_the_readme_shows_the_real_output(run):
    output = run("tag", str(ROOT / "examples/speech.txt")).stdout
    assert f"```text\n{output}```" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_several_files_get_headings(run):
    lines = run("tag", write("a.txt"), write("b.txt")).stdout.splitlines()
    assert [line for line in lines if line.startswith("==")] == ["== a.txt ==", "== b.txt =="]


@pytest.mark.parametrize("output_format", ["text", "jsonl"])
def test_users_text_never_commands_the_terminal(run, output_format):
    text = "See \x1b[2J and \x9b31m or \u202eevil [bold]x[/bold] :smile: a\u2028b"
    result = run("tag", write("a\x1b.txt", text), "gone\x1b.txt", "--format", output_format)
    assert not set(result.stdout + result.stderr) & set("\x1b\x9b\u202e\u2028")
    assert ":smile:" in result.stdout.replace("*", "")


def test_colour_takes_the_place_of_asterisks(spawn):
    command = ("-m", "nonliteral", "tag", "--text", JOKE)
    colour = {"FORCE_COLOR": "1", "TERM": "xterm"}
    coloured = spawn(*command, **colour, NO_COLOR="").communicate()[0]
    assert b"35mbroke\x1b[0m" in coloured
    assert b"*" not in coloured
    assert b"*broke*" in spawn(*command, **colour, NO_COLOR="1").communicate()[0]


def test_output_is_utf8_in_any_locale(spawn, tmp_path):
    (tmp_path / "a.txt").write_bytes("🔥".encode())
    command = ("-m", "nonliteral", "tag", "a.txt", "--format", "jsonl")
    output, _ = spawn(*command, PYTHONIOENCODING="ascii").communicate()
    assert json.loads(output.decode())["text"] == "🔥"


def test_a_closed_pipe_ends_the_run_quietly(spawn, tmp_path):
    (tmp_path / "long.txt").write_text(f"{JOKE} " * 2000)
    with spawn("-m", "nonliteral", "tag", "long.txt", "--format", "jsonl") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_help_imports_nothing_heavy(spawn):
    output, imports = spawn("-X", "importtime", "-m", "nonliteral", "--help").communicate()
    assert b"evaluate" in output
    modules = {line.split()[-1] for line in imports.decode().splitlines()}
    assert "click" in modules
    assert modules.isdisjoint({"numpy", "onnxruntime", "regex", "tokenizers"})
