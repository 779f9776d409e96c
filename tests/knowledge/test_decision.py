import pytest

from bot.admin.loading import ingest_documents
from knowledge.base import Knowledge
from knowledge.store import keys
from nlu.analysis import Analyser

SHEET = """id,topic,question,answer
batteries,waste,Where can I recycle old batteries?,At the depot.
aspirin,,Can I take aspirin before a dental filling?,Yes.
switch,,How do I switch from gas to electric heating?,Apply for the grant.
sue,,Can I sue my neighbour?,See a lawyer.
pool,,Can a 12 year old swim alone at the pool?,Yes.
thyroid,,What are the signs of hypoglycaemia?,Shaking.
meter,,How do I install a water meter?,Write to us.
"""


async def decision_on(desk, question):
    [decision] = await desk.knowledge.decide([question])
    return decision


async def test_a_question_give_or_take_a_few_words_is_answered(desk, load):
    await load(SHEET)
    for question in (
        "where can i recycle old batteries",
        "Hello, where do I recycle my old batteries, please? 🙏",
        "Could you tell me where I can recycle old batteries?",
        "Where can I recycle batteries?",
        "Where exactly can I go to recycle old batteries nearby?",
    ):
        decision = await decision_on(desk, question)
        assert (decision.outcome, decision.offers[0].id, decision.topic) == ("answer", "batteries", "waste"), question


async def test_a_turn_of_meaning_is_never_answered_at_once(desk, load):
    await load(SHEET)
    for question in (
        "Can I take aspirin after a dental filling?",
        "Can I take ibuprofen before a dental filling?",
        "Can my child take aspirin before a dental filling?",
        "Can I take aspirin with warfarin before a dental filling?",
        "Where can't I recycle old batteries?",
        "When can I recycle old batteries?",
        "How do I switch from electric to gas heating?",
        "Can my neighbour sue me?",
        "Can a 2 year old swim alone at the pool?",
        "What are the signs of hyperglycaemia?",
        "How do I remove a water meter?",
        "Where can I recycle large old batteries?",
    ):
        assert (await decision_on(desk, question)).outcome == "choices", question


async def test_what_is_not_a_stored_question(desk, load):
    await load(SHEET)
    assert (await decision_on(desk, "Who sells concert tickets?")).outcome == "expert"
    assert (await decision_on(desk, "Thanks a lot!")).outcome == "smalltalk"


async def test_two_different_answers_to_one_question_become_choices(desk, load):
    await load(SHEET + "rival,,Where can I recycle old batteries?,At any shop.\n")
    decision = await decision_on(desk, "Where can I recycle old batteries?")
    assert decision.outcome == "choices"
    assert {offer.id for offer in decision.offers} == {"batteries", "rival"}


async def test_an_emergency_gets_no_stored_answer(desk, load):
    await load("question,answer\nMy father is not breathing,Book an appointment.\n")
    decision = await decision_on(desk, "My father is not breathing")
    assert (decision.outcome, decision.urgent, decision.offers) == ("expert", True, ())


async def test_a_sure_passage_beats_a_plausible_answer(desk, load, file):
    await load("question,answer\nCan I keep bees on an allotment?,Only with consent.\n")
    text = "Allotments\n\nA tenant may keep six hens on an allotment."
    await ingest_documents(desk, [file("rules.txt", text)], lambda done, total: None)
    decision = await decision_on(desk, "Can I keep hens on an allotment?")
    assert (decision.outcome, decision.offers[0].title) == ("passage", "Allotments")
    assert (await decision_on(desk, "Can I keep bees on an allotment?")).outcome == "answer"
    assert (await decision_on(desk, "Can I keep goats on an allotment?")).outcome in ("choices", "expert")


@pytest.mark.parametrize("stream_is_trimmed", [False, True])
async def test_another_process_sees_a_change_from_its_next_question(desk, load, analyser, stream_is_trimmed):
    other = Knowledge(desk.store, analyser)
    await other.load()
    await load(SHEET)
    if stream_is_trimmed:
        await desk.store.redis.xtrim(keys.CHANGE_STREAM, maxlen=1, approximate=False)
    [decision] = await other.decide(["Where can I recycle old batteries?"])
    assert decision.offers[0].text == "At the depot."


async def test_answers_outlast_a_change_of_languages(desk, load):
    await load(SHEET)
    [decision] = await Knowledge(desk.store, Analyser(["en", "de"])).decide(["Where can I recycle old batteries?"])
    assert (decision.outcome, decision.confidence) == ("answer", pytest.approx(1, abs=0.01))
