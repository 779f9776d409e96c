"""A document and its passages."""

from semchunk.semchunk import chunk

from knowledge.search.entries import Offer, Searchable

# About what the encoder reads of a text, and what fits on a phone's screen.
_PASSAGE_CHARACTERS = 1000


class Document(Searchable, frozen=True, kw_only=True):
    kind = "document"

    title: str
    url: str
    passages: tuple[str, ...]
    source: str
    """The file that it was ingested from."""

    def texts_to_analyse(self) -> list[str]:
        return [f"{self.title}\n{passage}".strip() for passage in self.passages]

    def offers(self) -> list[Offer]:
        return [
            Offer("passage", self.id, passage, self.title or passage.lstrip("# "), self.title or self.id, self.url)
            for passage in self.passages
        ]


def cut_into_passages(text: str) -> tuple[str, ...]:
    """Cut at the widest breaks first, so that a paragraph stays whole where it fits."""
    tidy = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    passages = chunk(tidy, _PASSAGE_CHARACTERS, len, memoize=False)
    return tuple(str(passage) for passage in passages)
