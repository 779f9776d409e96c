"""Opening and closing tickets."""

from datetime import UTC, datetime

from msgspec.structs import replace

from bot.askers.model import Asker, Question
from bot.askers.pseudonyms import new_pseudonym
from bot.codes import random_code
from bot.desk import Desk
from bot.notices import wording
from bot.notices.model import Styled, compose
from bot.queue import outbox
from bot.tickets.model import Reply, Ticket, open_tickets
from knowledge.store import keys
from knowledge.store.commit import Changes

MAX_OPEN_TICKETS = 50


async def park(desk: Desk, changes: Changes, question: Question) -> str | None:
    """Open a ticket, tell the asker and queue the card. Returns its code, or None if the asker has too many."""
    chat = question.chat
    asker = await changes.read(Asker, str(chat)) or Asker(id=str(chat), pseudonym=new_pseudonym())
    if asker.open_tickets >= MAX_OPEN_TICKETS and not question.is_urgent:
        outbox.send(changes, chat, compose(desk.say(wording.TOO_MANY_WAITING, count=asker.open_tickets)))
        return None
    ticket = Ticket(id=random_code(6), question=question, pseudonym=asker.pseudonym, opened=datetime.now(UTC))
    changes.require("EXISTS", Ticket.key(ticket.id), equals=0)
    changes.write(ticket)
    changes.write(replace(asker, open_tickets=asker.open_tickets + 1))
    changes.do("SADD", keys.listing(open_tickets(chat.channel)), ticket.id)
    parked = desk.say(wording.PARKED, code=ticket.id)
    if question.is_urgent:
        outbox.send(changes, chat, compose(Styled("bold", desk.say(wording.EMERGENCY)), parked), urgent=True)
    else:
        reminder = Styled("italic", desk.say(wording.NOT_FOR_EMERGENCIES))  # No check catches every emergency.
        outbox.send(changes, chat, compose(*question.quoted_parts(), parked, reminder))
    outbox.post_card(changes, ticket)
    return ticket.id


async def add_reply(changes: Changes, ticket: Ticket, reply: Reply) -> Ticket:
    """Record a reply. The first one closes the ticket."""
    chat = ticket.question.chat
    if ticket.is_open and (asker := await changes.read(Asker, str(chat))):
        changes.write(replace(asker, open_tickets=asker.open_tickets - 1))
        changes.do("SREM", keys.listing(open_tickets(chat.channel)), ticket.id)
    answered = ticket.with_reply(reply)
    changes.write(answered)
    return answered
