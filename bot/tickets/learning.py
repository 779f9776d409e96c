"""Keeping an expert's reply for the next person: live when plainly general, else held until a tap on Reuse."""

from datetime import UTC, datetime

from msgspec.structs import replace

from bot.desk import Desk
from bot.events import Person, Tapped
from bot.notices import wording
from bot.notices.model import Button, compose
from bot.queue import outbox
from bot.tickets.group import is_experts_group
from bot.tickets.model import Ticket
from knowledge.answers.model import Answer, Phrasing, Revision
from knowledge.answers.personal import Hold
from knowledge.store.commit import Changes


async def learn(desk: Desk, changes: Changes, ticket: Ticket, author: Person) -> tuple[str, tuple[Button, ...]]:
    """Store a ticket's replies as one answer. Returns what to tell their author, and the button to undo it."""
    text = "\n\n".join(reply.text for reply in ticket.replies)
    hold = await _reason_to_hold(desk, ticket, text)
    if hold is Hold.NEEDS_CONTEXT or ticket.question.is_urgent:
        return desk.say(wording.FOR_THEM_ONLY), ()
    revision = Revision(text, author.name, datetime.now(UTC))
    phrasing = Phrasing(ticket.question.text, is_from_asker=True)
    earlier = await changes.read(Answer, ticket.answer_id)
    answer = (
        earlier.revised(revision)
        if earlier
        else Answer(id=ticket.answer_id, history=(revision,), phrasings=(phrasing,))
    )
    [answer] = await desk.knowledge.analysed([replace(answer, state="held" if hold else "live")])
    changes.write(answer)
    fate = desk.say(wording.HELD, reason=desk.say(wording.HOLD_REASONS[hold])) if hold else desk.say(wording.WENT_LIVE)
    return fate, (_toggle(desk, ticket, is_live=not hold),)


async def on_toggle(desk: Desk, changes: Changes, event: Tapped, code: str, revision: int, *, live: bool) -> None:
    """A tap on Reuse or its opposite. Reuse counts only for the `revision` that the button was made for."""
    chat = event.message.chat
    if not await is_experts_group(changes, chat) or not (ticket := await changes.read(Ticket, code)):
        return
    if not (answer := await changes.read(Answer, ticket.answer_id)):
        return
    if live and revision != ticket.revision:
        notice = compose(desk.say(wording.SUPERSEDED, code=code), replaces=event.message)
    else:
        changes.write(replace(answer, state="live" if live else "held"))
        sentence = desk.say(wording.REUSED if live else wording.TAKEN_BACK, code=code)
        notice = compose(sentence, buttons=[_toggle(desk, ticket, is_live=live)], replaces=event.message)
    outbox.send_to_experts(changes, chat.channel, notice)


async def _reason_to_hold(desk: Desk, ticket: Ticket, text: str) -> Hold | None:
    question = ticket.question
    if hold := await desk.knowledge.reason_to_hold(question.text, text):
        return hold
    if question.has_file or question.is_follow_up or ticket.revision > 1:
        return Hold.FOLLOW_UP
    [decision] = await desk.knowledge.decide([question.text])
    return Hold.OTHER_ANSWER if decision.outcome == "answer" else None


def _toggle(desk: Desk, ticket: Ticket, *, is_live: bool) -> Button:
    label, verb = (wording.TAKE_BACK, "hold") if is_live else (wording.REUSE, "reuse")
    return Button(desk.say(label), f"{verb}:{ticket.id}:{ticket.revision}")
