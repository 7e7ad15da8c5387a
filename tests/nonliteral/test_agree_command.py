import json
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

CORRECTIONS = str(Path(__file__).with_name("corrections_format_1.jsonl"))
WORDS = "Our hopes faded as the rising prices ate our savings".split()
# They differ on 4 words, and give 14 noes and 6 yeses between them.
FIRST, SECOND = "0100000010", "1110010000"


def table(name, labels, words=WORDS, *, skip=(), encoding="utf-8"):
    lines, start = ["document,sentence,start,word,metaphor"], 0
    for word, label in zip(words, labels, strict=True):
        lines += [] if word in skip else [f"talk,0,{start},{word},{label}"]
        start += len(word) + 1
    Path(name).write_text("\n".join(lines), encoding=encoding, errors="replace")
    return name


def agree(run, *arguments):
    result = run("agree", *arguments, "--format", "jsonl")
    assert result.exit_code == 0, result.stderr
    records = list(map(json.loads, result.stdout.splitlines()))
    return {r["subset"]: r for r in records if "subset" in r}, [r for r in records if "kind" in r]


def test_the_coefficients_match_outside_values(run):
    scores, differences = agree(run, table("a.csv", FIRST), table("b.csv", SECOND))
    words = scores["all words"]
    assert words["alpha"] == pytest.approx(1 - 19 * 4 / (14 * 6))
    assert words["kappa"] == pytest.approx(cohen_kappa_score([*FIRST], [*SECOND]))
    assert [words[key] for key in ("agreement", "precision", "recall")] == [0.6, 1 / 4, 1 / 2]
    assert [(each["text"], each["a"]) for each in differences] == [
        ("Our", "literal"),
        ("faded", "literal"),
        ("rising", "literal"),
        ("our", "metaphor"),
    ]


def test_disagreements_are_shown_in_context_and_saved(run):
    output = run("agree", table("a.csv", FIRST), table("b.csv", SECOND), "-o", "d.csv").stdout
    assert "talk, sentence 0: A literal, B metaphor: Our hopes [[faded]] as the" in output
    assert "all words 10 2 4 60.0 0.091 0.095 25.0 50.0 33.3" in " ".join(output.split())
    assert len(Path("d.csv").read_text(encoding="utf-8-sig").splitlines()) == 5


def test_with_one_label_throughout_the_coefficients_are_undefined(run):
    words = agree(run, table("a.csv", "0" * 10), "a.csv")[0]["all words"]
    assert [words[key] for key in ("agreement", "kappa", "alpha", "recall")] == [
        1,
        None,
        None,
        None,
    ]


def test_punctuation_and_a_lossy_encoding_do_not_part_the_files(run):
    table("a.csv", "1000", ["Łódź", "🔥", "fell", "."])
    table("b.csv", "100", ["Łódź", "🔥", "fell"], encoding="cp1252")
    assert agree(run, "a.csv", "b.csv")[0]["all words"]["items"] == 2


@pytest.mark.parametrize(
    ("skip", "message"),
    [
        ("faded", 'After 2 words in common, a.csv has "Our hopes [[faded]] as'),
        ("savings", "(document talk, sentence 0), but b.csv ends."),
    ],
)
def test_different_text_says_where_it_parts(run, skip, message):
    result = run("agree", table("a.csv", FIRST), table("b.csv", SECOND, skip=[skip]))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert agree(run, "a.csv", "b.csv", "--shared")[0]["all words"]["items"] == 9


def test_documents_of_one_name_are_told_apart_by_their_folders(run):
    header = "source,document,sentence,start,word,metaphor\n"
    Path("a.csv").write_text(f"{header}ann/for/a.txt,a.txt,0,0,Up,1\nann/anti/a.txt,a.txt,0,0,Up,0")
    Path("b.csv").write_text(f"{header}bob/anti/a.txt,a.txt,0,0,Up,0\nbob/for/a.txt,a.txt,0,0,Up,0")
    assert [each["doc"] for each in agree(run, "a.csv", "b.csv")[1]] == ["for/a.txt"]
    Path("sample.csv").write_text(f"{header}C:\\anti\\a.txt,a.txt,0,0,Up,0")
    scores, differences = agree(run, "a.csv", "sample.csv", "--shared")
    assert (scores["all words"]["items"], differences) == (1, [])


def test_without_a_second_file_the_model_is_the_other_coder(run):
    scores, differences = agree(run, CORRECTIONS, "--threshold", "0")
    assert [scores["all words"][key] for key in ("items", "marked_a", "marked_b")] == [7, 2, 7]
    assert scores["content words"]["items"] == 6
    assert [differences[-1][key] for key in ("text", "a", "b")] == [
        "Break the ice",
        "literal",
        "figurative",
    ]


def test_unchecked_sentences_get_a_warning_or_are_left_out(run):
    assert "2 of the 7 words" in run("agree", CORRECTIONS, CORRECTIONS).stderr
    assert agree(run, CORRECTIONS, CORRECTIONS, "--checked")[0]["all words"]["items"] == 5


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["gone.csv"], 1, "gone.csv does not exist"),
        (["speech.txt"], 1, "speech.txt holds no labels"),
        ([CORRECTIONS, "--shared"], 1, "no labelled words in common"),
        (["a.csv", "-o", "a.csv"], 2, "also an input"),
        (["a.csv", "--threshold", "0.3"], 2, "Leave out B"),
    ],
)
def test_mistakes_are_explained(run, arguments, status, message):
    Path("speech.txt").write_text("Hopes faded.")
    result = run("agree", table("a.csv", FIRST), *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
