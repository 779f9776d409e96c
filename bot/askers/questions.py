"""The rules for what an asker writes and taps."""

from msgspec.structs import replace

from bot.askers.model import Exchange, Question
from bot.codes import random_code
from bot.desk import Desk
from bot.events import AskerWrote, Chat, Content, Tapped
from bot.notices import wording
from bot.notices.model import Button, Notice, Styled, compose, opening
from bot.queue import outbox
from bot.tickets.parking import park
from knowledge.decision.urgency import is_urgent
from knowledge.search.entries import Offer
from knowledge.store.commit import Changes

_LABEL_WIDTH = 60


async def on_message(desk: Desk, changes: Changes, event: AskerWrote) -> None:
    chat, content = event.message.chat, event.content
    question = Question(chat, content.text, content.has_file, event.is_reply, is_urgent(content.text))
    if question.is_urgent:  # Before any model runs, and whatever else the message is.
        await park(desk, changes, question)
    elif sentence := _sentence_instead_of_answer(content):
        outbox.send(changes, chat, compose(desk.say(sentence)))
    else:
        if content.has_file:
            outbox.send(changes, chat, compose(desk.say(wording.FILE_LEFT_OUT)))
        await _answer(desk, changes, question)


async def on_choice(desk: Desk, changes: Changes, event: Tapped, exchange_id: str, position: int) -> None:
    exchange = await _own_exchange(desk, changes, event.message.chat, exchange_id)
    if not exchange or position >= len(exchange.offers):
        return
    if await desk.knowledge.still_offers(offer := exchange.offers[position]):
        outbox.send(changes, event.message.chat, _offered(desk, offer, exchange))
    else:
        await _park_once(desk, changes, exchange)


async def on_ask_expert(desk: Desk, changes: Changes, event: Tapped, exchange_id: str) -> None:
    if exchange := await _own_exchange(desk, changes, event.message.chat, exchange_id):
        await _park_once(desk, changes, exchange)


def _sentence_instead_of_answer(content: Content) -> str | None:
    if content.is_edit:
        return wording.EDIT_NOT_SEEN
    if content.command == "connect":
        return wording.CONNECT_IN_GROUP
    if content.command == "start" or (content.command and not content.text):
        return wording.WELCOME
    return None if content.text else wording.TEXT_ONLY


async def _answer(desk: Desk, changes: Changes, question: Question) -> None:
    [decision] = await desk.knowledge.decide([question.text])
    if decision.outcome == "smalltalk":
        outbox.send(changes, question.chat, compose(desk.say(wording.SMALL_TALK)))
    elif decision.outcome == "expert":
        await park(desk, changes, question)
    else:
        exchange = Exchange(id=random_code(16), question=question, offers=decision.offers)
        changes.write(exchange)
        is_sure = decision.outcome != "choices"
        notice = _offered(desk, decision.offers[0], exchange) if is_sure else _choices(desk, exchange)
        outbox.send(changes, question.chat, notice)


def _offered(desk: Desk, offer: Offer, exchange: Exchange) -> Notice:
    buttons = [Button(desk.say(wording.ASK_AN_EXPERT), f"expert:{exchange.id}")]
    if offer.tier == "answer":
        return compose(offer.text, buttons=buttons)
    return compose(
        Styled("bold", desk.say(wording.FROM_DOCUMENT, title=offer.title)),
        Styled("quote", offer.text),
        offer.url,
        Styled("italic", desk.say(wording.NOT_ADVICE)),
        buttons=buttons,
    )


def _choices(desk: Desk, exchange: Exchange) -> Notice:
    buttons = [
        Button(opening(offer.label, _LABEL_WIDTH), f"choose:{exchange.id}:{position}")
        for position, offer in enumerate(exchange.offers)
    ]
    none = Button(desk.say(wording.NONE_OF_THESE), f"expert:{exchange.id}")
    return compose(desk.say(wording.CHOICES), buttons=[*buttons, none])


async def _own_exchange(desk: Desk, changes: Changes, chat: Chat, exchange_id: str) -> Exchange | None:
    exchange = await changes.read(Exchange, exchange_id)
    if exchange and exchange.question.chat == chat:
        return exchange
    outbox.send(changes, chat, compose(desk.say(wording.BUTTON_EXPIRED)))
    return None


async def _park_once(desk: Desk, changes: Changes, exchange: Exchange) -> None:
    if exchange.ticket:
        outbox.send(changes, exchange.question.chat, compose(desk.say(wording.ALREADY_PARKED, code=exchange.ticket)))
    else:
        changes.write(replace(exchange, ticket=await park(desk, changes, exchange.question)))
