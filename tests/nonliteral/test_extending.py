"""The steps in docs/architecture.md, followed on a copy of the package."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nonliteral

HERE = Path(__file__).parent
MODEL = ("--model", str(HERE / "fusion_format_1/encoder"))
TEXT = "Hopes soared like larks."

SIMILE = """
@dataclass(frozen=True, slots=True, kw_only=True)
class Likeness:
    text: str
    start: int
    end: int


_LIKENESSES = SpanLayer(
    "likenesses", Likeness, "likeness", "LikenessSpan", label=lambda _: "likeness",
    fields=(Layer("text", str, "likeness", "Likeness"),),
)
"""
ANNOTATOR = """
from nonliteral.records.layers import Likeness

def add_sounds(batch, resources):
    for each in batch:
        each.tokens["letters"] = [len(word) if word.isalpha() else None for word in each.words]
        each.tokens["rhyme"] = [word[-2:] if word.isalpha() else None for word in each.words]
        if (at := each.sentence.text.find("like ")) >= 0:
            place = {"start": each.sentence.start + at, "end": each.sentence.end}
            each.spans["likenesses"] = (Likeness(text=each.sentence.text[at:], **place),)
"""
FORMAT = """
class Writer:
    def __init__(self, file, options):
        self.file = file

    def write(self, record):
        print(*(token.lemma for token in record.sentence.tokens), file=self.file)

    def close(self):
        self.file.flush()
"""


def insert(path, pattern, text):
    """Put text after the first match."""
    source = path.read_text(encoding="utf-8")
    at = re.search(pattern, source).end()
    path.write_text(source[:at] + text + source[at:], encoding="utf-8")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A copy with two token layers and a kind of span in three files, and a format in two."""
    root = tmp_path_factory.mktemp("extended") / "nonliteral"
    weights = shutil.ignore_patterns("small", "large", "__pycache__")
    shutil.copytree(Path(nonliteral.__file__).parent, root, ignore=weights)

    layers = root / "records/layers.py"
    last_field = r"(?s)class {}:.*?(?=\n\n\n)"
    insert(layers, last_field.format("Token"), "\n    letters: int | None = None")
    insert(layers, last_field.format("Token"), "\n    rhyme: str | None = None")
    insert(layers, last_field.format("Sentence"), "\n    likenesses: tuple = ()\n" + SIMILE)
    insert(
        layers,
        r"(?s)\n_TOKENS = \(.*?(?=\n\))",
        '\n    Layer("letters", int, "word_letters", "Letters", "letters", editable=True),'
        '\n    Layer("rhyme", str, "word_rhyme", "Rhyme", "rhyme"),',
    )
    insert(layers, r"spans=\(IDIOMS,", " _LIKENESSES,")
    (root / "annotators/sounds.py").write_text(ANNOTATOR)
    insert(root / "annotators/__init__.py", "from nonliteral.annotators import ", "sounds, ")
    insert(root / "annotators/__init__.py", r"\nANNOTATORS: .* = \[", "sounds.add_sounds, ")

    (root / "formats/lemmas.py").write_text(FORMAT)
    entry = '"lemmas": Format(".lemmas", (".lem",), is_readable=False),'
    insert(root / "formats/__init__.py", r"\nFORMATS = \{", entry)
    return root


@pytest.fixture
def python(package, tmp_path, monkeypatch):
    """Run Python with the copy in front, check its exit status, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        path = os.pathsep.join([str(package.parent), os.environ.get("PYTHONPATH", "")])
        variables = os.environ | {"PYTHONPATH": path}
        done = subprocess.run(
            [sys.executable, *arguments], env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return invoke


def test_new_layers_survive_every_format(python):
    printed = python("-m", "pytest", "-p", "no:cacheprovider", str(HERE / "test_layers.py"))
    assert " passed" in printed


def test_new_columns_come_last_and_an_edit_is_checked(python):
    Path("a.csv").write_text(f"id,party,text\n1,Red,{TEXT}\n")
    python("-m", "nonliteral", "tag", "a.csv", "-o", "out.csv", *MODEL)
    table = Path("out.csv").read_text(encoding="utf-8-sig")
    header, *rows = csv.reader(table.splitlines())
    new = ["word_letters", "word_rhyme", "likeness", "likeness_start", "likeness_end"]
    assert header[17:19] == ["order", "party"]
    assert [rows[2][header.index(name)] for name in new] == ["4", "ke", "like larks.", "13", "24"]
    Path("out.csv").write_text(table.replace(",4,ke,", ",four,ke,"))
    message = python("-m", "nonliteral", "agree", "out.csv", "out.csv", status=1)
    assert 'out.csv, row 4: word_letters is "four". Write a number' in message


def test_spacy_has_the_new_layers(python):
    pytest.importorskip("spacy")
    program = f"""
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("nonliteral", config={{"model": {MODEL[1]!r}}})
doc = nlp({TEXT!r})
print([token._.letters for token in doc], [span.text for span in doc.spans["likenesses"]])
"""
    assert "[5, 6, 4, 5, None] ['like larks.']" in python("-c", program)


def test_an_older_corpus_goes_on_without_them_and_a_new_one_has_them(python):
    shutil.copytree(HERE / "corpus_format_1", ".", dirs_exist_ok=True)
    Path("texts/d.txt").write_text(TEXT)
    last = {}
    for folder in ("tagged", "new"):
        python("-m", "nonliteral", "corpus", "texts", "-o", folder, *MODEL)
        last[folder] = json.loads(max(Path(folder).glob("*.jsonl")).read_text().splitlines()[-1])
        assert last[folder]["text"] == TEXT
    assert list(last["tagged"]) == "source doc sentence start end text tokens idioms".split()
    assert list(last["tagged"]["tokens"][0]) == "text start end lemma pos metaphor score".split()
    assert last["new"]["tokens"][0]["rhyme"] == "es"
    assert last["new"]["likenesses"] == [{"text": "like larks.", "start": 13, "end": 24}]


def test_a_new_format_is_chosen_by_its_suffix(python):
    python("-m", "nonliteral", "tag", "--text", "The ice.", "-o", "out.lem", *MODEL)
    assert Path("out.lem").read_text().lower() == "the ice .\n"
