"""Reading layers' values from a file that people and spreadsheets have edited."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from figcorpus import InputError
from nonliteral.records.schema import Layer

# The most characters between a sentence's words that are ever filled in from offsets alone.
WIDEST_GAP = 1_000_000
UNNUMBERED = -1  # A reader's number for a sentence that simply follows the one before.
# Which of a layer's names a format uses.
Naming = Literal["key", "column", "conllu"]

# Excel saves TRUE and FALSE in its own language.
_YES = "1 1.0 1,0 1.00 1,00 yes y true t x \u2713 \u2714 wahr vrai verdadero verdadeiro vero waar"
_NO = "0 0.0 0,0 0.00 0,00 no n false f - falsch faux falso onwaar"
_ANSWERS = dict.fromkeys([*_YES.split(), "metaphor", "figurative", "mrw"], True)
_ANSWERS |= dict.fromkeys([*_NO.split(), "literal", ""], False)


def read_values(
    layers: Iterable[Layer], cells: Mapping[str, object], naming: Naming, place: str, text: str = ""
) -> dict[str, Any]:
    """Return each layer's value by its key. `text` is the token's or the span's, for defaults."""
    values: dict[str, Any] = {"text": text}
    for layer in layers:
        name = getattr(layer, naming)
        value = read_value(layer, cells.get(name), f"{place}: {name}")
        if value is None:
            value = layer.type() if layer.is_required else layer.default(values)
        values[layer.key] = value
    del values["text"]
    return values


def read_value(layer: Layer, cell: object, subject: str) -> Any:
    """Return one value, or None if the cell is empty. `subject` names the cell in messages."""
    if cell is None or not (text := str(cell)).strip():
        return None
    if layer.type is str:
        return text
    if layer.type is bool:
        value: object = _ANSWERS.get(text.strip().lstrip("'").lower())
        remedy = "Write 1, yes, TRUE or x for yes, and 0, no, FALSE or nothing for no."
    else:
        value = _number(text, layer)
        remedy = f"Write a number{' from 0 to 1' * layer.is_probability}, or nothing."
    # Spreadsheets spoil scores that nobody has touched, so those just get their default.
    if value is None and layer.editable:
        raise InputError(f'{subject} is "{text[:40]}". {remedy}')
    return value


def _number(text: str, layer: Layer) -> object:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    is_valid = 0 <= number <= 1 if layer.is_probability else math.isfinite(number)
    return layer.type(number) if is_valid else None


def no_labels(name: str) -> InputError:
    """Explain that a file is not a labelled one."""
    return InputError(
        f"{name} holds no labels. Give a .csv, .xlsx, .conllu or .jsonl file that "
        "nonliteral tag wrote, or the report's corrections."
    )
