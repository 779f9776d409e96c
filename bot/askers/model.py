"""An asker, and one exchange with them."""

from datetime import timedelta

import msgspec

from bot.events import Chat
from bot.notices.model import Styled, quoted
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
    parts: tuple[str, ...] = ()
    """Which of the text's questions are meant, if it has several that are dealt with apart."""

    @property
    def open_text(self) -> str:
        return " ".join(self.parts) or self.text

    def quoted_parts(self) -> list[Styled]:
        return [quoted(part) for part in self.parts]


class Exchange(Record, frozen=True, kw_only=True):
    """A question and what the desk offered for it, kept so that the buttons underneath work."""

    kind = "exchange"
    lifetime = timedelta(days=30)

    question: Question
    offers: tuple[Offer, ...]
    was_instant: bool = False
    ticket: str | None = None
