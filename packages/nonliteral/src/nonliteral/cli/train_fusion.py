"""``nonliteral train --kind fusion``."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from figcorpus import InputError
from figcorpus.model_folders import CARD, model_kind, replacing_model
from idiom_fusion import CachedEncoder, PerIdiom
from idiom_fusion.doc2vec.requirement import require_gensim
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes
from nonliteral.cli.text_table import table_lines
from nonliteral.cli.train_request import Request
from nonliteral.models import fusion as fusion_folder
from nonliteral.models import model_folder
from nonliteral.pipeline import Pipeline
from nonliteral.training.fusion import Check, check_lesson, check_table, four_voters
from nonliteral.training.fusion_card import write_fusion_card
from nonliteral.training.lessons import FEWEST, Lesson, gather_lessons, parse_lesson_data


def run(request: Request) -> None:
    """Fit late fusion for each idiom in the data, and write the folder."""
    request.refuse("--encoder", "--epochs")
    with stopping_on_mistakes(WRONG_USAGE):
        require_gensim()
        sources = parse_lesson_data(request.data)
        base_folder = _base_folder(request.start or "small")
    with stopping_on_mistakes(FAILED_INPUT):
        lessons = gather_lessons(sources)
    taught, idioms = _teachable(lessons), [lesson.idiom for lesson in lessons]
    with stopping_on_mistakes(WRONG_USAGE):
        base = Pipeline.load(base_folder, device=request.device, idioms=idioms)
    seed = request.seed % 2**32
    fusion = four_voters(CachedEncoder(base.model.encoder), seed)
    with stopping_on_mistakes(FAILED_INPUT), replacing_model(request.output) as staging:
        steps = tqdm(taught, desc="Cross-validating", unit=" idioms", leave=False, disable=None)
        checks = [check_lesson(lesson, fusion, base, seed) for lesson in steps]
        _report(checks)
        passages = [passage for lesson in taught for passage in lesson.passages]
        judges = PerIdiom(fusion).fit(passages, [passage.figurative for passage in passages])
        fusion_folder.write(staging, base=base_folder, judges=judges, idioms=idioms)
        write_fusion_card(
            staging / CARD,
            command=request.card_command(),
            sources=sources,
            table=check_table(checks),
        )


def _base_folder(model: str) -> Path:
    folder = model_folder(model)
    if (kind := model_kind(folder)) != "encoder":
        inner = folder / fusion_folder.ENCODER
        remedy = f"Pass --from {inner}, and all the examples." if inner.is_dir() else "Name one."
        raise InputError(f'{folder} is of kind "{kind}", but fusion builds on an encoder. {remedy}')
    return folder


def _teachable(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Keep the idioms that have enough examples, and name the others."""
    short = ", ".join(
        f'"{lesson.idiom.name}" ({lesson.labels.count(True)} and {lesson.labels.count(False)})'
        for lesson in lessons
        if lesson.fewest < FEWEST
    )
    need = f"{FEWEST} figurative and {FEWEST} literal examples"
    if all(lesson.fewest < FEWEST for lesson in lessons):
        stop(
            f"No idiom has {need}: {short}. Add examples or, if some of these are one idiom, "
            "name it in a column headed idiom.",
            FAILED_INPUT,
        )
    if short:
        say(f"Warning: the base model will judge the idioms that lack {need}: {short}.")
    return [lesson for lesson in lessons if lesson.fewest >= FEWEST]


def _report(checks: Sequence[Check]) -> None:
    header, *rows = check_table(checks)
    for line in table_lines(header, rows):
        say(line)
    say("The last two columns are accuracies on these examples; fusion's is cross-validated.")
    for check in checks:
        name = check.lesson.idiom.name
        if check.after is not None and check.after < check.before:
            say(f'Warning: the base model judges "{name}" better. Add examples, or leave it out.')
        if check.found < 0.5:
            say(
                f'Warning: tag will miss most uses of "{name}". '
                "Give its dictionary form in a column headed idiom."
            )
