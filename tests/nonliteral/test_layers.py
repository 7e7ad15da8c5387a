"""Every declared layer, through every format and back. These tests know no layer by its name."""

from dataclasses import fields, replace

import pytest

import nonliteral
from figcorpus import split_words
from figcorpus.documents import SentenceNote
from nonliteral import Document, Sentence, Token
from nonliteral.formats import FORMATS
from nonliteral.records.layers import LAYERS

TEXT = "Hopes soared like larks, and broke the ice."
PLACE = {"text", "start", "end"}


def values(layers, seed):
    """Return values that differ from layer to layer and from seed to seed, and need escaping."""
    return {
        layer.key: {
            str: f"=é_{seed}, 5% {layer.key}|x",
            int: 7 + seed + rank,
            float: (1 + seed + 10 * rank) / 128,
            bool: seed % 2 == 0,
        }[layer.type]
        for rank, layer in enumerate(layers)
        if layer.key not in PLACE
    }


@pytest.fixture
def document():
    """Two sentences. Each kind of span has two that overlap, and one that stands apart."""
    sentences = []
    for number, start in ((0, 0), (2, len(TEXT) + 1)):
        tokens = tuple(
            Token(text=w.text, start=start + w.start, end=start + w.end, **values(LAYERS.tokens, i))
            for i, w in enumerate(split_words(TEXT))
        )
        spans = {
            kind.key: tuple(
                kind.type(text=TEXT[a:b], start=start + a, end=start + b, **values(kind.fields, i))
                for i, (a, b) in enumerate([(0, 12), (6, 23), (29, 42)])
            )
            for kind in LAYERS.spans
        }
        note = SentenceNote(**values(LAYERS.notes, number // 2))
        place = {"text": TEXT, "start": start, "end": start + len(TEXT)}
        sentences.append(Sentence(**place, tokens=tokens, number=number, note=note, **spans))
    # A user's column may have the heading of any layer.
    columns = {layer.column: "theirs" for _, layer in LAYERS.named()}
    names = {"source": "in/a.csv", "doc": "007", "columns": columns}
    return Document(text=f"{TEXT} {TEXT}", sentences=tuple(sentences), **names)


@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if each.is_readable])
def test_every_layer_survives_every_format(tmp_path, document, name):
    if name == "parquet":
        pytest.importorskip("pyarrow")
    path = tmp_path / f"out{FORMATS[name].suffixes[0]}"
    nonliteral.write(document, path)
    [found] = nonliteral.read(path)
    assert found == document
    assert [(s.number, replace(s.note, conllu="")) for s in found.sentences] == [
        (s.number, s.note) for s in document.sentences
    ]


def test_every_layer_is_in_the_dict_and_in_the_rows(document):
    [sentence, _], rows = document.to_dict()["sentences"], nonliteral.to_rows(document)
    groups = [(LAYERS.notes, sentence), (LAYERS.tokens, sentence["tokens"][0])]
    for layers, found in [*groups, *((k.fields, sentence[k.key][0]) for k in LAYERS.spans)]:
        expected = values(layers, 0)
        assert found.items() >= expected.items()
        assert {e.key: rows[0][e.column] for e in layers if e.key in expected} == expected


def test_every_field_is_a_declared_layer():
    def names(kind):
        return {each.name for each in fields(kind)} - PLACE

    assert names(Token) == {layer.key for layer in LAYERS.tokens}
    assert names(SentenceNote) - {"conllu"} == {layer.key for layer in LAYERS.notes}
    assert names(Sentence) - {"tokens", "number", "note"} == {kind.key for kind in LAYERS.spans}
    for kind in LAYERS.spans:
        assert names(kind.type) == {layer.key for layer in kind.fields} - PLACE


@pytest.mark.parametrize("naming", ["column", "conllu", "spacy"])
def test_no_two_layers_share_a_name(naming):
    names = [name for _, layer in LAYERS.named() if (name := getattr(layer, naming))]
    assert len(names) == len(set(names))


def test_every_layer_has_a_column_and_all_but_notes_an_attribute():
    for name, layer in LAYERS.named():
        assert (bool(layer.column), bool(layer.conllu)) == (True, not name.startswith("note."))
