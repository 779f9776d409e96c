"""How two questions differ in what they say."""

from collections.abc import Sequence
from itertools import accumulate

from nlu.analysis import Analysis
from nlu.languages import ENGLISH
from nlu.words import word_set

# Stems of English words that can come or go without changing what is asked.
_FILLER_STEMS = word_set("""
    abl actual allow exact get go like nearbi need ok okay possibl simpli town tri usual want wonder
""")


def lone_stems(one: Analysis, other: Analysis) -> list[str]:
    """The stems of one text that matter and have no counterpart in the other."""
    fillers = _FILLER_STEMS if one.language == ENGLISH.code else frozenset()
    return sorted(set(one.stems) - set(other.stems) - fillers)


def roles_are_swapped(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two words of an outline trade places around a third, as in "I sue employer", "employer sue I"."""
    position = {word: index for index, word in enumerate(other)}
    order = [position[word] for word in one if word in position]
    highest_so_far = accumulate(order, max)
    lowest_to_come = reversed(list(accumulate(reversed(order), min)))
    return any(high > middle > low for high, middle, low in zip(highest_so_far, order, lowest_to_come, strict=True))
