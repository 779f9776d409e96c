"""Noun phrases, from part-of-speech tags."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from nlu.words import Word

# Adjectives with these endings name a thing (pelvic, dental), so they can qualify a noun further away.
_RELATIONAL_ENDINGS = ("ic", "al", "ar", "ary")


def noun_phrases(words: Sequence[Word]) -> Iterator[tuple[Word, Word]]:
    """Pairs of qualifier and noun: "pain in my right hip" gives "right hip" and "hip pain"."""
    topic: Word | None = None
    for in_group, run in groupby(words, key=lambda word: word.is_noun or (word.is_content and word.pos == "ADJ")):
        group = list(run)
        if not in_group:
            if not all(word.pos in ("ADP", "DET") or word.tag == "PRP$" for word in group):
                topic = None
            continue
        yield from ((first, second) for first, second in pairwise(group) if second.is_noun)
        if topic:
            yield from ((word, topic) for word in group if word.is_noun or word.plain.endswith(_RELATIONAL_ENDINGS))
        elif group[-1].is_noun:
            topic = group[-1]
