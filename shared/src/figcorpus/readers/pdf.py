"""PDF with a text layer: its paragraphs, without running heads, and with broken words mended."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

import pypdfium2
from pypdfium2 import raw

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile
from figcorpus.readers.hyphens import rejoin_words

# PDFium puts one of these in place of a hyphen and the line break after it.
_HYPHEN_MARKS = "\x02\ufffe"
_LINE = re.compile(rf"[^\r\n{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?")
_PAGE_NUMBER = re.compile(r"(?i)[-\u2013 ]*(?:page )?\d{1,3}(?: ?(?:of|/) ?\d{1,4})?[-\u2013 ]*")
_PARAGRAPH_GAP = 1.4  # Times the page's usual distance between lines.
_FEWEST_REPEATS = 3


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document."""
    try:
        pdf = pypdfium2.PdfDocument(file.stream)
        try:
            pages = [_lines(page) for page in pdf]
        finally:
            pdf.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{file.name} has a password. Save a copy without one.") from error
        raise InputError(
            f"{file.name} is damaged, or is not a PDF file. Download or export it again."
        ) from error
    remedy = "Run it through OCR (in Acrobat, or with ocrmypdf) and try again."
    blank = [number for number, lines in enumerate(pages, start=1) if not lines]
    if len(blank) == len(pages):
        raise InputError(f"{file.name} has no text layer; it is probably a scan. {remedy}")
    if blank:
        listed = ", ".join(map(str, blank[:10])) + ", ..." * (len(blank) > 10)
        file.options.warn(
            f"{file.name} has no text on page{'s' * (len(blank) > 1)} {listed}. "
            f"Is part of it a scan? {remedy}"
        )
    text = "\n".join(filter(None, ("\n".join(lines).strip() for lines in _without_margins(pages))))
    yield file.document(rejoin_words(text))


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    """Return a page's lines, with an empty one wherever the page leaves a gap."""
    layer = page.get_textpage()
    lines, heights = [], []
    for line in _LINE.finditer(layer.get_text_range()):
        if line[0].strip():
            lines.append(re.sub(f"[{_HYPHEN_MARKS}]", "-", line[0]).strip())
            index = raw.FPDFText_GetCharIndexFromTextIndex(layer, line.start())
            heights.append(layer.get_charbox(max(index, 0), loose=True)[1])
    layer.close()
    page.close()
    drops = [upper - lower for upper, lower in pairwise(heights)]
    usual = median_low([drop for drop in drops if drop > 1] or [0])
    spaced = lines[:1]
    for text, drop in zip(lines[1:], drops, strict=True):
        spaced += ["", text] if drop > max(1, _PARAGRAPH_GAP * usual) else [text]
    return spaced


def _without_margins(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop a page's first or last line if it is a page number, or stands apart on most pages."""
    edges = Counter(shape for lines in pages for shape in set(_edges(lines).values()))
    fewest = max(_FEWEST_REPEATS, len(pages) / 3)
    for lines in pages:
        dropped = {index for index, shape in _edges(lines).items() if edges[shape] >= fewest}
        if len(lines) > 1:
            dropped |= {i for i in (0, len(lines) - 1) if _PAGE_NUMBER.fullmatch(lines[i])}
        yield [line for index, line in enumerate(lines) if index not in dropped]


def _edges(lines: list[str]) -> dict[int, str]:
    ends = ((0, 1), (len(lines) - 1, len(lines) - 2)) if len(lines) > 2 else ()
    return {edge: re.sub(r"\d+", "0", lines[edge]) for edge, inner in ends if not lines[inner]}
