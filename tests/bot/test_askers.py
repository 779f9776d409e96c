import pytest

from bot.tickets.parking import MAX_OPEN_TICKETS

SHEET = "id,question,answer\n1,How much does a parking permit cost?,45 euros.\n"


async def test_an_instant_answer_leads_to_an_expert_once(office, load):
    await load(SHEET)
    answer = await office.ask("a", "How much does a parking permit cost?")
    assert answer.text == "45 euros."
    await office.tap(answer, "Ask an expert")
    assert "already gone to an expert" in (await office.tap(answer, "Ask an expert")).text
    [card] = office.received["experts"]
    assert "How much does a parking permit cost?" in card.text


async def test_choices_lead_to_the_answer_or_an_expert(office, load):
    await load(SHEET)
    choices = await office.ask("a", "what does parking cost")
    assert (await office.tap(choices, "How much does a parking permit cost?")).text == "45 euros."
    assert "passed your question" in (await office.tap(choices, "None of these")).text


async def test_a_choice_that_has_since_changed_goes_to_an_expert(office, load):
    await load(SHEET)
    choices = await office.ask("a", "what does parking cost")
    await load(SHEET.replace("45", "50"))
    assert "passed your question" in (await office.tap(choices, "How much does a parking permit cost?")).text


async def test_one_askers_button_does_nothing_for_another(office, load):
    await load(SHEET)
    answer = await office.ask("a", "How much does a parking permit cost?")
    assert "no longer works" in (await office.tap(answer, "Ask an expert", chat_id="b")).text
    assert office.received["experts"] == []


async def test_a_choice_never_shows_another_askers_words(office):
    await office.reply(await office.park("a", "Where can I borrow a folding wheelchair?"), "Ask at reception.")
    choices = await office.ask("b", "Where can I rent a wheelchair?")
    assert [button.label for button in choices.buttons] == ["Ask at reception.", "None of these"]


async def test_an_asker_keeps_one_pseudonym(office):
    cards = [await office.park(asker, "Who sells tickets?") for asker in "aabc"]
    pseudonyms = [card.text.splitlines()[0].partition("from ")[2] for card in cards]
    assert pseudonyms[0] == pseudonyms[1]
    assert len(set(pseudonyms)) > 1


@pytest.mark.parametrize(
    ("text", "content", "words"),
    [
        ("/start", {}, "not for emergencies"),
        ("/whatever", {}, "Type your question"),
        ("/connect ABC", {}, "in the experts' group"),
        ("Thank you!", {}, "here to help"),
        ("", {"has_file": True}, "only read text"),
        ("Who sells tickets?", {"is_edit": True}, "send it as a new message"),
    ],
)
async def test_what_is_not_a_question_gets_a_sentence_and_no_ticket(office, text, content, words):
    assert words in (await office.ask("a", text, **content)).text
    assert office.received["experts"] == []


async def test_too_many_open_tickets_are_refused_but_never_an_emergency(office):
    cards = [await office.park("a", f"Who sells ticket {number}?") for number in range(MAX_OPEN_TICKETS)]
    assert "not passed this one on" in (await office.ask("a", "Who sells maps?")).text
    await office.reply(cards[0], "The kiosk does.")
    await office.park("a", "Where is the harbour?")
    assert (await office.ask("a", "/help I can't breathe")).text.startswith("This may be an emergency")
    assert "URGENT" in office.received["experts"][-1].text
