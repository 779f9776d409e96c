"""Keeping an expert's reply for the next person: live when plainly general, else held until a tap on Reuse."""

from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from bot.admin.reviewing import add_phrasing, settle
from bot.desk import Desk
from bot.events import Person, ProposalSettled, Tapped
from bot.notices import wording
from bot.notices.model import Button, compose, opening
from bot.queue import outbox
from bot.tickets.citing import learn_citations
from bot.tickets.group import is_experts_group
from bot.tickets.model import Ticket
from knowledge.answers.model import Answer, Phrasing, Revision
from knowledge.answers.personal import Hold
from knowledge.answers.proposals import Proposal, propose
from knowledge.answers.rivals import Rival
from knowledge.store.commit import Changes

_RIVAL_WIDTH = 300


class Fate(NamedTuple):
    """What to tell a reply's author of it."""

    sentences: tuple[str, ...]
    buttons: tuple[Button, ...] = ()


async def learn(desk: Desk, changes: Changes, ticket: Ticket, author: Person) -> Fate:
    """Store a ticket's replies as one answer."""
    question, text = ticket.question, "\n\n".join(reply.text for reply in ticket.replies)
    hold = await desk.knowledge.reason_to_hold(question.open_text, text)
    bases = await learn_citations(desk, changes, question.open_text, text)
    if hold is Hold.NEEDS_CONTEXT or question.is_urgent:
        return Fate((desk.say(wording.FOR_THEM_ONLY),))
    if not hold and (question.has_file or question.is_follow_up or question.parts or ticket.revision > 1):
        hold = Hold.FOLLOW_UP
    revision = Revision(text, author.name, datetime.now(UTC))
    earlier = await changes.read(Answer, ticket.answer_id)
    phrasings = (Phrasing(question.open_text, is_from_asker=True),)
    answer = (
        earlier.revised(revision) if earlier else Answer(id=ticket.answer_id, history=(revision,), phrasings=phrasings)
    )
    rival = await desk.knowledge.rival(answer)
    if rival and rival.claim == "duplicates" and not hold and (twin := await changes.read(Answer, rival.id)):
        return await learn_phrasing(desk, changes, ticket, twin, wording.SAME_AS_STORED)
    hold = hold or (Hold.OTHER_ANSWER if rival else None)
    changes.write(*await desk.knowledge.analysed([replace(answer, bases=bases, state="held" if hold else "live")]))
    sentence = (
        desk.say(wording.HELD, reason=desk.say(wording.HOLD_REASONS[hold])) if hold else desk.say(wording.WENT_LIVE)
    )
    fate = Fate((sentence,), (_toggle(desk, ticket, is_live=not hold),))
    return await _pointing_out(desk, changes, fate, answer, rival) if rival else fate


async def learn_phrasing(desk: Desk, changes: Changes, ticket: Ticket, answer: Answer, sentence: str) -> Fate:
    """An expert has vouched that a stored answer fits a ticket's question."""
    question = ticket.question
    stands_alone = not (question.is_urgent or question.has_file or question.is_follow_up)
    is_learned = stands_alone and await add_phrasing(desk, changes, answer, question.open_text)
    return Fate((desk.say(sentence if is_learned else wording.FOR_THEM_ONLY),))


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


async def on_proposal_settled(desk: Desk, changes: Changes, event: ProposalSettled) -> None:
    chat = event.message.chat
    if await is_experts_group(changes, chat):
        proposal = await settle(desk, changes, event.proposal, confirmed=event.is_confirmed)
        sentence = desk.say(wording.SETTLED if proposal else wording.ALREADY_SETTLED)
        outbox.send_to_experts(changes, chat.channel, compose(sentence, replies_to=event.message))


async def _pointing_out(desk: Desk, changes: Changes, fate: Fate, answer: Answer, rival: Rival) -> Fate:
    propose(changes, Proposal.that(answer.id, rival.claim, rival.id))
    sentence = wording.DUPLICATES if rival.claim == "duplicates" else wording.CONTRADICTS
    sentences = (*fate.sentences, desk.say(sentence, text=opening(rival.text, _RIVAL_WIDTH)))
    misfit = await changes.read(Proposal, Proposal.that(rival.id, "does not fit", answer.phrasings[0].text).id)
    confirm = [Button(desk.say(wording.DOES_NOT_FIT), f"confirm:{misfit.id}")] if misfit else []
    return Fate(sentences, (*fate.buttons, *confirm))


def _toggle(desk: Desk, ticket: Ticket, *, is_live: bool) -> Button:
    label, verb = (wording.TAKE_BACK, "hold") if is_live else (wording.REUSE, "reuse")
    return Button(desk.say(label), f"{verb}:{ticket.id}:{ticket.revision}")
