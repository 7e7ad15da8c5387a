"""``nonliteral evaluate``."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stopping_on_mistakes
from nonliteral.cli.text_table import table_lines

_HEADINGS = {
    "f1": "F1",
    "literal_recall": "literal recall",
    "accuracy_given": "accuracy*",
    "literal_recall_given": "literal recall*",
}
_FOOTNOTE = "* Over all uses, with the idiom's words given. Unstarred: over the uses found."
_TRAINED_ON = {"vua:train", "vua:val", "vua-verbs:train", "vua-verbs:val"}
_TRAINED_ON |= {"vua-shared-task:train", "magpie:train", "pairs:train"}


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "--format",
    "output_format",
    type=options.FORMATS,
    default="text",
    help="Tables in percent (the default), or a record for each row.",
)
@options.model_options
def evaluate(data: Sequence[str], output_format: str, choice: options.ModelChoice) -> None:
    """Measure a model on labelled data.

    DATA is a corrected export, a table of idioms' uses, or a data set that `nonliteral data get`
    fetched: vua, vua-verbs, vua-shared-task, vua20, mohx, trofi, semeval, magpie, vnc or epie.
    A split may follow, as in vua:dev; the default is the test split.
    """
    from figcorpus import InputError
    from nonliteral.datasets.named import parse_data
    from nonliteral.evaluation import scoring
    from nonliteral.models import SHIPPED

    with stopping_on_mistakes(WRONG_USAGE):
        sources = [parse_data(argument) for argument in data]
        pipeline = choice.load()
    failed = False
    for source in sources:
        if str(source) in (_TRAINED_ON if choice.model in SHIPPED else pipeline.model.data_sets):
            say(f"Warning: {choice.model} was trained on {source}, so these scores run high.")
        try:
            rows = [asdict(scores) for scores in scoring.evaluate(pipeline, source, say)]
        except InputError as error:
            say(f"Error: {error}")
            failed = True
            continue
        if output_format == "jsonl":
            lines = [json.dumps({"data": str(source), **row}) for row in rows]
        else:
            alike = groupby(rows, key=list)
            lines = [line for _, table in alike for line in _table(str(source), list(table))]
        click.echo("\n".join(lines))
    if failed:
        raise SystemExit(FAILED_INPUT)


def _table(title: str, rows: Sequence[Mapping[str, object]]) -> Iterator[str]:
    header = [title, *(_HEADINGS.get(key, key) for key in list(rows[0])[1:])]
    yield from table_lines(header, ([_cell(value) for value in row.values()] for row in rows))
    if "accuracy_given" in rows[0]:
        yield _FOOTNOTE
    yield ""


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{100 * value:.1f}"
    return f"{value:,}" if isinstance(value, int) else f"  {value}"
