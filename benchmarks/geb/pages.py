"""Writing a result as Markdown and PNG."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from matplotlib.figure import Figure
from setting import Setting

from figcorpus.atomic import replacing_file

NOT_RUN = "not run"


def cell(values: Sequence[float] | None, published: float | None = None, digits: int = 1) -> str:
    """Return the mean of our values, and the paper's in brackets."""
    ours = NOT_RUN if values is None else f"{fmean(values):.{digits}f}"
    return ours if published is None else f"{ours} ({published:.{digits}f})"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a Markdown table whose first column is text and whose others are figures."""
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def write_page(setting: Setting, name: str, title: str, *blocks: str) -> None:
    """Write a result's page, and print it."""
    written = (
        f"Written by `python benchmarks/geb/run.py {name}`. The paper's figures are in brackets."
    )
    text = "\n\n".join([f"# {title}", written, *blocks]) + "\n"
    with replacing_file(setting.folder / f"{name}.md") as file:
        file.write(text)
    print(text)


def save_plot(setting: Setting, name: str, figure: Figure, description: str) -> str:
    """Write a plot, and return the Markdown that shows it."""
    figure.savefig(setting.folder / f"{name}.png", dpi=100)
    return f"![{description}]({name}.png)"


def dot_plot(
    labels: Sequence[str], panels: dict[str, tuple[list[float | None], list[float | None]]]
) -> Figure:
    """Plot our F1 and the paper's for each model, in a panel for each data set."""
    columns = min(len(panels), 5 if len(panels) < 8 else 4)
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(1.5 + 2.2 * columns, 0.6 + 2.4 * rows), layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False)
    for axes, (title, (ours, theirs)) in zip(grid.flat, panels.items(), strict=False):
        for values, marker, name in ((theirs, "x", "paper"), (ours, "o", "ours")):
            known = [float("nan") if value is None else value for value in values]
            axes.plot(known, range(len(labels)), marker, label=name)
        axes.set(title=title, xlabel="F1", yticks=range(len(labels)), yticklabels=labels)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.grid(alpha=0.3)
    figure.legend(*grid.flat[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure
