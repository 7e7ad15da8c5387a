"""The fast recipe against the reference recipe, in one run."""

import platform
import statistics
from typing import Any

import numpy as np
import torch
from experiments import peak_megabytes, sample, tagger, vua, xy
from pages import NOT_RUN, table, write_page
from setting import Setting
from store import measured

from seq_metaphor import GEBTagger
from seq_metaphor.channels import Channel, FeatureCache
from seq_metaphor.devices import has_bfloat16, torch_device


class RandomChannel(Channel):
    """Noise of a real channel's width, to time training where its files cannot be had."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions

    @property
    def width(self) -> int:
        return self.dimensions

    def embed(self, sentences: Any, *, device: str = "cpu") -> list[np.ndarray]:
        random = np.random.default_rng(0)
        return [random.standard_normal((len(w), self.width), np.float32) for w in sentences]


def _variants(setting: Setting) -> dict[str, dict[str, Any]]:
    variants = {"fast": {}, "reference": {"recipe": "reference"}}
    if torch_device(setting.device).type == "cuda":
        variants["fast, CUDA graphs"] = {"cuda_graphs": True}
    return variants


def _hardware(setting: Setting) -> str:
    device = torch_device(setting.device)
    name = f"{torch.get_num_threads()} thread(s) of an {platform.machine()} CPU"
    if device.type == "cuda":
        name = torch.cuda.get_device_name()
    return f"{name}, {'with' if has_bfloat16(device) else 'without'} bfloat16"


def _rows(results: dict[str, dict[str, Any]]) -> list[list[str]]:
    # The first epochs also pay for choosing kernels and recording graphs.
    seconds = {name: statistics.median(each["seconds"][-3:]) for name, each in results.items()}
    return [
        [name, f"{seconds[name]:.2f}", f"{seconds['reference'] / seconds[name]:.1f}"]
        for name in results
    ]


def speed(setting: Setting) -> None:
    """Time both recipes' epochs, and score both after as many."""
    schedule, device = setting.plan.speed, torch_device(setting.device).type

    def run() -> dict[str, Any]:
        results = {}
        channels = [setting.channel(letter) for letter in "GEB"]
        FeatureCache().fill(channels, [row.words for row in vua("val")], device=setting.device)
        for name, parameters in _variants(setting).items():
            model = tagger(setting, "PoS+Abst+GEB", schedule, 0, setting.layer)
            model.set_params(**parameters)
            model.fit(*xy(sample(vua("train"), schedule.sentences)))
            seconds = [round(epoch["seconds"], 3) for epoch in model.history_[0]]
            results[name] = {"seconds": seconds, "f1": model.score(*xy(vua("val")))}
        return {"recipes": results, "hardware": _hardware(setting), "peak_mb": peak_megabytes()}

    key = {"speed": device, "epochs": schedule.epochs, "sentences": schedule.sentences}
    blocks = [NOT_RUN]
    if found := measured(setting, key, run):
        rows = [
            [*row, f"{100 * each['f1']:.1f}"]
            for row, each in zip(_rows(found["recipes"]), found["recipes"].values(), strict=True)
        ]
        header = ["Recipe", "Median seconds an epoch", "Times as fast", "F1 on VUA's val split"]
        blocks = [f"On {found['hardware']}.", table(header, rows)]
    caption = f"{setting.caption(schedule)} The model is PoS+Abst+GEB."
    write_page(setting, "speed", "The fast recipe against the reference recipe", caption, *blocks)


def profile(setting: Setting) -> None:
    """Time and profile the recipes on random features of the paper's widths. Needs no encoder."""
    rows = sample(vua("train"), setting.plan.speed.sentences)
    data = [row.words for row in rows], [row.labels for row in rows]
    channels = [RandomChannel(width) for width in (300, 1024, 1024)]
    model = GEBTagger(channels, epochs=5, validation_fraction=0, device=setting.device)
    results = {}
    for name, parameters in _variants(setting).items():
        fitted = GEBTagger(**model.get_params() | parameters).fit(*data)
        results[name] = {"seconds": [epoch["seconds"] for epoch in fitted.history_[0]]}
    print(f"On {_hardware(setting)}.\n")
    print(table(["Recipe", "Median seconds an epoch", "Times as fast"], _rows(results)))
    with torch.profiler.profile() as profiler:
        model.set_params(epochs=1).fit(*data)
    kind = "device" if torch_device(setting.device).type == "cuda" else "cpu"
    print(profiler.key_averages().table(sort_by=f"self_{kind}_time_total", row_limit=15))
