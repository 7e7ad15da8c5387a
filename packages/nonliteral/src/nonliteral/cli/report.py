"""``nonliteral report``: one page in which to read, count and correct the labels."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes, warn


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--output", "-o", type=Path, metavar="FILE", required=True, help="The page, as in report.html."
)
@click.option(
    "--group-by",
    metavar="COLUMN",
    help="Compare groups: a table's column, folder or file. By default sub-folders, if any.",
)
@options.reading_options
@options.model_options
def report(
    inputs: Sequence[str],
    output: Path,
    group_by: str | None,
    choice: options.ModelChoice,
    **reading: Any,
) -> None:
    """Make a web page in which to read, count and correct the labels.

    INPUT is anything that tag reads, which is then tagged; or a file that tag wrote, or a report's
    corrections, whose labels are shown as they are. A folder that corpus wrote gets a summary.
    """
    if output.suffix.lower() not in (".html", ".htm", "") and not output.is_dir():
        stop(f"{output}: a report is a web page. Give -o a name that ends in .html.")
    given = click.get_current_context().get_parameter_source("model") != ParameterSource.DEFAULT

    from nonliteral.corpus.manifest import is_corpus

    if corpus := next((name for name in inputs if is_corpus(Path(name))), None):
        _summarise(Path(corpus), output, group_by)
        return

    from nonliteral.api import FORMATS
    from nonliteral.cli.inputs import chunks_with_progress, open_inputs
    from nonliteral.formats.writing import WritingOptions, write_chunks
    from nonliteral.report.catalogue import Catalogue
    from nonliteral.sources.files import list_files

    with stopping_on_mistakes(WRONG_USAGE):
        stream = open_inputs(inputs, output, choice.idioms, reading, keep_labels=True)
        pipeline, target = choice.load(), stream.output
        chunks = chunks_with_progress(stream, pipeline)
        first = next(chunks, None)
        if first is None:
            raise SystemExit(FAILED_INPUT)
        # Files of one kind are taken to have the same columns, so a slip costs no long wait.
        if group_by and len({Path(source).suffix for source in list_files(inputs)}) == 1:
            Catalogue(first).find_grouping(group_by)
    provenance = pipeline.provenance if given else None
    writing = WritingOptions(group_by=group_by, provenance=provenance, warn=warn)
    with stopping_on_mistakes(FAILED_INPUT):
        write_chunks(chain([first], chunks), target, FORMATS["html"], writing)
    if stream.kept and choice.threshold is not None and not given:
        say("Warning: labelled files keep their labels. Use the page's sliders to change them.")
    if target:
        say(f"Wrote {target}. Open it in a browser.")
    if stream.failed:
        raise SystemExit(FAILED_INPUT)


def _summarise(folder: Path, output: Path, group_by: str | None) -> None:
    context = click.get_current_context()
    if len(context.params["inputs"]) > 1:
        stop(f"{folder} is a corpus folder, which gets a report of its own. Name it alone.")
    for name in sorted(context.params.keys() - {"inputs", "output", "group_by"}):
        if context.get_parameter_source(name) != ParameterSource.DEFAULT:
            option = f"--{name.replace('_', '-')}"
            say(f"Warning: {option} is not used, as {folder} is already tagged.")

    from figcorpus import InputError
    from figcorpus.atomic import replacing_file
    from nonliteral.cli.destination import checked_output
    from nonliteral.report.summary import summary_page
    from nonliteral.report.summary_groups import GroupingError

    with stopping_on_mistakes(WRONG_USAGE):
        target = checked_output(output, (p for p in folder.iterdir() if p.suffix != ".html"))
    try:
        page = summary_page(folder, group_by, warn)
        if target is None:
            click.echo(page, nl=False)
            return
        with replacing_file(target) as file:
            file.write(page)
    except InputError as error:
        stop(str(error), WRONG_USAGE if isinstance(error, GroupingError) else FAILED_INPUT)
    say(f"Wrote {target}. Open it in a browser.")
