"""Figures 2 and 5: F1 at each of BERT's layers."""

from statistics import fmean

from experiments import on_vua, sample, scores, vua
from matplotlib.figure import Figure
from pages import NOT_RUN, save_plot, table, write_page
from setting import ON_VAL, Setting

from seq_metaphor.channels import FeatureCache

WITH_BERT, WITHOUT_BERT = ("B", "GB", "EB", "GEB"), ("G", "E", "GE")


def fill_layers(setting: Setting, rows: list) -> None:
    """Cache every layer in one pass, where a run for each would take a pass for each."""
    layers = [setting.channel("B", layer) for layer in setting.layers]
    FeatureCache().fill(layers, [row.words for row in rows], device=setting.device)


def f1_by_layer(setting: Setting, model: str) -> dict[int, float]:
    """Return the F1 on VUA's val split at each layer that has been run."""
    step = 1 if model == "B" else setting.plan.sweep_step
    schedule = setting.plan.sweep
    if setting.train:
        fill_layers(setting, sample(vua("train"), schedule.sentences) + vua("val"))
    found = {
        layer: scores(on_vua(setting, model, schedule, split="val", layer=layer))
        for layer in setting.layers
        if (layer - setting.layer) % step == 0
    }
    return {layer: fmean(values) for layer, values in found.items() if values}


def _curves(setting: Setting) -> dict[str, dict[int, float]]:
    curves = {model: f1_by_layer(setting, model) for model in WITH_BERT}
    for model in WITHOUT_BERT:
        values = scores(on_vua(setting, model, setting.plan.sweep, split="val"))
        curves[model] = dict.fromkeys(setting.layers, fmean(values)) if values else {}
    return curves


def figure_2(setting: Setting) -> None:
    """Plot every combination's F1 against the layer."""
    curves = _curves(setting)
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for model, curve in curves.items():
        axes.plot(curve.keys(), curve.values(), "o-" if "B" in model else "--", label=model)
    axes.set(xlabel="BERT layer", ylabel="F1", xticks=setting.layers)
    figure.legend(loc="outside right upper")
    best = {model: max(curves[model], key=curves[model].get, default=NOT_RUN) for model in curves}
    write_page(
        setting,
        "figure2",
        "Figure 2: the layer sweep",
        f"{setting.caption(setting.plan.sweep)} {ON_VAL}",
        save_plot(setting, "figure2", figure, "F1 against the layer"),
        f"The best layer for B alone is {best['B']} (10), and for GEB {best['GEB']} (17).",
        _by_layer(setting, curves, "{:.1f}"),
    )


def figure_5(setting: Setting) -> None:
    """Plot what GEB gains over single channels, and over pairs."""
    curves = _curves(setting)
    whole = curves.pop("GEB")
    gains = {
        f"GEB − {model}": {layer: whole[layer] - curve[layer] for layer in whole if layer in curve}
        for model, curve in sorted(curves.items(), key=lambda item: len(item[0]))
    }
    figure = Figure(figsize=(10, 4), layout="constrained")
    titles = ("(a) Against one channel", "(b) Against two")
    for start, axes, title in zip((0, 3), figure.subplots(1, 2), titles, strict=True):
        for name, gain in list(gains.items())[start : start + 3]:
            axes.plot(gain.keys(), gain.values(), "o-", label=name)
        axes.axhline(0, color="grey", linewidth=1)
        axes.set(title=title, xlabel="BERT layer", ylabel="Difference in F1", xticks=list(whole))
        axes.legend()
    write_page(
        setting,
        "figure5",
        "Figure 5: what the third channel adds",
        f"{setting.caption(setting.plan.sweep)} In the paper, EB beats GEB below layer 11.",
        save_plot(setting, "figure5", figure, "GEB's gain against the layer"),
        _by_layer(setting, gains, "{:+.1f}"),
    )


def _by_layer(setting: Setting, curves: dict[str, dict[int, float]], form: str) -> str:
    rows = [
        [layer, *(form.format(c[layer]) if layer in c else NOT_RUN for c in curves.values())]
        for layer in setting.layers
    ]
    return table(["Layer", *curves], rows)
