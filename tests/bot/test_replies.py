import pytest

from knowledge.answers.model import Answer

QUESTION = "Where can I borrow a wheelchair?"
GENERAL = "The clinic lends them. Ask at reception."
PERSONAL = "Since your husband cannot walk, we bring one."


async def next_asker_gets(office, question=QUESTION):
    notice = await office.ask("next", question)
    return None if "passed your question" in notice.text else notice.text


async def test_a_general_reply_goes_live_and_can_be_taken_back(office):
    told = await office.reply(await office.park("a", QUESTION), GENERAL)
    assert office.received["a"][-1].text.endswith(GENERAL)
    assert await next_asker_gets(office) == GENERAL
    await office.tap(told, "Do not reuse")
    assert await next_asker_gets(office) is None


async def test_a_personal_reply_is_held_until_reuse(office):
    told = await office.reply(await office.park("a", QUESTION), PERSONAL)
    assert office.received["a"][-1].text.endswith(PERSONAL)
    assert await next_asker_gets(office) is None
    await office.tap(told, "Reuse")
    assert await next_asker_gets(office) == PERSONAL


async def test_only_the_experts_group_can_reply_or_reuse(office):
    card = await office.park("a", QUESTION)
    await office.reply(card, GENERAL, message=office.message("another group"))
    assert len(office.received["a"]) == 1
    await office.tap(await office.reply(card, PERSONAL), "Reuse", chat_id="a")
    assert await next_asker_gets(office) is None


@pytest.mark.parametrize("how", [{"has_file": True}, {"is_reply": True}])
async def test_a_question_with_a_file_or_in_a_conversation_is_held(office, how):
    told = await office.reply(await office.park("a", QUESTION, **how), GENERAL)
    assert [button.label for button in told.buttons] == ["Reuse"]


@pytest.mark.parametrize("question", ["and for children?", "My son swallowed a battery"])
async def test_a_fragment_or_an_emergency_is_never_learned(office, store, question):
    told = await office.reply(await office.park("a", question), GENERAL)
    assert told.buttons == ()
    assert await store.listing(Answer.kind) == []


async def test_a_second_reply_reaches_the_asker_and_holds_the_first(office):
    card = await office.park("a", QUESTION)
    await office.reply(card, GENERAL)
    told = await office.reply(card, "There is a deposit, though.")
    assert "as a follow-up" in told.text
    assert office.received["a"][-1].text.endswith("There is a deposit, though.")
    assert await next_asker_gets(office) is None
    await office.tap(told, "Reuse")
    assert await next_asker_gets(office) == f"{GENERAL}\n\nThere is a deposit, though."


async def test_an_edit_corrects_the_reply_and_outdates_its_button(office):
    card, message = await office.park("a", QUESTION), office.message("experts")
    first = await office.reply(card, PERSONAL, message=message)
    assert await office.reply(card, PERSONAL, message=message, is_edit=True) is None
    second = await office.reply(card, GENERAL, message=message, is_edit=True)
    assert office.received["a"][-1].text.startswith("The expert corrected")
    assert "latest button" in (await office.tap(first, "Reuse")).text
    await office.tap(second, "Reuse")
    assert await next_asker_gets(office) == GENERAL


async def test_a_second_answer_to_the_same_question_does_not_unseat_the_first(office):
    first, second = await office.park("a", QUESTION), await office.park("b", QUESTION)
    await office.reply(first, GENERAL)
    assert "already has an answer" in (await office.reply(second, "Try the pharmacy.")).text
    assert await next_asker_gets(office) == GENERAL


async def test_what_is_not_an_answer_is_not_sent_and_its_author_is_told(office):
    card = await office.park("a", QUESTION)
    told = await office.reply(card, "/note a difficult case")
    for notice in (told, await office.reply(card, "See this", has_file=True), await office.reply(told, "Why not?")):
        assert notice.text.startswith("Nothing was sent")
    assert len(office.received["a"]) == 1
