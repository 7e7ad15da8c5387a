"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

__all__: list[str] = []


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


ModelOption = Annotated[
    str, typer.Option("--model", metavar="NAME|DIR", help="small, or a folder that train wrote.")
]
DeviceOption = Annotated[
    Device, typer.Option("--device", help="Where to compute. cuda needs the torch extra.")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(
        "--threshold",
        metavar="P",
        help="The score, from 0 to 1, from which a word or an idiom counts as figurative. "
        "By default the model's own: 0.5 for small.",
    ),
]
IdiomsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--idioms",
        metavar="FILE",
        help="More idioms, one a line. A tab and a gloss may follow. May be given again.",
    ),
]
