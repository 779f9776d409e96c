"""The rule for a reply in the experts' group. Only one to a card is an answer."""

from bot.desk import Desk
from bot.events import AnswerChosen, Content, Message, RepliedToDesk
from bot.notices import wording
from bot.notices.cards import code_on_card
from bot.notices.model import Button, Styled, compose, quoted
from bot.queue import outbox
from bot.tickets.group import is_experts_group
from bot.tickets.learning import learn, learn_phrasing
from bot.tickets.model import CardReceipt, Reply, Ticket
from bot.tickets.parking import add_reply
from knowledge.answers.model import Answer
from knowledge.store.commit import Changes


async def on_reply(desk: Desk, changes: Changes, event: RepliedToDesk) -> None:
    if not await is_experts_group(changes, event.message.chat):
        return
    reply = Reply(event.message, event.content.text)
    if not (ticket := await _ticket_replied_to(changes, event)):
        _tell(changes, event.message, desk.say(wording.NOT_A_CARD))
    elif refusal := _refusal(event.content):
        _tell(changes, event.message, desk.say(refusal))
    elif reply not in ticket.replies:  # An edit may leave the text as it was.
        ticket, sent = await _deliver(desk, changes, ticket, reply)
        fate = await learn(desk, changes, ticket, event.author)
        _tell(changes, event.message, sent, *fate.sentences, buttons=fate.buttons)


async def on_answer_chosen(desk: Desk, changes: Changes, event: AnswerChosen) -> None:
    if not await is_experts_group(changes, event.message.chat):
        return
    ticket, answer = await changes.read(Ticket, event.ticket), await changes.read(Answer, event.answer)
    if not ticket or not answer or answer.state != "live":
        _tell(changes, event.message, desk.say(wording.CANNOT_SEND))
    elif (reply := Reply(event.message, answer.text)) not in ticket.replies:
        ticket, sent = await _deliver(desk, changes, ticket, reply)
        fate = await learn_phrasing(desk, changes, ticket, answer, wording.PHRASING_LEARNED)
        _tell(changes, event.message, sent, *fate.sentences)


async def _deliver(desk: Desk, changes: Changes, ticket: Ticket, reply: Reply) -> tuple[Ticket, str]:
    """Returns the ticket with the reply, and what to tell its author."""
    heading, sent = _sentences(ticket, reply)
    quote = quoted(ticket.question.open_text)
    notice = compose(Styled("bold", desk.say(heading)), quote, reply.text)
    outbox.send(changes, ticket.question.chat, notice, ticket=ticket.id)
    return await add_reply(changes, ticket, reply), desk.say(sent, code=ticket.id, pseudonym=ticket.pseudonym)


def _tell(changes: Changes, message: Message, *sentences: str, buttons: tuple[Button, ...] = ()) -> None:
    notice = compose(" ".join(sentences), buttons=buttons, replies_to=message)
    outbox.send_to_experts(changes, message.chat.channel, notice)


async def _ticket_replied_to(changes: Changes, event: RepliedToDesk) -> Ticket | None:
    receipt = await changes.read(CardReceipt, str(Message(event.message.chat, event.target_id)))
    code = receipt.ticket if receipt else code_on_card(event.target_text)
    return await changes.read(Ticket, code) if code else None


def _refusal(content: Content) -> str | None:
    if content.command:
        return wording.REPLY_IS_COMMAND
    return wording.REPLY_NOT_TEXT if content.has_file or not content.text else None


def _sentences(ticket: Ticket, reply: Reply) -> tuple[str, str]:
    """What the asker and the author are told of a reply that the ticket does not have yet."""
    if any(earlier.message == reply.message for earlier in ticket.replies):
        return wording.EXPERT_CORRECTED, wording.CORRECTION_SENT
    return wording.EXPERT_REPLIED, wording.REPLY_SENT if ticket.is_open else wording.FOLLOW_UP_SENT
