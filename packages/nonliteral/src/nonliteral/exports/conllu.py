"""Reading back CoNLL-U that has labels in MISC."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

import figcorpus
from figcorpus import Word
from figcorpus.documents import SentenceNote
from figcorpus.readers.conllu import LEMMA, MISC, UPOS, Block, read_blocks
from nonliteral.exports.entries import WIDEST_GAP, Entry, score_of, times_of
from nonliteral.exports.labels import IdiomMark, answer, gather_idioms
from nonliteral.records import Sentence, Token
from nonliteral.writers.conllu import IDIOM_KEYS, RECORD_COMMENT

_LABEL = re.compile(r"[\t|]Metaphor=")
_RANGE = re.compile(r"([0-9]{1,15})[:-]([0-9]{1,15})")


def is_labelled(text: str) -> bool:
    """Tell whether any word has a metaphor label."""
    return bool(_LABEL.search(text))


def read_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    """Yield each sentence. A word with no label is literal."""
    start = 0
    for block in read_blocks(lines, source):
        record = _record(block)
        attributes = [
            {key: value for key, _, value in (a.partition("=") for a in w.cells[MISC].split("|"))}
            for w in block.words
        ]
        placed = block.sentence().moved(start)
        start = placed.end + 1
        placed = (record and _at_ranges(placed.words, attributes)) or placed
        words = []
        for row, word, misc in zip(block.words, placed.words, attributes, strict=True):
            place = f"{source}, line {row.line}"
            metaphor = answer(misc.get("Metaphor", ""), "Metaphor", place)
            token = Token(
                text=word.text,
                start=word.start,
                end=word.end,
                lemma=word.text.lower() if row.cells[LEMMA] == "_" else row.cells[LEMMA],
                pos=row.cells[UPOS].strip("_"),
                metaphor=metaphor,
                score=score_of(misc.get("MetaphorScore"), metaphor),
            )
            words.append((token, list(_marks(misc, placed.words, place))))
        sentence = Sentence(
            text=placed.text,
            start=placed.start,
            end=placed.end,
            tokens=tuple(token for token, _ in words),
            idioms=gather_idioms(words, placed.text, placed.start),
        )
        times = times_of(record.get("start_time"), record.get("end_time"))
        note = SentenceNote(times=times, conllu="".join(block.lines))
        yield Entry.of(record, sentence, note, source=source, doc=Path(source).name)


def _record(block: Block) -> dict[str, object]:
    try:
        record = json.loads(block.comments.get(RECORD_COMMENT, "{}"))
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _at_ranges(
    words: Sequence[Word], attributes: Sequence[Mapping[str, str]]
) -> figcorpus.Sentence | None:
    """Put the words back at their offsets in the document, unless editing has spoilt those."""
    placed: list[Word] = []
    parts, room = [], WIDEST_GAP
    for word, misc in zip(words, attributes, strict=True):
        if not (span := _RANGE.fullmatch(misc.get("TokenRange", ""))):
            return None
        start = int(span[1])
        gap = start - placed[-1].end if placed else 0
        if not 0 <= gap <= room:
            return None
        room -= gap
        parts.append(" " * gap + word.text)
        placed.append(Word(word.text, start, start + len(word.text)))
    if not placed:
        return None
    return figcorpus.Sentence("".join(parts), placed[0].start, placed[-1].end, tuple(placed))


def _marks(misc: Mapping[str, str], words: Sequence[Word], place: str) -> Iterator[IdiomMark]:
    values = (misc.get(key, "").split(",") for key in IDIOM_KEYS)
    for name, ids, figurative, score, gloss in zip_longest(*values, fillvalue=""):
        if name:
            found, span = _RANGE.fullmatch(ids), None
            if found and 1 <= int(found[1]) <= int(found[2]) <= len(words):
                span = (words[int(found[1]) - 1].start, words[int(found[2]) - 1].end)
            yield IdiomMark(_unescaped(name), span, figurative, score, _unescaped(gloss), place)


def _unescaped(value: str) -> str:
    return unquote(value.replace("_", " "))
