"""An approved text and the questions that it answers."""

from datetime import datetime
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from knowledge.answers.basis import Basis
from knowledge.search.entries import Entry, Offer, Searchable
from nlu.words import caseless

MAX_PHRASINGS = 1000
MAX_COUNTER_EXAMPLES = 100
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
    counter_examples: tuple[str, ...] = ()
    """Questions that it is known not to answer."""
    bases: tuple[Basis, ...] = ()
    state: Literal["live", "held"] = "live"
    topic: str | None = None
    source: str = ""
    """The file that it was imported from."""

    @property
    def text(self) -> str:
        return self.history[-1].text

    def revised(self, revision: Revision) -> Self:
        return self if revision.text == self.text else replace(self, history=(*self.history, revision)[-MAX_HISTORY:])

    def fitting(self, question: str) -> Self:
        """With an asker's question as a phrasing."""
        phrasings = self.phrasings
        if caseless(question) not in (caseless(each.text) for each in phrasings):
            phrasings = within_limit((*phrasings, Phrasing(question, is_from_asker=True)))
        counter_examples = self._counter_examples_but(question)
        return replace(self, phrasings=phrasings, counter_examples=counter_examples)

    def not_fitting(self, question: str) -> Self:
        others = self._counter_examples_but(question)
        return replace(self, counter_examples=(*others, question)[-MAX_COUNTER_EXAMPLES:])

    def texts_to_analyse(self) -> list[str]:
        return [*(phrasing.text for phrasing in self.phrasings), *self.counter_examples]

    def entries(self) -> list[Entry]:
        if self.state != "live":
            return []
        label = next((phrasing.text for phrasing in self.phrasings if not phrasing.is_from_asker), self.text)
        offer = Offer("answer", self.id, self.text, label, topic=self.topic)
        return [Entry(offer, each, row >= len(self.phrasings)) for row, each in enumerate(self.analyses)]

    def _counter_examples_but(self, question: str) -> tuple[str, ...]:
        return tuple(each for each in self.counter_examples if caseless(each) != caseless(question))


def within_limit(phrasings: tuple[Phrasing, ...]) -> tuple[Phrasing, ...]:
    """Askers' oldest phrasings give way first."""
    surplus = set(sorted(phrasings, key=lambda each: not each.is_from_asker)[: max(0, len(phrasings) - MAX_PHRASINGS)])
    return tuple(each for each in phrasings if each not in surplus)
