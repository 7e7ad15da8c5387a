"""A user's examples: a table of passages, each with its idiom in brackets, and a label."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from figcorpus import InputError
from figcorpus.tables import Row, Table, read_delimited
from idiom_fusion.naming import idiom_key, idiom_name
from idiom_fusion.spotting.inventory import Idiom
from idiom_fusion.usage import Usage, excerpt

_TEXT = ("text", "passage", "sentence", "example", "context")
_LABEL = ("label", "figurative", "is figurative", "idiomatic", "literal", "is literal")
_OTHER_LABEL = ("labels", "class", "reading", "usage", "use", "sense", "gold", "annotation")
_IDIOM = ("idiom", "expression", "phrase")
_READINGS = dict.fromkeys("figurative figuratively fig f idiomatic i nonliteral".split(), True)
_READINGS |= dict.fromkeys("literal literally lit l".split(), False)
_READINGS |= {"non-literal": True, "metaphorical": True}
_ANSWERS = dict.fromkeys("1 1.0 1,0 true t yes y".split(), True)
_ANSWERS |= dict.fromkeys("0 0.0 0,0 false f no n".split(), False)
_NOT_LITERAL = re.compile(r"no[nt][\W_]*literal|fig|idiom|metaphor")
_LITERAL = re.compile(r"literal|(?<![a-z])lit(?![a-z])|^no[nt](?![a-z])")
_LAYOUT = "Give it the columns text, with each idiom in [brackets], and label."


def read_usages(path: str | os.PathLike[str]) -> tuple[list[Usage], list[bool]]:
    """Read a delimited table, and return its usages and whether each is figurative.

    The columns are ``text``, with the idiom in brackets; ``label``, which is figurative or
    literal, or else 1 or 0; and, if you like, ``idiom``. Without that, each idiom is named from
    its marked words.

    Raises:
        InputError: The file cannot be read, or a row marks no idiom or has no label.
    """
    table = read_delimited(path, headings=(*_TEXT, *_LABEL, *_IDIOM), is_data=_is_example)
    table = table if table.header else _with_unknown_header(table)
    rows = [row for row in table.rows if row.width and not _is_remark(row, table)]
    if not rows:
        raise InputError(f"{table.source} has no examples. {_LAYOUT}")
    text = _column(table, rows, _TEXT, lambda cell: "[" in cell, "passages")
    label = _column(table, rows, _LABEL + _OTHER_LABEL, _is_label, "labels")
    idiom = None if (headed := table.find(_IDIOM)) in (text, label) else headed
    meanings = _meanings(table, rows, label)
    usages, labels = [], []
    for row in rows:
        try:
            if table.header and row.width > len(table.header):
                raise InputError(
                    "this row has more cells than the header. Put the passage in quotation marks."
                )
            usages.append(_usage(row.cell(text), "" if idiom is None else row.cell(idiom)))
            labels.append(_label(row.cell(label), meanings))
        except InputError as error:
            raise InputError(f"{table.source}, line {row.line}: {error}") from error
    names: dict[tuple[str, ...], str] = {}
    return [replace(u, idiom=names.setdefault(idiom_key(u.idiom), u.idiom)) for u in usages], labels


def _is_example(row: Row) -> bool:
    """Keep a row labelled "literal" from being taken for a header."""
    return any("[" in cell for cell in row.cells) and any(map(_is_label, row.cells))


def _with_unknown_header(table: Table) -> Table:
    """Take the first full row for the header, if it has neither a passage nor a label."""
    first = next((i for i, row in enumerate(table.rows) if row.width > 1), None)
    if first is None or any("[" in cell or _is_label(cell) for cell in table.rows[first].cells):
        return table
    header = tuple(cell.strip() for cell in table.rows[first].cells)
    return Table(table.source, header, table.rows[first + 1 :])


def _is_remark(row: Row, table: Table) -> bool:
    """Tell a comment, a repeated header, or a title where there is no header, from an example."""
    if any("[" in cell for cell in row.cells):
        return False
    is_header = tuple(cell.strip() for cell in row.cells) == table.header
    is_title = not table.header and row.width == 1 and row.line < 4
    return is_header or is_title or row.cells[0].startswith("#")


def _column(
    table: Table, rows: list[Row], headings: Sequence[str], fits: Callable[[str], bool], what: str
) -> int:
    """Find a column by its heading, or else as the only one that mostly holds the right thing."""
    named = [c for heading in headings if (c := table.find([heading])) is not None]
    columns = range(max(row.width for row in rows))
    fitting = [c for c in columns if 2 * sum(fits(row.cell(c)) for row in rows) > len(rows)]
    if named:
        return next((column for column in named if column in fitting), named[0])
    if len(fitting) != 1:
        found = f" Its columns are {', '.join(table.header)}." if table.header else ""
        problem = "has more than one column that could hold" if fitting else "has no column of"
        raise InputError(f"{table.source} {problem} {what}.{found} {_LAYOUT}")
    return fitting[0]


def _word(cell: str) -> str:
    return cell.strip().lower().removesuffix(".")


def _is_label(cell: str) -> bool:
    return _word(cell) in _READINGS or _word(cell) in _ANSWERS


def _meanings(table: Table, rows: list[Row], column: int) -> dict[str, bool]:
    """Under "literal", yes means literal. "F" is false beside "T", and otherwise figurative."""
    words = {_word(row.cell(column)) for row in rows}
    if words.isdisjoint(_ANSWERS.keys() - _READINGS.keys()):
        return _READINGS
    asks_literal = _asks_literal(table, column)
    answers = {word: yes != asks_literal for word, yes in _ANSWERS.items()}
    return _READINGS | answers if "t" in words else answers | _READINGS


def _asks_literal(table: Table, column: int) -> bool:
    """Tell from its heading whether 1 or yes means literal. A guess could reverse every label."""
    heading = table.header[column] if column < len(table.header) else ""
    if not heading or any(table.find([name]) == column for name in ("label", *_OTHER_LABEL)):
        return False
    literal = bool(_LITERAL.search(_NOT_LITERAL.sub("", heading.lower())))
    if literal == bool(_NOT_LITERAL.search(heading.lower())):
        raise InputError(
            f"{table.source}: the column {excerpt(heading)} does not say what 1 or yes means. "
            "Head the column of labels figurative or literal, or write those words in it."
        )
    return literal


def _usage(text: str, idiom: str) -> Usage:
    usage = Usage.from_marked(text.strip(), idiom)
    return replace(usage, idiom=Idiom(idiom_name(usage)).name)


def _label(cell: str, meanings: dict[str, bool]) -> bool:
    if (label := meanings.get(_word(cell))) is None:
        problem = f"{excerpt(cell)} is not a label" if cell.strip() else "the label is missing"
        raise InputError(f"{problem}. Write figurative or literal, or remove the row.")
    return label
