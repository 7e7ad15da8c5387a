import json

import pytest

from figcorpus import InputError
from nonliteral.training.corpora import gather
from nonliteral.training.corrections import hold_out, with_reminders
from seq_metaphor.encoder.examples import Example, IdiomLabel


def corrections(path, *sentences):
    records = [
        {"corrections_version": 1, "checked": checked, "tokens": [{"text": word, "metaphor": True}]}
        for word, checked in sentences
    ]
    path.write_text("\n".join(map(json.dumps, records)))
    return [str(path)]


def test_only_checked_sentences_are_learned(tmp_path):
    data = gather(corrections(tmp_path / "a.jsonl", ("seen", True), ("skipped", False)))
    assert [example.words for example in data.examples()] == [("seen",)]
    with pytest.raises(InputError, match="is marked as checked"):
        gather(corrections(tmp_path / "b.jsonl", ("skipped", False)))


def test_copies_of_a_sentence_are_held_out_together():
    examples = [Example(words=(word, str(n))) for n in range(100) for word in ("it", "IT")]
    learned, held = hold_out(examples, seed=0)
    assert (len(learned), len(held)) == (170, 30)
    assert {each.words[1] for each in learned}.isdisjoint(each.words[1] for each in held)
    assert hold_out(examples[:20], seed=0) == (examples[:20], [])


def test_reminders_never_teach_the_old_scheme_beside_a_new_one(analyzer):
    mine = Example(words=("Prices", "soared", "."), metaphors=(True, False, None))
    first, *reminders = with_reminders(analyzer.encoder, [mine], seed=0)
    assert (first.metaphors, first.tags) == (mine.metaphors, ("NOUN", "VERB", None))
    assert len(reminders) == 100
    assert all(each.idioms and each.metaphors is None for each in reminders)


def test_reminders_never_contradict_a_corrected_idiom(analyzer):
    words = ("Sailors", "broke", "the", "ice")
    use = IdiomLabel(idiom="break the ice", positions=(1, 2, 3), figurative=True)
    mine = [Example(words=words, metaphors=(False,) * 4), Example(words=words, idioms=(use,))]
    sentence, passage, *_ = with_reminders(analyzer.encoder, mine, seed=0)
    assert [each.positions for each in sentence.idioms] == [(0,)]
    assert passage.idioms == (use,)
