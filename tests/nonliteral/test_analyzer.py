import itertools
import pickle
from copy import deepcopy
from dataclasses import asdict, replace

import pytest

import nonliteral
from idiom_fusion import Idiom
from nonliteral.models import model_folder

JOKE = "Her joke broke the ice."


def test_the_contracts_example(analyzer):
    document = analyzer(JOKE)
    [sentence], [use] = document.sentences, document.idioms
    assert (sentence.text, sentence.start, sentence.end) == (JOKE, 0, 23)
    broke = document.tokens[2]
    assert (broke.text, broke.start, broke.end) == ("broke", 9, 14)
    assert (broke.lemma, broke.pos, broke.metaphor) == ("break", "VERB", True)
    assert broke in document.metaphors
    assert (use.idiom, use.start, use.end, use.figurative) == ("break the ice", 9, 22, True)
    assert use.gloss


def test_pipe_gives_one_document_for_each_text(analyzer):
    texts = ["One. Two.", "", "  ", JOKE, "One. Two."]
    documents = list(analyzer.pipe(texts))
    assert [document.text for document in documents] == texts
    assert [len(document.sentences) for document in documents] == [2, 1, 1, 1, 2]


@pytest.mark.parametrize("text", [JOKE, ""])
def test_pipe_is_lazy(analyzer, text):
    counter = itertools.count()
    documents = analyzer.pipe(text for _ in counter)
    assert next(counter) == 0
    assert next(documents).text == text
    assert next(counter) < 1000


def test_scores_do_not_depend_on_neighbours_in_the_batch(analyzer):
    texts = [JOKE, "Hopes faded.", "The long debate dragged on and on " * 30, "Yes."]
    for together, text in zip(analyzer.pipe(texts), texts, strict=True):
        alone = analyzer(text)
        for a, b in zip(
            together.tokens + together.idioms, alone.tokens + alone.idioms, strict=True
        ):
            assert a.score == pytest.approx(b.score, abs=0.001)


def test_pre_split_words_are_kept_exactly(analyzer):
    first, second = analyzer.pipe_words([["Don't", "spill", "the", "beans."], []])
    assert [token.text for token in first.tokens] == ["Don't", "spill", "the", "beans."]
    assert [(use.idiom, use.start, use.end) for use in first.idioms] == [("spill the beans", 6, 22)]
    assert second.tokens == ()


def test_texts_and_words_are_never_confused(analyzer):
    with pytest.raises(TypeError, match="pipe_words"):
        analyzer(["Her", "joke"])
    with pytest.raises(TypeError, match="call the analyzer"):
        analyzer.pipe(JOKE)
    with pytest.raises(TypeError, match="Use pipe for texts"):
        list(analyzer.pipe_words([JOKE]))


def test_a_lone_surrogate_is_a_token(analyzer):
    assert [token.text for token in analyzer("a \udc80 b").tokens] == ["a", "\udc80", "b"]


def test_users_idioms_are_added_and_their_glosses_win():
    analyzer = nonliteral.load(idioms=["feed the goldfish", Idiom("beat about the bush", "dither")])
    uses = analyzer("He fed the goldfish, beat around the bush and bit the bullet.").idioms
    assert [use.idiom for use in uses] == [
        "feed the goldfish",
        "beat about the bush",
        "bite the bullet",
    ]
    assert uses[1].gloss == "dither"


def test_idioms_as_a_dict_keep_their_glosses():
    analyzer = nonliteral.load(idioms={"feed the goldfish": "waste time"})
    assert analyzer("He fed the goldfish.").idioms[0].gloss == "waste time"
    with pytest.raises(TypeError, match="a dict of glosses"):
        nonliteral.load(idioms=[("feed the goldfish", "waste time")])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": "someone/model"}, "There is no model"),
        ({"threshold": 1.5}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"device": "tpu"}, "auto, cpu, cuda"),
        ({"idioms": "missing.txt"}, "missing.txt does not exist"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(nonliteral.InputError, match=message):
        nonliteral.load(**arguments)


def test_small_is_at_most_30_megabytes_and_has_a_card():
    folder = model_folder("small")
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 30_000_000
    card = (folder / "README.md").read_text(encoding="utf-8")
    for fact in ("non-commercial", "CC BY 4.0", "Apache-2.0", "unannotated", "SemEval", "Limits"):
        assert fact in card


def test_tagging_needs_no_torch_and_opens_no_socket(spawn):
    program = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event))\n"
        "import nonliteral\n"
        "nonliteral.load()('Hopes faded.')\n"
        "print(sorted({'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)))"
    )
    assert spawn("-c", program).communicate()[0].split() == [b"[]"]


@pytest.mark.gpu
def test_a_gpu_gives_the_same_scores(analyzer):
    text = f"{JOKE} " + "The long debate dragged on and on " * 60
    cpu, gpu = analyzer(text), nonliteral.load(device="cuda")(text)
    for a, b in zip(cpu.tokens + cpu.idioms, gpu.tokens + gpu.idioms, strict=True):
        assert a.score == pytest.approx(b.score, abs=0.001)


def test_a_sentence_is_a_plain_record(analyzer):
    def fresh():
        return analyzer("Prices soared.").sentences[0]

    assert [token["text"] for token in asdict(fresh())["tokens"]] == ["Prices", "soared", "."]
    assert list(asdict(fresh()))[:5] == ["text", "start", "end", "tokens", "idioms"]
    assert deepcopy(fresh()) == replace(fresh()) == fresh()
    assert len({fresh(), fresh()}) == len({analyzer(JOKE), analyzer(JOKE)}) == 1


def test_texts_before_a_bad_one_are_not_lost(analyzer):
    documents = analyzer.pipe([*["Prices soared again today."] * 1200, 7])
    done = []
    with pytest.raises(TypeError):
        done.extend(documents)
    assert len(done) == 1200


def test_a_missing_value_gives_an_empty_document(analyzer):
    documents = list(analyzer.pipe([None, JOKE, float("nan"), "nan"]))
    assert [(each.text, len(each.tokens)) for each in documents] == [
        ("", 0),
        (JOKE, 6),
        ("", 0),
        ("nan", 1),
    ]


def test_a_dict_of_columns_is_refused_but_a_dict_of_texts_is_not(analyzer):
    with pytest.raises(TypeError, match=r'pipe\(table\["text"\]\)'):
        analyzer.pipe({"id": (1,), "text": {0: JOKE}})
    assert [each.text for each in analyzer.pipe(dict.fromkeys([JOKE, JOKE]))] == [JOKE]


def test_an_analyzer_and_its_documents_can_be_sent_to_another_process(analyzer):
    document = analyzer(JOKE)
    assert pickle.loads(pickle.dumps(analyzer))(JOKE) == document
    assert pickle.loads(pickle.dumps(document)) == document
