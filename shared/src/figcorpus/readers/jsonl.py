"""JSON Lines, or one JSON list: a document a record."""

import json
from collections.abc import Iterator

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.plaintext import lines_of
from figcorpus.readers.columns import count_words, documents_of
from figcorpus.readers.files import InputFile
from figcorpus.tables import Row, Table

__all__: list[str] = []

_REMEDY = 'Give each line one record, such as {"id": 1, "text": "Hopes faded."}.'


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the records. A nested key is a column of its own, as in user.name."""
    columns: dict[str, None] = {}
    rows = []
    for line, record in _records(file):
        if not isinstance(record, dict | str):
            raise InputError(f"{file.name}, line {line}: expected a record. {_REMEDY}")
        cells = dict(_flat(record)) if isinstance(record, dict) else {"text": record}
        columns |= dict.fromkeys(cells)
        rows.append(Row(line, tuple(cells.get(key, "") for key in columns)))
    yield from documents_of(Table(file.name, tuple(columns), tuple(rows)), file)


def _records(file: InputFile) -> Iterator[tuple[int, object]]:
    try:
        whole = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        # A file of JSON Lines has "Extra data" after its first record, which is on one line.
        if file.text.lstrip().startswith(("[\n", "[\r", "[{", "{\n", "{\r")):
            line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
            raise InputError(f"{file.name}, line {line}: not valid JSON. {_REMEDY}") from error
    else:
        yield from ((1, record) for record in _listed(whole))
        return
    for number, text in enumerate(lines_of(file.text), start=1):
        try:
            if text.strip():
                yield number, json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file.name}, line {number}: not valid JSON. {_REMEDY}") from error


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
