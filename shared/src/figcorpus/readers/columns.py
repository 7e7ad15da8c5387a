"""Which of a table's columns holds the texts, and which the ids."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from figcorpus.errors import InputError
from figcorpus.readers.files import ReadingOptions
from figcorpus.tables import Table, plain_heading

_TEXTS = "text texts full_text body content contents sentence sentences passage utterance".split()
_TEXTS += "tweet tweets tweet_text post_text comment_text message transcript selftext".split()
# These tell a header from a row, but do not settle which of two columns of prose is meant.
_PERHAPS_TEXTS = """
    post posts comment comments speech response answer review description abstract article title
    headline question quote example paragraph document caption
""".split()
_IDS = "id doc_id document_id text_id doc identifier".split()
_OTHER_ID = re.compile(r"(?i:(?:post|tweet|comment|message|speech|response|row|item)[\W_]?id)|#")
HEADINGS = (*_TEXTS, *_PERHAPS_TEXTS, *_IDS, "author", "speaker", "date", "label", "year")

_SAMPLE = 1000
_MOST_LISTED = 100
_FEWEST_WORDS = 3  # In a column of prose, on average.
_FEWEST_CODES = 20  # Fewer cells may all differ by chance.
_WORD = re.compile(r"(?<!\S)\W{0,3}[^\W\d_][^\s\d/@]*(?!\S)")


class NoTextColumnError(InputError):
    """A table's text column is missing, or is not clear."""


class Columns(NamedTuple):
    """The column of texts, that of ids if there is one, and the names of the others."""

    text: int
    key: int | None
    carried: dict[int, str]


def count_words(cell: str) -> int:
    """Count a cell's words, leaving out numbers, codes and addresses."""
    return len(_WORD.findall(cell, 0, 2000))


def names_texts(table: Table) -> bool:
    """Tell whether a heading says that a column holds texts."""
    return table.find(_TEXTS + _PERHAPS_TEXTS) is not None


def choose_columns(table: Table, options: ReadingOptions) -> Columns:
    """Settle each column's part, from a table's first rows."""
    names = _names(table)
    if asked := options.text_column:
        text = _asked(table, names, asked, "--text-column")
    else:
        text = _text_column(table, names)
        is_named = text in _headed(names, _TEXTS + _PERHAPS_TEXTS)
        if len(names) > 1 and not is_named and text not in _prose_columns(table, names):
            options.warn(
                f'{table.source} has no column of sentences, so "{names[text]}" is read. '
                "For another, pass --text-column."
            )
    if asked := options.id_column:
        key: int | None = _asked(table, names, asked, "--id-column")
    else:
        key = _id_column(table, names, text)
    if not any(_values(table, text)):
        options.warn(f'{table.source}: the column "{names[text]}" is empty in every row.')
    carried = {column: name for column, name in names.items() if column not in (text, key)}
    return Columns(text, key, carried)


def _names(table: Table) -> dict[int, str]:
    """Give a name of its own to each column that has a heading or a value."""
    used = {c for row in table.rows for c, cell in enumerate(row.cells) if cell.strip()}
    headed = {column: name for column, name in enumerate(table.header) if name}
    names: dict[str, int] = {}
    for column in sorted({*used, *headed}):
        name = headed.get(column, f"column {column + 1}")
        names[f"{name} (column {column + 1})" if name in names else name] = column
    return {column: name for name, column in names.items()}


def _asked(table: Table, names: dict[int, str], asked: str, option: str) -> int:
    for same in (str, plain_heading):
        for column, name in names.items():
            if same(asked) and same(name) == same(asked):
                return column
    if asked.isdecimal() and len(asked) < 10 and int(asked) - 1 in names:
        return int(asked) - 1
    is_text = option == "--text-column"
    likely = (
        _prose_columns(table, names)
        if is_text
        else [c for c in [table.find(_IDS)] if c is not None]
    )
    raise (NoTextColumnError if is_text else InputError)(
        f'{table.source} has no column "{asked}". {_listing(table, names, option, likely)}'
    )


def _text_column(table: Table, names: dict[int, str]) -> int:
    prose = _prose_columns(table, names)
    worded = dict.fromkeys(c for c in names if any(map(count_words, _values(table, c))))
    for candidates in (
        _headed(names, ["text"]),
        sorted(set(prose).intersection(_headed(names, _TEXTS))),
        prose,
        [] if prose else [c for c in _headed(names, _TEXTS + _PERHAPS_TEXTS) if c in worded],
        [] if prose else list(worded),
        list(names),
    ):
        if len(candidates) == 1:
            return candidates[0]
    raise NoTextColumnError(
        f"{table.source}: it is not clear which column holds the texts. "
        + _listing(table, names, "--text-column", prose)
    )


def _prose_columns(table: Table, names: dict[int, str]) -> list[int]:
    """Return the columns of running text, the longest first."""
    lengths = {c: fmean(list(map(count_words, _values(table, c))) or [0]) for c in names}
    longest = max(lengths.values(), default=0)
    least = max(longest / 4, _FEWEST_WORDS) if longest >= _FEWEST_WORDS else max(longest / 2, 1.5)
    return sorted((c for c in names if lengths[c] >= least), key=lambda c: -lengths[c])


def _id_column(table: Table, names: dict[int, str], text: int) -> int | None:
    others = {column: name for column, name in names.items() if column != text}
    for heading in _IDS:
        if found := _headed(others, [heading]):
            return found[0]
    unique, filled = [], [row for row in table.rows if row.width]
    for column, name in others.items():
        if table.header and not _OTHER_ID.fullmatch(name):
            continue
        cells = [row.cell(column).strip() for row in filled]
        is_id = table.header or _are_codes(cells, column)
        if is_id and all(cells) and len(set(cells)) == len(cells):
            unique.append(column)
    return unique[0] if len(unique) == 1 else None


def _are_codes(cells: Sequence[str], column: int) -> bool:
    """Without a heading, an id is a code in the first column, or one of many with letters."""
    if not all(re.fullmatch(r"[\w-]+", cell) for cell in cells):
        return False
    coded = [cell for cell in cells if re.search(r"\d", cell)]
    if column == 0 and len(coded) == len(cells):
        return not any(re.match(r"\d{4}-\d\d-\d\d", cell) for cell in cells)
    return len(coded) >= _FEWEST_CODES and all(re.search("[a-zA-Z]", cell) for cell in cells)


def _headed(names: dict[int, str], headings: Sequence[str]) -> list[int]:
    wanted = set(map(plain_heading, headings))
    return [column for column, name in names.items() if plain_heading(name) in wanted]


def _values(table: Table, column: int) -> Iterator[str]:
    return islice((cell for row in table.rows if (cell := row.cell(column).strip())), _SAMPLE)


def _listing(table: Table, names: dict[int, str], option: str, likely: Sequence[int]) -> str:
    column = likely[0] if likely else min(names, default=0)
    shown = list(names)[:_MOST_LISTED]
    if table.header:
        listed, name = ", ".join(names[c] for c in shown), names.get(column, "")
        choice = name if re.fullmatch(r"\w[\w.-]*", name) else f'"{name}"'
    else:
        listed = ", ".join(f'{c + 1} ("{next(_values(table, c))[:30]}")' for c in shown)
        choice = str(column + 1)
    example = choice if len(likely) == 1 else f"with one of them, as in {option} {choice}"
    listed += f" and {len(names) - len(shown):,} more" * (len(names) > len(shown))
    return f"Its columns are {listed}. Pass {option} {example}."
