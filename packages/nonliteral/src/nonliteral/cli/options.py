"""Options that several commands share."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from idiom_fusion import Idiom
    from nonliteral.pipeline import Pipeline

_Command = Callable[..., None]

FORMATS = click.Choice(["text", "jsonl"])

device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where to compute. cuda needs the torch extra.",
)
_MODEL_OPTIONS = (
    click.option(
        "--idioms",
        type=Path,
        metavar="FILE",
        multiple=True,
        help="More idioms, one a line. A tab and a gloss may follow. May be given again.",
    ),
    click.option(
        "--threshold",
        type=float,
        metavar="P",
        help="The score, from 0 to 1, from which a word or an idiom counts as figurative. "
        "By default the model's own, one for words and one for idioms.",
    ),
    click.option(
        "--model",
        metavar="NAME|DIR",
        default="small",
        help="small (the default), large (more accurate, slower, fetches 1.4 GB once), "
        "or a folder that train wrote.",
    ),
    device_option,
)
_READING_OPTIONS = (
    click.option(
        "--text-column",
        metavar="NAME|N",
        help="A table's column of texts, by heading or counting from 1. Needed only if unclear.",
    ),
    click.option(
        "--id-column", metavar="NAME|N", help="A table's column that names each document."
    ),
    click.option(
        "--input-format",
        type=click.Choice("text csv xlsx jsonl docx pdf tei html srt vtt conllu".split()),
        metavar="NAME",
        help="Read inputs as text, csv, xlsx, jsonl, docx, pdf, tei, html, srt, vtt or conllu. "
        "By default by each file's suffix.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The inputs' encoding, such as mac-roman or iso-8859-2. "
        "By default UTF-8, UTF-16 or Windows-1252 is detected.",
    ),
    click.option(
        "--pretokenized",
        is_flag=True,
        help="Read one sentence a line, with words split at white space.",
    ),
)


@dataclass(frozen=True)
class ModelChoice:
    """The options that say how to tag."""

    idioms: Sequence[Path]
    threshold: float | None
    model: str
    device: str

    def read_idioms(self) -> tuple["Idiom", ...]:
        """Return the idioms of every ``--idioms`` file."""
        from idiom_fusion import read_idioms

        return tuple(idiom for path in self.idioms for idiom in read_idioms(path))

    def load(self) -> "Pipeline":
        """Open the model."""
        from nonliteral.pipeline import Pipeline

        # The spotter is many objects that last until exit, so the garbage collector can skip them.
        gc.disable()
        try:
            idioms = self.read_idioms()
            return Pipeline.load(
                self.model, device=self.device, threshold=self.threshold, idioms=idioms
            )
        finally:
            gc.freeze()
            gc.enable()


def model_options(command: _Command) -> _Command:
    """Add the model's options. The command gets them together, as `choice`."""

    @wraps(command)
    def with_choice(**given: Any) -> None:
        command(choice=ModelChoice(*(given.pop(f.name) for f in fields(ModelChoice))), **given)

    return _with(_MODEL_OPTIONS, with_choice)


def reading_options(command: _Command) -> _Command:
    """Add the options that figcorpus's `ReadingOptions` takes."""
    return _with(_READING_OPTIONS, command)


def _with(options: Sequence[Callable[[_Command], _Command]], command: _Command) -> _Command:
    return reduce(lambda inner, option: option(inner), reversed(options), command)
