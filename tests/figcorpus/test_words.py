import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figcorpus import split_sentences, split_words
from figcorpus.joining import join_words, overlapping
from figcorpus.lemmas import lemmatise, lemmatise_sentence
from figcorpus.spelling import plain_spelling


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won't, cannot.", "I ca n't , wo n't , can not ."),
        ("I’d’ve gonna", "I ’d ’ve gon na"),
        ("John's and the boys' o'clock", "John 's and the boys ' o'clock"),
        ("it 's split, ca n't", "it 's split , ca n't"),
        ("the letter 's'", "the letter ' s '"),
        ("a well-known AT&T man--tall", "a well-known AT&T man -- tall"),
        ("$3.50, 1,000 at 10:30", "$ 3.50 , 1,000 at 10:30"),
        ("Dr. J. K. Ames, e.g. in the U.S.", "Dr. J. K. Ames , e.g. in the U.S."),
        ("No. 5 said no.", "No. 5 said no ."),
        ("Try plan B. It works", "Try plan B . It works"),
        ("(see https://example.org/a?b=1).", "( see https://example.org/a?b=1 ) ."),
        ("Mail a.b@example.org.", "Mail a.b@example.org ."),
        ("@jo_b see bit.ly/a1, gov.uk. :)", "@jo_b see bit.ly/a1 , gov.uk . :)"),
        ("_very_ odd?! Well...", "_ very _ odd ?! Well ..."),
        ("go👍🏽🇬🇧🇫🇷", "go 👍🏽 🇬🇧 🇫🇷"),
        ("👨\u200d👩\u200d👧!", "👨\u200d👩\u200d👧 !"),
        ("eco\xadnomy \u200b cafe\u0301", "eco\xadnomy cafe\u0301"),
    ],
)
def test_words(text, expected):
    assert [word.text for word in split_words(text)] == expected.split(" ")


AWKWARD = [*" \n\r.'’\"-@:/()\u200b\u200d\u0301\u2029\x1c\ufe0f", "n't", "Mr", "a", "I", "www."]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=40).map("".join))
def test_every_visible_character_is_in_exactly_one_word(text):
    owners = [0] * len(text)
    end = 0
    for sentence in split_sentences(text):
        assert text[sentence.start : sentence.end] == sentence.text
        for word in sentence.words:
            assert end <= word.start < word.end
            assert sentence.start <= word.start
            assert word.end <= sentence.end
            assert text[word.start : word.end] == word.text
            owners[word.start : word.end] = [1] * len(word.text)
            end = word.end
    for character, count in zip(text, owners, strict=True):
        if unicodedata.category(character) not in ("Cf", "Cn"):
            assert count == (0 if character.isspace() else 1)


def test_typography_does_not_change_a_spelling():
    words = ["In\ufb02ation", "n’t", "O\u02bcHara", "cafe\u0301", "eco\xadnomy", "“", "\uff1f"]
    expected = ["Inflation", "n't", "O'Hara", "caf\xe9", "economy", '"', "?"]
    assert [plain_spelling(word) for word in words] == expected


def test_corpus_words_are_joined_as_people_write():
    words = ['"', "I", "ca", "n't", '"', ",", "said", "Jo", "(", "again", ")", "."]
    assert join_words(words).text == '"I can\'t", said Jo (again).'


def test_two_segmentations_are_aligned_by_offset():
    joined = join_words(["£3", "let's", "go"])
    assert list(overlapping(joined.words, split_words(joined.text))) == [
        range(2),
        range(2, 4),
        range(4, 5),
    ]


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("Took", "VERB", "take"),
        ("left", "VERB", "leave"),
        ("left", "ADJ", "left"),
        ("meeting", "NOUN", "meeting"),
        ("leaves", "NOUN", "leaf"),
        ("’s", "VERB", "be"),
        ("n’t", "ADV", "not"),
        ("could", "VERB", "could"),
        ("Jones", "PROPN", "Jones"),
        ("vlogged", "VERB", "vlog"),
        ("decision-makers", "NOUN", "decision-maker"),
    ],
)
def test_lemmas(word, tag, lemma):
    assert lemmatise(word, tag) == lemma


@pytest.mark.parametrize(
    ("words", "tags", "lemmas"),
    [
        ("She ’d never left", "PRON VERB ADV VERB", "she have never leave"),
        ("She 'd never leave", "PRON VERB ADV VERB", "she would never leave"),
        ("It 's been", "PRON VERB VERB", "it have be"),
        ("It 's broken", "PRON VERB VERB", "it be break"),
        ("Let 's", "VERB PRON", "let us"),
        ("wan na", "NOUN PART", "want to"),
    ],
)
def test_contractions_are_settled_by_their_neighbours(words, tags, lemmas):
    assert lemmatise_sentence(words.split(), tags.split()) == lemmas.split()
