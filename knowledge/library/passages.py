"""Cutting a text into passages."""

from semchunk.semchunk import chunk

from knowledge.library.model import Passage

# About what the encoder reads of a text, and what fits on a phone's screen.
_PASSAGE_CHARACTERS = 1000


def cut_into_passages(text: str, heading: str = "") -> tuple[Passage, ...]:
    """Cut at the widest breaks first, so that a paragraph stays whole where it fits."""
    tidy = "\n".join(line.rstrip() for line in text.strip().split("\n"))
    return tuple(Passage(str(each), heading) for each in chunk(tidy, _PASSAGE_CHARACTERS, len, memoize=False))
