"""JSON Lines, or one JSON list: a document a record."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.limits import LONGEST_ROW, MOST_COLUMNS
from figcorpus.plaintext import lines_of
from figcorpus.quoting import too_wide
from figcorpus.readers.columns import choose_columns, count_words
from figcorpus.readers.files import InputFile
from figcorpus.readers.rows import document_of, no_rows
from figcorpus.readers.samples import take_sample
from figcorpus.tables import Row, Table

_REMEDY = 'Give each line one record, such as {"id": 1, "text": "Hopes faded."}.'


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the records. A nested key is a column of its own, as in user.name."""
    keys: dict[str, int] = {}
    rows, sent = _rows(file, keys), file.lines_sent(at_least=1)
    filled = (Row(line, tuple(row.get(c, "") for c in range(len(keys)))) for line, row in rows)
    sample = take_sample(filled, must_wait=lambda row: row.line >= sent)
    if not sample:
        yield no_rows(file, file.name)
        return
    columns = choose_columns(Table(file.name, tuple(keys), tuple(sample)), file.options)
    known = len(keys)
    every = chain((dict(enumerate(row.cells)) for row in sample), (row for _, row in rows))
    for number, cells in enumerate(every, start=1):
        if len(keys) > known:  # Keys that the sample lacked.
            new = list(islice(reversed(keys), len(keys) - known))
            columns.carried.update(enumerate(reversed(new), start=known))
            known = len(keys)
        yield document_of(cells, number, columns, file)


def _rows(file: InputFile, keys: dict[str, int]) -> Iterator[tuple[int, dict[int, str]]]:
    """Yield each record's line, and its cells by column. `keys` gains each new key's column."""
    for line, record in _records(file):
        if not isinstance(record, dict | str):
            raise InputError(f"{file.name}, line {line}: expected a record. {_REMEDY}")
        row = {}
        try:
            for key, cell in _flat(record) if isinstance(record, dict) else [("text", record)]:
                row[keys.setdefault(key, len(keys))] = cell
                if len(keys) > MOST_COLUMNS:
                    raise too_wide(f"{file.name}, line {line}")
        except RecursionError as error:
            raise _invalid(file, line) from error
        yield line, row


def _records(file: InputFile) -> Iterator[tuple[int, object]]:
    if _spans_lines(file):
        try:
            whole = json.loads(file.text)
        except (ValueError, RecursionError) as error:
            raise _invalid(file, getattr(error, "lineno", 1)) from error
        yield from ((1, record) for record in _listed(whole))
        return
    values = _values(file)
    for line, first in islice(values, 1):
        records = _listed(first)
        second = [] if records == [first] else list(islice(values, 1))
        yield from [(line, first), *second] if second else ((line, each) for each in records)
    yield from values


def _values(file: InputFile) -> Iterator[tuple[int, object]]:
    for number, text in enumerate(file.lines(), start=1):
        try:
            if text.strip():
                yield number, json.loads(text)
        except (ValueError, RecursionError) as error:
            raise _invalid(file, number) from error


def _spans_lines(file: InputFile) -> bool:
    """Tell one JSON value, which must be held whole, from a value on each line."""
    first = next(lines_of(file.head(lines=1).lstrip()), "").rstrip()
    if len(first) > LONGEST_ROW:
        return file.suffix == "json"
    try:
        json.loads(first)
    except (ValueError, RecursionError) as error:
        return bool(first) and getattr(error, "pos", 0) == len(first)
    return False


def _invalid(file: InputFile, line: int) -> InputError:
    return InputError(f"{file.name}, line {line}: not valid JSON. {_REMEDY}")


def _listed(whole: object) -> list[object]:
    """Web services wrap their list of records, as in {"data": [...], "meta": {...}}."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    lists = [v for v in whole.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    is_record = any(isinstance(v, str) and count_words(v) > 1 for v in whole.values())
    return lists[0] if len(lists) == 1 and not is_record and "text" not in whole else [whole]


def _flat(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict) and not prefix:
            yield from _flat(value, f"{key}.")
        elif isinstance(value, str) or value is None:
            yield prefix + key, value or ""
        else:
            yield prefix + key, json.dumps(value, ensure_ascii=False)
