import itertools

import pytest
from telegram import Bot

from bot.notices.channel import TryLater
from bot.notices.model import Notice
from handlers.telegram.parse import chat
from handlers.telegram.send import TelegramChannel
from tests.support.bot_api import GROUP, TOKEN, Refusal
from tests.support.waiting import until

QUESTION = "Who sells tickets?"


def refusing(chat_id, refusals):
    """A hook that meets sends to one chat with each refusal in turn."""
    refusals = iter(refusals)

    def hook(method, request):
        if method == "sendMessage" and request["chat_id"] == chat_id and (refusal := next(refusals, None)):
            raise refusal

    return hook


async def test_a_slow_chat_stays_in_order_and_delays_no_other(run, telegram):
    telegram.before = refusing(1, [Refusal(429, "Too Many Requests", retry_after=3), Refusal(502, "Bad Gateway")])
    await run()
    for asker, text in ((1, "/start"), (1, "thanks"), (2, "thanks")):
        telegram.write(asker, text)
    await telegram.receives(1, "here to help")
    first, second = telegram.sent[1]
    assert "Type your question" in first.text
    assert telegram.sent[2][0].at < first.at <= second.at - 1


async def test_the_expert_hears_of_a_reply_that_cannot_be_delivered(run, telegram):
    await run()
    telegram.write(1, QUESTION)
    card = await telegram.receives(GROUP, QUESTION)
    await telegram.receives(1, "passed your question")
    telegram.before = refusing(1, itertools.repeat(Refusal(403, "Forbidden: bot was blocked by the user")))
    telegram.reply(card, "The kiosk does.")
    assert "blocked by the user" in (await telegram.receives(GROUP, "could not be delivered")).text


async def test_long_texts_arrive_whole_and_any_part_of_a_card_takes_the_reply(run, telegram):
    question, reply = "🎫 Who? " * 512, "🎫 Kiosk." * 455
    await run()
    telegram.write(1, question)
    telegram.reply(await telegram.receives(GROUP, "Reply to this card"), reply)
    await until(lambda: sum(sent.text.count("Kiosk.") for sent in telegram.sent[1]) == 455)
    assert sum(sent.text.count("Who?") for sent in telegram.sent[GROUP]) == 512


async def test_a_group_that_moves_is_followed_even_after_a_restart(run, telegram):
    telegram.before = refusing(GROUP, [Refusal(400, "Bad Request: group was upgraded", migrate_to_chat_id=-2002)])
    desk = await run()
    telegram.write(1, QUESTION)
    card = await telegram.receives(-2002, QUESTION)
    await desk.stop()
    await run()
    telegram.reply(card, "The kiosk does.")
    await telegram.receives(1, "The kiosk does.")
    await telegram.receives(-2002, "on its way")
    assert len(telegram.matching(-2002, QUESTION)) == 1


async def test_an_urgent_card_overtakes_those_that_wait(run, telegram):
    def refuse_until_urgent(method, request):
        is_card = method == "sendMessage" and request["chat_id"] == GROUP
        if is_card and not telegram.sent[GROUP] and "URGENT" not in request["text"]:
            raise Refusal(429, "Too Many Requests", retry_after=1)

    telegram.before = refuse_until_urgent
    await run()
    questions = [QUESTION, "Who sells maps?", "My father has collapsed"]
    for asker, question in enumerate(questions, 1):
        telegram.write(asker, question)
        await telegram.receives(asker, "passed your question")
    await telegram.receives(GROUP, "Who sells maps?")
    assert [card.text.splitlines()[-3] for card in telegram.sent[GROUP]] == [questions[2], *questions[:2]]


async def test_a_group_gets_twenty_messages_a_minute(telegram):
    async with Bot(TOKEN, base_url=f"{telegram.url}/bot") as bot:
        channel = TelegramChannel(bot)
        for _ in range(20):
            await channel.send(chat(GROUP), Notice("card"))
        with pytest.raises(TryLater):
            await channel.send(chat(GROUP), Notice("card"))
        await channel.send(chat(1), Notice("reply"))
    assert [len(telegram.sent[each]) for each in (GROUP, 1)] == [20, 1]
