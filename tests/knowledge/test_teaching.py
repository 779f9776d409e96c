import json

import pytest

from bot.admin.loading import import_synonyms, teach_examples
from knowledge.teaching.synonyms import Dictionary, Pair, Thesaurus, sift
from nlu.errors import OperatorError


@pytest.fixture
def teach(desk, file):
    def lines(*examples):
        return teach_examples(desk, file("taught.jsonl", "\n".join(map(json.dumps, examples))), lambda *_: None)

    return lines


async def test_topics_come_from_names_answers_and_examples(teach, load, decide):
    await load("question,answer,topic\nWhen are the bins emptied?,On Mondays.,team_b\n")
    await teach(
        {"question": "My gums bleed when I brush", "topic": "dentistry"},
        {"question": "Where do I buy a resident's permit for my car?", "topic": "parking"},
    )
    assert (await decide("A filling fell out")).topic == "dentistry"
    assert (await decide("Is the multi-storey garage open at night?")).topic == "parking"
    assert (await decide("Who takes away garden waste?")).topic == "team_b"


async def test_teaching_a_question_again_moves_it(teach, decide):
    await teach({"question": "My gums bleed when I brush", "topic": "dentistry"})
    await decide("A filling fell out")
    await teach({"question": "my gums bleed when I brush", "topic": "oral health"})
    assert (await decide("A filling fell out")).topic == "oral health"


async def test_an_operator_adds_and_withdraws_a_red_flag(teach, decide):
    question = "For the records of your office: sluice gate four is jammed, who should I write to about it?"
    assert not (await decide(question)).urgent
    await teach({"question": "sluice gate jammed", "urgent": True})
    assert (await decide(question)).urgent
    assert not (await decide("When is the park gate locked?")).urgent
    await teach({"question": "sluice gate jammed", "urgent": False})
    assert not (await decide(question)).urgent


async def test_no_example_silences_a_red_flag(teach, decide):
    await teach({"question": "My father is not breathing", "urgent": False})
    assert (await decide("My father is not breathing")).urgent


async def test_an_example_must_teach_something(teach):
    with pytest.raises(OperatorError, match="line 1 teaches nothing"):
        await teach({"question": "Where?", "topics": "waste"})


async def test_a_dictionary_counts_from_the_next_question_and_can_be_replaced(desk, load, decide, file):
    await load("question,answer\nHow do I get a disabled parking permit?,Apply online.\n")
    assert (await decide("How do I get a blue badge?")).outcome != "answer"
    await import_synonyms(desk, file("terms.csv", "term,synonym\ndisabled parking permit,Blue Badge\n"))
    assert (await decide("How do I get a blue badge?")).outcome == "answer"
    assert (await decide("How do I cancel a blue badge?")).outcome != "answer"
    await import_synonyms(desk, file("terms.csv", "term,synonym\n"))
    assert (await decide("How do I get a blue badge?")).outcome != "answer"


def test_ambiguous_entries_are_skipped():
    written = [
        ("Hypertension", "HTN"),
        ("Ataxia telangiectasia", "AT"),
        ("Multiple sclerosis", "MSC"),
        ("Mitral stenosis", "MSC"),
        ("Heart block", "Arrhythmia"),
        ("Arrhythmia", "Dysrhythmia"),
        ("Spastic paraplegia 7", "Spastic paraplegia"),
    ]
    groups, skipped = sift([Pair(row, *pair) for row, pair in enumerate(written)])
    assert groups == (("Hypertension", "HTN"), ("Arrhythmia", "Dysrhythmia"))
    assert [each.pair.row for each in skipped] == [1, 2, 3, 4, 6]


def test_an_abbreviation_matches_only_in_capitals():
    thesaurus = Thesaurus()
    thesaurus.put(Dictionary(id="terms", groups=(("hypertension", "HTN"),)))
    used = {"hypertension": 1}
    assert thesaurus.reworded("Is HTN inherited?", used) == "Is hypertension inherited?"
    assert thesaurus.reworded("Is htn inherited?", used) == "Is htn inherited?"
    assert thesaurus.reworded("Is HTN inherited?", {}) == "Is HTN inherited?"
