"""A question that waits for an expert, and the group where it waits."""

from datetime import datetime, timedelta

import msgspec

from bot.askers.model import Question
from bot.events import Chat, Message
from knowledge.store.records import Record


class Reply(msgspec.Struct, frozen=True):
    message: Message
    text: str


class Ticket(Record, frozen=True, kw_only=True):
    """Its id is the code that askers and experts see."""

    kind = "ticket"

    question: Question
    pseudonym: str
    opened: datetime
    replies: tuple[Reply, ...] = ()
    revision: int = 0
    """How many times a reply was added or corrected."""
    card_in: Chat | None = None
    """The group where its card is known to have arrived."""

    @property
    def is_open(self) -> bool:
        return not self.replies

    def with_reply(self, reply: Reply) -> "Ticket":
        """Add a reply, or correct the one from the same message."""
        by_message = {each.message: each for each in (*self.replies, reply)}
        return msgspec.structs.replace(self, replies=tuple(by_message.values()), revision=self.revision + 1)

    @property
    def answer_id(self) -> str:
        return f"t-{self.id}"


class CardReceipt(Record, frozen=True, kw_only=True):
    """Stored under a message that shows a card, or part of one."""

    kind = "card"
    lifetime = timedelta(days=90)

    ticket: str


class ExpertsGroup(Record, frozen=True, kw_only=True):
    """Stored under its channel's name."""

    kind = "group"

    chat: Chat | None = None
    configured: Chat | None = None
    """The group that the settings last named. `chat` differs once that group has moved."""
    code: str | None = None
    code_holder: str | None = None
    """The only person who can still use the code, once they have shown it in public."""


def open_tickets(channel: str) -> str:
    """The name of the listing of a channel's open tickets."""
    return f"open-tickets:{channel}"
