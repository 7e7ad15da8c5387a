"""Which examples each epoch shows, and in which batches."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from seq_metaphor.batching import like_length_batches
from seq_metaphor.encoder.examples import Example
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.styles import restyled
from seq_metaphor.encoder.training.targets import Row

_BATCHES_SORTED_TOGETHER = 24


def draw_epochs(
    examples: Sequence[Example], recipe: Recipe, rng: random.Random
) -> Iterator[list[Example]]:
    """Yield each epoch's examples. An idiom's uses take turns, so that few are shown twice."""
    always = []
    uses = defaultdict(list)
    for example in examples:
        if example.idioms and not example.metaphors:
            uses[example.idioms[0].idiom, example.idioms[0].figurative >= 0.5].append(example)
        else:
            always.append(example)
    turns = []
    for (idiom, figurative), group in uses.items():
        # A single use with the other label is as likely a slip as a real second reading.
        is_two_sided = len(uses.get((idiom, not figurative), ())) > 1
        most = recipe.uses_of_two_sided_idiom if is_two_sided else recipe.uses_of_one_sided_idiom
        turns.append((cycle(rng.sample(group, len(group))), min(len(group), most)))
    for _ in range(recipe.epochs):
        drawn = [
            _around_idioms(example, recipe.idiom_context, rng)
            for group, count in turns
            for example in islice(group, count)
        ]
        yield [restyled(e, rng) if rng.random() < recipe.restyling else e for e in always + drawn]


def _around_idioms(example: Example, most: int, rng: random.Random) -> Example:
    positions = [position for use in example.idioms for position in use.positions]
    start = max(0, min(positions) - rng.randint(most // 2, most))
    stop = min(len(example.words), max(positions) + 1 + rng.randint(most // 2, most))
    return example.part(range(start, stop))


def shuffled_batches(rows: Sequence[Row], pieces: int, rng: random.Random) -> list[list[Row]]:
    """Shuffle rows into batches of like length."""
    rows = rng.sample(rows, len(rows))
    # Sorting a part at a time saves most of the padding, and still mixes short with long.
    mean_length = sum(row.window.length for row in rows) / len(rows)
    part_size = max(1, int(_BATCHES_SORTED_TOGETHER * pieces / mean_length))
    batches = []
    for start in range(0, len(rows), part_size):
        part = rows[start : start + part_size]
        for indices in like_length_batches([row.window.length for row in part], pieces=pieces):
            batches.append([part[index] for index in indices])
    rng.shuffle(batches)
    return batches
