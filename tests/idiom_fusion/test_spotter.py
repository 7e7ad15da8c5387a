import pytest

from figcorpus import split_words
from idiom_fusion import Idiom, Spotter
from idiom_fusion.spotting.index import PatternIndex
from idiom_fusion.spotting.patterns import compile_form
from idiom_fusion.spotting.units import split_units

TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV", "m": "PROPN", "x": "X"}


@pytest.fixture(scope="module")
def spotter():
    return Spotter()


def find(spotter, text):
    words = split_words(text)
    return [
        (match.idiom.name, text[words[match.start].start : words[match.end - 1].end])
        for match in spotter.find([word.text for word in words])
    ]


def find_tagged(spotter, text):
    """Read "word/n" as a noun, and so on. Words without a tag are closed-class."""
    pairs = [word.partition("/")[::2] for word in text.split()]
    matches = spotter.find([word for word, _ in pairs], [TAGS[tag or "x"] for _, tag in pairs])
    return [match.idiom.name for match in matches]


@pytest.mark.parametrize(
    ("marked", "idiom"),
    [
        ("She [took the bull by the horns].", "take the bull by the horns"),
        ("They were [barking up the wrong tree].", "bark up the wrong tree"),
        ("MINISTER [THROWS IN THE TOWEL]", "throw in the towel"),
        ("Both were [red herrings].", "red herring"),
        ("They [cut and ran].", "cut and run"),
        ("Then [the penny finally dropped].", "the penny drops"),
        ("A [state-of-the-art] lab.", "state of the art"),
        ("A [state - of - the - art] lab.", "state of the art"),
        ("It was [half baked].", "half-baked"),
        ("[The beans were spilled] by an aide.", "spill the beans"),
        ("[The ice between them had finally been broken].", "break the ice"),
        ("[The towel was thrown in].", "throw in the towel"),
        ("He was [taken to task].", "take someone to task"),
        ("The [strings that she pulled] worked.", "pull strings"),
        ("She [pulled a few strings].", "pull strings"),
        ("They [jumped on the latest political bandwagon].", "jump on the bandwagon"),
        ("It [fell well short].", "fall short"),
        ("I was [pulling your sister’s leg].", "pull someone's leg"),
        ("I was [pulling James' leg].", "pull someone's leg"),
        ("It [broke the heart of] every fan.", "break someone's heart"),
        ("She [bit her tongue].", "bite one's tongue"),
        ("He was [beside himself].", "beside oneself"),
        ("He [bit off more than he could chew].", "bite off more than one can chew"),
        ("They [swept the whole affair under the rug].", "sweep something under the carpet"),
        ("She did[n't bat an eye].", "not bat an eye"),
        ("[Beggars cannot be choosers].", "beggars can't be choosers"),
        ("[It is all Greek to me].", "it's all Greek to me"),
        ("[Day in day out] it rained.", "day in, day out"),
        ("She [spilled the “beans]”.", "spill the beans"),
        ("They [bur\xadied\xa0the\r\nhatchet].", "bury the hatchet"),
    ],
)
def test_forms_that_are_found(spotter, marked, idiom):
    span = marked[marked.index("[") + 1 : marked.index("]")]
    assert find(spotter, marked.replace("[", "").replace("]", "")) == [(idiom, span)]


@pytest.mark.parametrize(
    "text",
    [
        "During the break we bought the children ice creams.",
        "He gave a kick, the bucket fell.",
        "She kicked him and the bucket.",
        "They spilled coffee on the beans.",
        "The ice is breaking.",
        "We broke the ice-cream maker.",
        "She bit John's tongue.",
        "We went to a town.",
        "The cat sat on the big house.",
        "He had a cold foot.",
        "She opened the door.",
        "It's his favourite word.",
        "Try to boot the computer.",
        "See https://example.org/break-the-ice now.",
    ],
)
def test_words_that_are_merely_near_each_other(spotter, text):
    assert find(spotter, text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He broke/v the ice/n cream/n maker/n", []),
        ("He broke/v the ice/n yesterday/n", ["break the ice"]),
        ("She sat/v in the red/a car/n", []),
        ("We are in the red/n again/r", ["in the red"]),
        ("These are bread/n and butter/n issues/n", ["bread and butter"]),
        ("He kicked/v open/v the bucket/n", []),
    ],
)
def test_tags_tell_chance_matches_apart(spotter, text, expected):
    assert find_tagged(spotter, text) == expected


def test_keywords_leave_out_articles_slots_and_modifiers(spotter):
    [match] = spotter.find(["I", "pulled", "my", "aunt", "'s", "poor", "leg"])
    assert (match.start, match.end, match.keywords, match.looseness) == (1, 7, (1, 6), 1)


def test_the_longer_of_two_tight_matches_wins():
    spotter = Spotter([Idiom("on the ball"), Idiom("keep one's eye on the ball")])
    assert find(spotter, "Keep your eye on the ball") == [
        ("keep one's eye on the ball", "Keep your eye on the ball")
    ]


def test_a_loose_match_never_hides_a_tight_one():
    spotter = Spotter([Idiom("keep one's eye on the ball"), Idiom("on the ball")])
    assert ("on the ball", "on the ball") in find(spotter, "Keep your best eye on the ball")
    spotter = Spotter([Idiom("pull strings"), Idiom("pull one's weight")])
    assert find(spotter, "He pulled his weight strings") == [
        ("pull one's weight", "pulled his weight")
    ]


def test_a_dropped_g_is_restored_to_participles_only(spotter):
    assert find(spotter, "He was wingin it") == [("wing it", "wingin it")]
    assert find(spotter, "They could win it") == []


def test_each_repeat_is_one_match(spotter):
    assert len(spotter.find(["break", "the", "ice"] * 500)) == 500


@pytest.mark.parametrize(
    ("idiom", "text"),
    [
        ("feed the goldfish", "She fed the goldfish."),
        ("to yeet the baby", "He yeeted the baby."),
        ("paper walrus", "The paper walruses left."),
        ("butter sb's parsnips", "It buttered my parsnips."),
        ("paint your wagon", "She painted her wagon."),
        ("gaslight", "They gaslighted him."),
        ("up the wazoo!", "Bills up the wazoo"),
    ],
)
def test_an_idiom_without_a_kind_varies_too(idiom, text):
    assert [name for name, _ in find(Spotter([Idiom(idiom)]), text)] == [idiom]


def test_idioms_whose_words_are_absent_are_never_examined():
    """The work for a sentence is its candidates, and more idioms with its verb add none."""
    units = split_units("they broke the ice and broke the rules".split(), None)
    index = PatternIndex()
    for owner, noun in enumerate(["ice", *(f"thing{number}" for number in range(2000))]):
        for pattern in compile_form(f"break the {noun}", "verb"):
            index.add(owner, pattern)
    assert {owner for owner, _, _ in index.candidates(units)} == {0}


def test_misuse_is_explained(spotter):
    with pytest.raises(TypeError, match="list of words"):
        spotter.find("break the ice")
    with pytest.raises(ValueError, match="a tag for each of 2 words"):
        spotter.find(["a", "b"], ["DET"])
