"""The outbox: a notice is queued in the same commit as its cause. `courier` delivers it."""

import msgspec

from bot.events import Chat
from bot.notices.model import Notice
from bot.queue.lanes import push
from bot.tickets.model import Ticket
from knowledge.store.commit import Changes

_EXPERTS_LANE = "experts"


class Parcel(msgspec.Struct, frozen=True):
    chat: Chat | None
    """None for the experts' group, whichever that is when the parcel is sent."""
    notice: Notice | None
    """None for the ticket's card, which is rendered when sent."""
    ticket: str | None = None
    parts_sent: int = 0
    failures: int = 0

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)


def queue(channel: str) -> str:
    return f"outbox:{channel}"


def send(changes: Changes, chat: Chat, notice: Notice, *, ticket: str | None = None, urgent: bool = False) -> None:
    """Queue a notice. If it carries the reply to a `ticket`, the experts hear of it should it not arrive."""
    push(changes, queue(chat.channel), chat.id, Parcel(chat, notice, ticket).pack(), urgent=urgent)


def send_to_experts(changes: Changes, channel: str, notice: Notice) -> None:
    push(changes, queue(channel), _EXPERTS_LANE, Parcel(None, notice).pack())


def post_card(changes: Changes, ticket: Ticket) -> None:
    """Queue a ticket's card. It is skipped if, when its turn comes, the group has it or the ticket is answered."""
    parcel = Parcel(None, None, ticket.id).pack()
    push(changes, queue(ticket.question.chat.channel), _EXPERTS_LANE, parcel, urgent=ticket.question.is_urgent)
