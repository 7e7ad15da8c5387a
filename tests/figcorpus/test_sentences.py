import dataclasses
import textwrap

import pytest

from figcorpus import Sentence, split_sentences
from figcorpus.lines import split_lines


def texts(text):
    return [" ".join(sentence.text.split()) for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Ames paid $3.50 at 5 p.m. on Monday.", "Costs rose."],
        ["They moved to the U.S.", "It was cold."],
        ["The U.S. Senate met Gen. Ford and J. K. Rowling."],
        ["“Why?” she asked.", "“Because.”", "He left."],
        ['"Stop.', 'Wait."', '"No."'],
        ["Thank you.", "(Applause.)", "Good to be back."],
        ["So did I.", "Nobody else did."],
        ["Well... maybe not...", "Perhaps tomorrow."],
        ["it was late.", "we went home.", "did you?"],
        ["Add 2 tsp. of salt to readme.txt now."],
        ["1. Mix the flour.", "2. Bake it."],
        ["Great! 😀", "See you. :)", "Bye."],
        ["Prices rose.[1][2]", "Wages fell.[citation needed]", "Nobody cared.¹", "So?12", "Go."],
        ['"Where are you?" Alice asked.', '"Here!" I said softly.', '"No!"', "He said nothing."],
    ],
)
def test_sentences_in_a_paragraph(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize("width", [20, 33, 47, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_hard_wrapping_changes_nothing(width, line_end):
    sentences = [
        "When Alice met Mr. Dodgson near Christ Church I was away visiting Queen Victoria.",
        "She read The Times aloud, and told Dinah that in 1865 the White Rabbit was late.",
        "It rained.",
        "Nobody minded, least of all Bill, who came on Friday with Mary Ann.",
    ]
    lines = textwrap.wrap(" ".join(sentences), width)
    assert texts(line_end.join(lines)) == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A heading\n\nand a paragraph", ["A heading", "and a paragraph"]),
        ("One\u2029two", ["One", "two"]),
        ("Results\nThe plan worked.", ["Results", "The plan worked."]),
        (
            "Background\nMetaphor has been studied since the days of Aristotle.",
            ["Background", "Metaphor has been studied since the days of Aristotle."],
        ),
        ("Buy:\n* milk\n* eggs", ["Buy:", "* milk", "* eggs"]),
        ("Aims:\n- cut taxes\n- build", ["Aims:", "- cut taxes", "- build"]),
        ("Aims\na) Cut\n(2) Build\n– Mend", ["Aims", "a) Cut", "(2) Build", "– Mend"]),
        ("It covers\n(a) rent and (b) food.", ["It covers (a) rent and (b) food."]),
        ("JO: Well, look --\nMR. AMES: No.", ["JO: Well, look --", "MR. AMES: No."]),
        ("It ended.The next began.", ["It ended.", "The next began."]),
    ],
)
def test_layout_ends_sentences(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize("text", ["", " \n\t", "\u200b"])
def test_a_text_without_words_gives_one_empty_sentence(text):
    assert list(split_sentences(text)) == [Sentence("", 0, 0, ())]


def test_lines_keep_their_words_exactly():
    lines = list(split_lines("can't  stop.\r\n\n \tNo. Yes\u2028.\n"))
    assert [[word.text for word in line.words] for line in lines] == [
        ["can't", "stop."],
        [],
        ["No.", "Yes", "."],
    ]
    assert [(line.start, line.end) for line in lines] == [(0, 12), (14, 14), (17, 26)]


def test_records_are_frozen():
    [sentence] = split_sentences("Hello.")
    with pytest.raises(dataclasses.FrozenInstanceError):
        sentence.words[0].text = "Goodbye"
