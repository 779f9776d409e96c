"""An approved text and the questions that it answers."""

from datetime import datetime
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from knowledge.search.entries import Offer, Searchable

MAX_PHRASINGS = 1000
MAX_HISTORY = 20


class Phrasing(msgspec.Struct, frozen=True):
    text: str
    is_from_asker: bool = False
    """Such a phrasing is for matching only, and is never shown."""


class Revision(msgspec.Struct, frozen=True):
    text: str
    author: str
    written: datetime


class Answer(Searchable, frozen=True, kw_only=True):
    kind = "answer"

    history: tuple[Revision, ...]
    """Oldest first. The last one is what askers get."""
    phrasings: tuple[Phrasing, ...]
    state: Literal["live", "held"] = "live"
    topic: str | None = None
    source: str = ""
    """The file that it was imported from."""

    @property
    def text(self) -> str:
        return self.history[-1].text

    def revised(self, revision: Revision) -> Self:
        return self if revision.text == self.text else replace(self, history=(*self.history, revision)[-MAX_HISTORY:])

    def texts_to_analyse(self) -> list[str]:
        return [phrasing.text for phrasing in self.phrasings]

    def offers(self) -> list[Offer]:
        if self.state != "live":
            return []
        label = next((phrasing.text for phrasing in self.phrasings if not phrasing.is_from_asker), self.text)
        return [Offer("answer", self.id, self.text, label, topic=self.topic)] * len(self.phrasings)
