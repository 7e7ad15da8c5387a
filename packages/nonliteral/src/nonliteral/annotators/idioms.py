"""Finding idioms, and judging whether each is meant figuratively."""

from collections.abc import Sequence

from figcorpus import Sentence
from idiom_fusion import Match, Usage
from nonliteral.annotators.batch import DECIMALS, Encoded, Resources
from nonliteral.records.layers import IdiomUse

# Characters either side of an idiom. With no limit, a long sentence would take quadratic time.
_CONTEXT = 2000


def add_idioms(batch: Sequence[Encoded], resources: Resources) -> None:
    """Fill in the idioms. One that the model has no judge for gets the idiom head's score."""
    finds = [(each, resources.spotter.find(each.words, each.scores.tags)) for each in batch]
    passages = [_passage(each.sentence, match) for each, matches in finds for match in matches]
    verdicts = iter(resources.model.judge(passages))
    for each, matches in finds:
        uses = []
        for match, verdict in zip(matches, verdicts, strict=False):
            score = each.scores.figurative(match.keywords) if verdict is None else verdict
            uses.append(_use(each.sentence, match, round(score, DECIMALS), resources))
        each.spans["idioms"] = tuple(uses)


def _use(sentence: Sentence, match: Match, score: float, resources: Resources) -> IdiomUse:
    start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
    return IdiomUse(
        idiom=match.idiom.name,
        text=sentence.text[start - sentence.start : end - sentence.start],
        start=start,
        end=end,
        figurative=score >= resources.idiom_threshold,
        score=score,
        gloss=match.idiom.gloss,
    )


def _passage(sentence: Sentence, match: Match) -> Usage:
    start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
    first = max(sentence.start, start - _CONTEXT)
    text = sentence.text[first - sentence.start : end + _CONTEXT - sentence.start]
    return Usage(text, ((start - first, end - first),), match.idiom.name)
