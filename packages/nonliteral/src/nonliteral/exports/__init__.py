"""Reading back what ``tag`` and the report wrote, with the labels as people have left them."""

import os
from collections.abc import Iterator

import figcorpus
from figcorpus import InputError, Word, split_words
from figcorpus.readers import format_of
from figcorpus.readers.files import InputFile, opened
from nonliteral.exports.entries import Entry, Tagged, in_documents, no_labels
from nonliteral.records import Sentence


def is_export(path: str) -> bool:
    """Tell whether a file holds labels. One that cannot be read, or read twice, does not."""
    if not os.path.isfile(path):
        return False
    try:
        with opened(path) as file:
            return has_labels(file)
    except InputError:
        return False


def read_export(path: str) -> Iterator[Tagged]:
    """Yield a labelled file's sentences. Their documents have no `text`."""
    with opened(path) as file:
        yield from read_labels(file)


def has_labels(file: InputFile) -> bool:
    """Tell whether an open file holds labels."""
    kind = kind_of(file)
    if kind == "jsonl":
        from nonliteral.exports import jsonl

        return jsonl.is_labelled(file.head(lines=1))
    if kind == "conllu":
        from nonliteral.exports import conllu

        return conllu.is_labelled(file.head())
    if kind in ("csv", "xlsx"):
        from nonliteral.exports import tables

        return tables.is_labelled(file, excel=kind == "xlsx")
    return False


def read_labels(file: InputFile) -> Iterator[Tagged]:
    """Yield an open file's labelled sentences, or say what is wrong with it."""
    return in_documents(read_entries(file))


def kind_of(file: InputFile) -> str:
    """Name a file's format. An export that was piped or renamed is known by how it opens."""
    kind = format_of(file)
    if kind != "text" or file.options.input_format:
        return kind
    opening = file.head()[:100].lstrip()
    if opening.startswith("{"):
        return "jsonl"
    if opening.startswith("# newdoc"):
        return "conllu"
    return "csv" if opening.startswith("document,sentence,") else kind


def all_words(sentence: Sentence) -> figcorpus.Sentence:
    """Return a sentence with its tokens, and the words whose rows have been filtered out."""
    words: list[Word] = []
    end = sentence.start
    last = Word("", sentence.end, sentence.end)
    for word in [*(Word(t.text, t.start, t.end) for t in sentence.tokens), last]:
        if gap := sentence.text[end - sentence.start : word.start - sentence.start].rstrip():
            words += [Word(w.text, end + w.start, end + w.end) for w in split_words(gap)]
        words.append(word)
        end = word.end
    return figcorpus.Sentence(sentence.text, sentence.start, sentence.end, tuple(words[:-1]))


def read_entries(file: InputFile) -> Iterator[Entry]:
    """Yield an open file's labelled sentences, not yet gathered into documents."""
    kind = kind_of(file)
    if kind == "jsonl":  # It has its own messages for records without labels.
        from nonliteral.exports import jsonl

        return jsonl.read_entries(file.lines(), file.source)
    # Opening a workbook parses all its strings, so its reader does this check on the way.
    if kind != "xlsx" and not has_labels(file):
        raise no_labels(file.name)
    if kind == "conllu":
        from nonliteral.exports import conllu

        return conllu.read_entries(file.lines(), file.source)
    from nonliteral.exports import tables

    return tables.read_entries(file, excel=kind == "xlsx")
