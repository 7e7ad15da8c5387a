"""Tables of figures, as plain text."""

import io
from collections.abc import Iterable, Sequence

from nonliteral.controls import visible

_NEVER_WRAPPED = 1_000_000


def table_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Align the first column to the left, and the others to the right."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    first, *others = (Text(visible(heading)) for heading in header)
    columns = (Column(heading, justify="right") for heading in others)
    table = Table(Column(first), *columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(visible(cell)) for cell in row))
    file = io.StringIO()
    Console(file=file, width=_NEVER_WRAPPED, color_system=None, force_jupyter=False).print(table)
    return file.getvalue().splitlines()
