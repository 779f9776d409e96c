"""A document and its passages. Each article of a statute is a document of its own."""

import msgspec

from knowledge.search.entries import Entry, Offer, Searchable


class Passage(msgspec.Struct, frozen=True):
    text: str
    heading: str = ""
    """The headings that it stands under, outermost first, with " › " between them."""


class Document(Searchable, frozen=True, kw_only=True):
    kind = "document"
    is_compared_word_by_word = False

    title: str
    """For an article, its own heading without its number, which may be empty."""
    passages: tuple[Passage, ...]
    source: str
    """The file or URL that it was ingested from."""
    url: str = ""
    date: str = ""
    """As YYYY-MM-DD, or as much of that as is known."""
    article: str = ""
    """As the statute cites it: "Article 122", "§ 58", "Члан 344а" or "Pasal 5"."""
    statute: str = ""
    """The name of the law that an article belongs to."""
    is_repealed: bool = False

    def texts_to_analyse(self) -> list[str]:
        return ["\n".join(filter(None, (self.title, each.heading, each.text))) for each in self.passages]

    def entries(self) -> list[Entry]:
        offers = [
            Offer("passage", self.id, each.text, self.title or each.text.lstrip("# "), self.title or self.id, self.url)
            for each in self.passages
        ]
        return list(map(Entry, offers, self.analyses))
