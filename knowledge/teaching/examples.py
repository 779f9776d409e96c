"""A question, or another text, with what is known to be true of it."""

from typing import Self

from msgspec.structs import replace

from knowledge.search.entries import Searchable


class Example(Searchable, frozen=True, kw_only=True):
    kind = "example"
    is_compared_word_by_word = False

    question: str
    topic: str | None = None
    is_urgent: bool | None = None
    documents: tuple[str, ...] = ()
    """The ids of those that it cites, which gain its concepts."""

    def updated(self, newer: Self) -> Self:
        """With what the newer one says, and with what it leaves unsaid as it was."""
        is_urgent = self.is_urgent if newer.is_urgent is None else newer.is_urgent
        return replace(
            self, topic=newer.topic or self.topic, is_urgent=is_urgent, documents=newer.documents or self.documents
        )

    def texts_to_analyse(self) -> list[str]:
        return [self.question]
