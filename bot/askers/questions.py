"""The rules for what an asker writes and taps."""

from msgspec.structs import replace

from bot.askers import offering
from bot.askers.model import Exchange, Question
from bot.codes import random_code
from bot.desk import Desk
from bot.events import AskerWrote, Chat, Content, Tapped
from bot.notices import wording
from bot.notices.model import compose
from bot.queue import outbox
from bot.tickets.parking import park
from knowledge.answers.proposals import Proposal, propose, withdraw
from knowledge.decision.cascade import Decision
from knowledge.store.commit import Changes
from knowledge.urgency.red_flags import has_red_flag


async def on_message(desk: Desk, changes: Changes, event: AskerWrote) -> None:
    chat, content = event.message.chat, event.content
    question = Question(chat, content.text, content.has_file, event.is_reply)
    # A red flag waits for no model, and an emergency counts whatever else the message is.
    decision = None if has_red_flag(content.text) else (await desk.knowledge.decide([content.text]))[0]
    if not decision or decision.urgent:
        await park(desk, changes, replace(question, is_urgent=True))
    elif sentence := _sentence_instead_of_answer(content):
        outbox.send(changes, chat, compose(desk.say(sentence)))
    else:
        if content.has_file:
            outbox.send(changes, chat, compose(desk.say(wording.FILE_LEFT_OUT)))
        await _act_on(desk, changes, question, decision)


async def on_choice(desk: Desk, changes: Changes, event: Tapped, exchange_id: str, position: int) -> None:
    exchange = await _own_exchange(desk, changes, event.message.chat, exchange_id)
    if not exchange or position >= len(exchange.offers):
        return
    if not await desk.knowledge.still_offers(offer := exchange.offers[position]):
        await _park_once(desk, changes, exchange)
        return
    outbox.send(changes, event.message.chat, offering.offered(desk.say, exchange, offer))
    if offer.tier == "answer":
        propose(changes, Proposal.that(offer.id, "fits", exchange.question.open_text))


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


async def _act_on(desk: Desk, changes: Changes, question: Question, decision: Decision) -> None:
    """Each question of a message gets its own reply, and those for an expert share a ticket."""

    def about(*parts: Decision) -> Question:
        return replace(question, parts=tuple(each.question.text for each in parts)) if decision.rest else question

    decisions = [decision, *decision.rest]
    for each in decisions:
        if each.offers:
            is_sure = each.outcome != "choices"
            exchange = Exchange(id=random_code(16), question=about(each), offers=each.offers, was_instant=is_sure)
            changes.write(exchange)
            notice = (
                offering.offered(desk.say, exchange, *each.offers) if is_sure else offering.choices(desk.say, exchange)
            )
            outbox.send(changes, question.chat, notice)
    if decision.outcome == "smalltalk":
        outbox.send(changes, question.chat, compose(desk.say(wording.SMALL_TALK)))
    elif for_expert := [each for each in decisions if each.outcome == "expert"]:
        await park(desk, changes, about(*for_expert))


async def _own_exchange(desk: Desk, changes: Changes, chat: Chat, exchange_id: str) -> Exchange | None:
    exchange = await changes.read(Exchange, exchange_id)
    if exchange and exchange.question.chat == chat:
        return exchange
    outbox.send(changes, chat, compose(desk.say(wording.BUTTON_EXPIRED)))
    return None


async def _park_once(desk: Desk, changes: Changes, exchange: Exchange) -> None:
    question = exchange.question
    if exchange.ticket:
        outbox.send(changes, question.chat, compose(desk.say(wording.ALREADY_PARKED, code=exchange.ticket)))
        return
    changes.write(replace(exchange, ticket=await park(desk, changes, question)))
    for offer in (offer for offer in exchange.offers if offer.tier == "answer"):
        # They may have chosen it, and found that it was not what they asked.
        withdraw(changes, Proposal.that(offer.id, "fits", question.open_text))
        if exchange.was_instant:
            propose(changes, Proposal.that(offer.id, "does not fit", question.open_text))
