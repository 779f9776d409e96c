"""A document and its passages."""

from semchunk.semchunk import chunk

from knowledge.search.entries import Entry, Offer, Searchable

# About what the encoder reads of a text, and what fits on a phone's screen.
_PASSAGE_CHARACTERS = 1000


class Document(Searchable, frozen=True, kw_only=True):
    kind = "document"
    is_compared_word_by_word = False

    title: str
    url: str
    passages: tuple[str, ...]
    source: str
    """The file that it was ingested from."""

    def texts_to_analyse(self) -> list[str]:
        return [f"{self.title}\n{passage}".strip() for passage in self.passages]

    def entries(self) -> list[Entry]:
        offers = [
            Offer("passage", self.id, passage, self.title or passage.lstrip("# "), self.title or self.id, self.url)
            for passage in self.passages
        ]
        return list(map(Entry, offers, self.analyses))


def cut_into_passages(text: str) -> tuple[str, ...]:
    """Cut at the widest breaks first, so that a paragraph stays whole where it fits."""
    tidy = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    passages = chunk(tidy, _PASSAGE_CHARACTERS, len, memoize=False)
    return tuple(str(passage) for passage in passages)
