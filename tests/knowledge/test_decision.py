import pytest

from bot.admin.ingesting import ingest_documents
from knowledge.base import Knowledge
from knowledge.decision.judge import Judge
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


async def test_a_question_give_or_take_a_few_words_is_answered(load, decide):
    await load(SHEET)
    for question in (
        "where can i recycle old batteries",
        "Hello, where do I recycle my old batteries, please? 🙏",
        "Could you tell me where I can recycle old batteries?",
        "Hi Dr Lee, where can I recycle old batteries? 🔋 Thanks, Sam",
        "WHERE CAN I RECYCLE OLD BATTERIES",
        "Where can I recylce old bateries?",
        "Dear all,\n\nWe moved here in spring and are clearing out the shed. Where can I recycle old batteries?",
        "Where exactly can I go to recycle old batteries nearby?",
    ):
        decision = await decide(question)
        assert (decision.outcome, decision.offers[0].id, decision.topic) == ("answer", "batteries", "waste"), question


async def test_a_turn_of_meaning_is_never_answered_at_once(load, decide):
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
        "Where can I recycle old batteries from Spain?",
        "Can my 👶 take aspirin before a dental filling?",
        "Can an over 12 year old swim alone at the pool?",
        "How much is it to recycle old batteries?",
        "I have a stomach ulcer. Can I take aspirin before a dental filling?",
        "What are the signs of hypoglycaemia in dogs?",
        "What are the signs of hyperglycaemai?",
    ):
        assert (await decide(question)).outcome in ("choices", "expert"), question


async def test_what_is_not_a_stored_question(load, decide):
    await load(SHEET)
    assert (await decide("Who sells concert tickets?")).outcome == "expert"
    assert (await decide("Thanks a lot!")).outcome == "smalltalk"


async def test_two_different_answers_to_one_question_become_choices(load, decide):
    await load(SHEET + "rival,,Where can I recycle old batteries?,At any shop.\n")
    decision = await decide("Where can I recycle old batteries?")
    assert decision.outcome == "choices"
    assert {offer.id for offer in decision.offers} == {"batteries", "rival"}


async def test_an_emergency_gets_no_stored_answer(load, decide):
    await load("question,answer\nMy father is not breathing,Book an appointment.\n")
    decision = await decide("My father is not breathing")
    assert (decision.outcome, decision.urgent, decision.offers) == ("expert", True, ())


@pytest.mark.parametrize(
    "call", ["🆘🚑", "SOS", "i cant breth", "my son is having a siezure", "I took too much insulin"]
)
async def test_a_hurried_call_is_an_emergency(decide, call):
    assert (await decide(call)).urgent


async def test_a_sure_passage_beats_a_plausible_answer(desk, load, file, decide):
    await load("question,answer\nCan I keep bees on an allotment?,Only with consent.\n")
    text = "Allotments\n\nA tenant may keep six hens on an allotment."
    await ingest_documents(desk, [file("rules.txt", text)], lambda done, total: None)
    decision = await decide("Can I keep hens on an allotment?")
    assert (decision.outcome, decision.offers[0].source.title) == ("passage", "Allotments")
    assert (await decide("Can I keep bees on an allotment?")).outcome == "answer"
    assert (await decide("Can I keep goats on an allotment?")).outcome in ("choices", "expert")


@pytest.mark.parametrize("stream_is_trimmed", [False, True])
async def test_another_process_sees_a_change_from_its_next_question(desk, load, analyser, stream_is_trimmed):
    other = Knowledge(desk.store, analyser, Judge())
    await other.load()
    await load(SHEET)
    if stream_is_trimmed:
        await desk.store.redis.xtrim(keys.CHANGE_STREAM, maxlen=1, approximate=False)
    [decision] = await other.decide(["Where can I recycle old batteries?"])
    assert decision.offers[0].text == "At the depot."


async def test_answers_outlast_a_change_of_languages(desk, load):
    await load(SHEET)
    [decision] = await Knowledge(desk.store, Analyser(["en", "de"]), Judge()).decide(
        ["Where can I recycle old batteries?"]
    )
    assert (decision.outcome, decision.confidence) == ("answer", pytest.approx(1, abs=0.01))


async def test_an_english_question_does_as_well_on_a_mixed_desk(desk, load, decide):
    await load(SHEET)
    mixed = Knowledge(desk.store, Analyser(["de", "en", "sr"]), Judge())
    for question in ("Who takes used batteries?", "How can I get a meter put in for my water?"):
        [there], here = await mixed.decide([question]), await decide(question)
        assert [each.confidence for each in there.candidates] == [each.confidence for each in here.candidates]


async def test_the_meaning_check_works_across_languages(desk, load):
    await load(SHEET)
    same, turned = await Knowledge(desk.store, Analyser(["en", "de"]), Judge()).decide(
        ["Hallo, kann ich vor einer Zahnfüllung Aspirin nehmen?", "Kann ich nach einer Zahnfüllung Aspirin nehmen?"]
    )
    assert same.candidates[0].offer.id == turned.candidates[0].offer.id == "aspirin"
    assert same.candidates[0].doubts == ()
    assert "differs in opposites: after, before" in turned.candidates[0].doubts


async def test_a_higher_tolerance_answers_more(desk, load, analyser):
    await load(SHEET)
    questions = ["How can I get a meter put in for my water?", "Which place takes used batteries for recycling?"]
    strict, lenient = [await Knowledge(desk.store, analyser, Judge(each)).decide(questions) for each in (0, 0.3)]
    assert [each.outcome for each in strict] == ["choices", "choices"]
    assert "answer" in [each.outcome for each in lenient]
