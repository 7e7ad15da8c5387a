"""The readers that are fuzzed, and what must hold of whatever they accept."""

import gzip
import io
import math
import warnings
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex
import seeds

from figcorpus import Sentence, read_documents
from nonliteral.formats.reading import read_export
from nonliteral.records.record import untagged

_UNSEEN = regex.compile(r"[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]*")
_WORD_PARTS = ("word/document.xml", "word/_rels/document.xml.rels", "word/footnotes.xml")


def check_documents(path: Path) -> list[str]:
    """Check that each visible character is in exactly one word, and return the texts."""
    texts = []
    for document in read_documents(path, warn=lambda _: None):
        text, end = document.text, 0
        for _, sentence in document.split():
            assert text[sentence.start : sentence.end] == sentence.text, "a sentence's offsets"
            if sentence.words:
                assert end <= sentence.start, "sentences overlap"
                assert _UNSEEN.fullmatch(text, end, sentence.start), "lost between sentences"
                _check_words(sentence)
                end = sentence.end
        assert _UNSEEN.fullmatch(text, end), "lost after the last sentence"
        texts.append(text)
    return texts


def check_text(path: Path) -> None:
    """Also compare the text with what the standard library unpacks and decodes."""
    texts, data = check_documents(path), path.read_bytes()
    try:
        expected = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except UnicodeDecodeError:
        return
    # Zeros may mean UTF-16, and tabs a table.
    assert "\0" in expected or "\t" in expected or texts == [expected], "the text has changed"


def check_export(path: Path) -> None:
    """Check that the labels lie on the words of their sentence."""
    for record in read_export(str(path)):
        sentence = record.sentence
        assert 0 <= sentence.start == sentence.end - len(sentence.text), "a sentence's offsets"
        _check_words(untagged(record).sentence)
        for use in sentence.idioms:
            assert sentence.start <= use.start < use.end <= sentence.end, "an idiom's offsets"
        assert all(0 <= each.score <= 1 for each in (*sentence.tokens, *sentence.idioms)), "a score"


# These import their readers themselves, which spares the other targets some seconds.
def check_idioms(path: Path) -> None:
    from idiom_fusion import read_idioms

    assert all(idiom.name.strip() for idiom in read_idioms(path)), "an idiom with no name"


def check_usages(path: Path) -> None:
    from idiom_fusion import read_usages

    for usage, _ in zip(*read_usages(path), strict=True):
        assert usage.spans, "no idiom is marked"
        assert all(0 <= start < end <= len(usage.text) for start, end in usage.spans), "a span"


def check_abstractness(path: Path) -> None:
    from seq_metaphor.abstractness import read_abstractness

    with warnings.catch_warnings(action="ignore"):
        scores = read_abstractness(path)
    assert scores, "no words"
    assert all(0 <= score <= 1 for score in scores.values()), "a score"


def check_vectors(path: Path) -> None:
    from seq_metaphor.channels._vector_files import read_vectors

    vectors = [vector.tolist() for _, vector in read_vectors(path, None)]
    assert len(set(map(len, vectors))) <= 1, "the widths differ"
    assert all(math.isfinite(each) for vector in vectors for each in vector), "not a number"


def _check_words(sentence: Sentence) -> None:
    end = 0
    for word in sentence.words:
        start = word.start - sentence.start
        assert end <= start, "words overlap"
        assert _UNSEEN.fullmatch(sentence.text, end, start), "lost between words"
        end = word.end - sentence.start
        assert word.text, "an empty word"
        assert sentence.text[start:end] == word.text, "a word's offsets"
    assert _UNSEEN.fullmatch(sentence.text, end), "lost after the last word"


def _gzipped(data: bytes) -> bytes:
    return data if data.startswith(b"\x1f\x8b") else gzip.compress(data, 1, mtime=0)


def _zipped(data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in zip(_WORD_PARTS, data.split(b"\0", 2), strict=False):
            archive.writestr(name, part)
    return packed.getvalue()


@dataclass(frozen=True)
class Target:
    """A reader. `pack` makes a file of the bytes that are mutated."""

    suffix: str
    seeds: Sequence[bytes]
    check: Callable[[Path], object] = check_documents
    pack: Callable[[bytes], bytes] = bytes


TARGETS = {
    "text": Target(".txt", seeds.TEXT, check_text),
    "gzip": Target(".txt.gz", seeds.GZIP, check_text, _gzipped),
    "csv": Target(".csv", seeds.CSV),
    "jsonl": Target(".jsonl", seeds.JSONL),
    "word": Target(".docx", seeds.WORD, pack=_zipped),
    "tei": Target(".xml", seeds.TEI),
    "html": Target(".html", seeds.HTML),
    "subtitles": Target(".srt", seeds.SUBTITLES),
    "conllu": Target(".conllu", seeds.CONLLU),
    "csv-export": Target(".csv", seeds.CSV_EXPORT, check_export),
    "conllu-export": Target(".conllu", seeds.CONLLU_EXPORT, check_export),
    "jsonl-export": Target(".jsonl", seeds.JSONL_EXPORT + seeds.CORRECTIONS, check_export),
    "idioms": Target(".txt", seeds.IDIOMS, check_idioms),
    "usages": Target(".csv", seeds.USAGES, check_usages),
    "abstractness": Target(".tsv", seeds.ABSTRACTNESS, check_abstractness),
    "vectors": Target(".bin", seeds.VECTORS, check_vectors),
}
