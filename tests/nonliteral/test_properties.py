"""What must hold of any Unicode text, from the model through to a file and back."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nonliteral

seeded = settings(derandomize=True, max_examples=30, deadline=None, database=None)
PIECES = [*" \n\r\t.,'\"=#|_;\x00\x1b\u200b\u0301\u2028😀", " broke the ice ", " Hopes soared. "]
PIECES += ["n't", "007", "1/2", "[[", "]]", "true", "_x000D_", "&amp;", "\n\n"]
characters = st.characters(exclude_categories=["Cs"])
texts = st.lists(st.sampled_from(PIECES) | characters, max_size=20).map("".join)


@seeded
@given(texts)
def test_offsets_hold_and_every_visible_character_is_in_one_token(analyzer, text):
    document = analyzer(text)
    for each in (*document.sentences, *document.tokens, *document.idioms):
        assert text[each.start : each.end] == each.text
    covered = [place for token in document.tokens for place in range(token.start, token.end)]
    assert covered == sorted(set(covered))
    for place in set(range(len(text))).difference(covered):
        assert text[place].isspace() or unicodedata.category(text[place]) in ("Cf", "Cn")


@seeded
@given(st.lists(texts, min_size=2, max_size=5), st.integers(1, 40))
def test_batches_and_chunks_change_nothing(analyzer, batch, first_chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nonliteral.pipeline.chunks._FIRST_CHUNK_WORDS", first_chunk)
        documents = list(analyzer.pipe(batch))
    for together, alone in zip(documents, map(analyzer, batch), strict=True):
        ours, theirs = together.tokens + together.idioms, alone.tokens + alone.idioms
        assert [(x.start, x.end) for x in ours] == [(x.start, x.end) for x in theirs]
        assert [x.score for x in ours] == pytest.approx([x.score for x in theirs], abs=0.001)


def labels(sentence):
    return (
        [(t.start, t.end, t.metaphor, t.score, t.pos) for t in sentence.tokens],
        [(u.idiom, u.start, u.end, u.figurative, u.score) for u in sentence.idioms],
    )


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "conllu"])
@settings(seeded, max_examples=15)
@given(text=texts)
def test_what_is_written_reads_back(analyzer, tmp_path_factory, suffix, text):
    text = f"Hopes faded {text}"
    document = analyzer(text)
    path = tmp_path_factory.getbasetemp() / f"round-trip.{suffix}"
    nonliteral.write(document, path)
    written, found = document.sentences, nonliteral.read(path)[0].sentences
    if suffix == "jsonl":
        assert tuple(found) == written
    for before, after in zip(written, found, strict=True):
        assert labels(after) == labels(before)
        # The other formats replace control characters.
        pairs = zip(before.tokens, after.tokens, strict=True)
        assert all(a.text == b.text for a, b in pairs if a.text.isprintable())
