"""An asker, and one exchange with them."""

from datetime import timedelta

import msgspec

from bot.events import Chat
from knowledge.search.entries import Offer
from knowledge.store.records import Record


class Asker(Record, frozen=True, kw_only=True):
    """Stored under their chat, from their first ticket on."""

    kind = "asker"

    pseudonym: str
    open_tickets: int = 0


class Question(msgspec.Struct, frozen=True):
    chat: Chat
    text: str
    has_file: bool = False
    is_follow_up: bool = False
    is_urgent: bool = False


class Exchange(Record, frozen=True, kw_only=True):
    """A question and what the desk offered for it, kept so that the buttons underneath work."""

    kind = "exchange"
    lifetime = timedelta(days=30)

    question: Question
    offers: tuple[Offer, ...]
    ticket: str | None = None
