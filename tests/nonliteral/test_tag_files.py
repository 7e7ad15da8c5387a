import json
import re
from itertools import groupby
from pathlib import Path

import pytest

TABLES = Path(__file__).with_name("tables")
TREEBANK = (
    "# newdoc id = a\r\n# text = Don't spill the beans\r\n"
    "1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
    "1\tDo\tdo\tAUX\tVB\t_\t3\taux\t_\t_\r\n"
    "2\tn't\tnot\tPART\tRB\t_\t3\tadvmod\t_\tIdiom=Yes\r\n"
    "2.1\t_\tyou\tPRON\t_\t_\t_\t_\t3:nsubj\t_\r\n"
    "3\tspill\tspill\tVERB\tVB\t_\t0\troot\t_\t_\r\n"
    "4\tthe\tthe\tDET\tDT\t_\t5\tdet\t_\t_\r\n"
    "5\tbeans\tbean\tNOUN\tNNS\t_\t3\tobj\t_\tSpaceAfter=No\r\n\r\n# The end\r\n"
)


def test_all_four_tables_give_the_same_records(tag):
    tables = [list(group) for _, group in groupby(tag(str(TABLES)), key=lambda r: r.pop("source"))]
    assert len(tables) == 4
    assert [(record["doc"], record["text"]) for record in tables[0]] == [
        ("1", "Prices soared at the café."),
        ("2", ""),
        ("3", "null"),
        ("4", "=1+1 is how he framed it"),
        ("5", 'She said "drop it",\nthen dropped the ball.'),
        ("007", "<script>alert(1)</script> hopes faded"),
    ]
    scores = [
        [each.pop("score") for record in table for each in record["tokens"] + record["idioms"]]
        for table in tables
    ]
    assert tables == [tables[0]] * 4
    assert scores == [pytest.approx(scores[0], abs=0.001)] * 4


def test_columns_and_times_reach_the_records_and_a_bad_table_stops_nothing(run):
    Path("a.csv").write_text("who,said,party\nAnn,Hopes faded.,Green\n")
    Path("b.csv").write_text("id,text\n1,Hopes faded.\n")
    Path("c.srt").write_text("1\n00:00:01,000 --> 00:00:02,500\nHopes faded.\n")
    result = run("tag", ".", "--text-column", "said", "--id-column", "1", "--format", "jsonl")
    row, cue = map(json.loads, result.stdout.splitlines())
    assert (row["doc"], row["text"], row["columns"]) == ("Ann", "Hopes faded.", {"party": "Green"})
    assert (cue["doc"], cue["start_time"], cue["end_time"]) == ("c.srt", 1, 2.5)
    assert result.exit_code == 1
    assert 'b.csv has no column "said". Its columns are id, text.' in result.stderr


def test_a_piped_table_shows_its_ids_and_one_summary(run):
    output = run("tag", "--input-format", "csv", stdin="id,text\na,One\nb,Two\n").stdout
    assert re.findall(r"^-- \w --|^\d words", output, re.M) == ["-- a --", "-- b --", "2 words"]


def test_conllu_changes_only_in_misc_however_often_it_is_tagged(run):
    Path("a.conllu").write_bytes(TREEBANK.encode())
    run("tag", "a.conllu", "-o", "b.conllu", "--threshold", "1")
    run("tag", "b.conllu", "-o", "c.conllu", "--threshold", "0")
    output = Path("c.conllu").read_bytes().decode()
    assert output.count("Metaphor=") == output.count("Metaphor=Yes") == 5
    assert output.count("IdiomName=spill_the_beans|IdiomSpan=3-5|IdiomFigurative=Yes") == 3
    assert re.sub(r"\|?Metaphor=[^\r]*", "", output).replace("\t\r", "\t_\r") == TREEBANK


def test_evaluate_reads_an_exported_table(run):
    run("tag", "--text", "Their hopes faded fast", "-o", "a.xlsx", "--threshold", "0")
    result = run("evaluate", "a.xlsx", "--threshold", "0", "--format", "jsonl")
    scores = json.loads(result.stdout.splitlines()[0])
    assert (scores["words"], scores["precision"], scores["recall"]) == (4, 1, 1)


@pytest.mark.parametrize("output_format", ["csv", "conllu"])
def test_control_characters_never_reach_the_output(run, output_format):
    stdin = json.dumps({"id": "\x1b", "text": "See \x1b[2J \x9b \ud800", "note\x1b": "\x1b"})
    result = run("tag", "--input-format", "jsonl", "--format", output_format, stdin=stdin)
    assert "See" in result.stdout
    assert not set(result.stdout) & set("\x1b\x9b\ud800")


def test_plain_text_imports_no_other_formats_library(spawn, tmp_path):
    (tmp_path / "a.txt").write_text("Hopes faded.")
    _, imports = spawn("-X", "importtime", "-m", "nonliteral", "tag", "a.txt").communicate()
    modules = {line.split()[-1] for line in imports.decode().splitlines()}
    assert "figcorpus.readers" in modules
    assert modules.isdisjoint({"defusedxml", "openpyxl", "pypdfium2", "spacy", "xlsxwriter"})
