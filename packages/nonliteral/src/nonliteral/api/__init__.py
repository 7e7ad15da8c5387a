"""The Python interface, and the whole table of formats: the report is one too."""

from pathlib import Path

from nonliteral import formats

FORMATS = formats.FORMATS | {
    "html": formats.Format("nonliteral.report.writer", (".html", ".htm"), is_readable=False)
}


def refusal(path: Path) -> str:
    """Say that no format is written under a file's suffix."""
    *others, last = (each.suffixes[0] for each in FORMATS.values())
    return f"{path}: {path.suffix} is not an output format. Use {', '.join(others)} or {last}"
