"""English words that exclude each other, such as buy and sell, or mg and ml."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache

import Stemmer

from nlu.languages import ENGLISH
from nlu.lexicon import lines_of

_NEGATING = ("un", "in", "im", "ir", "il", "dis", "de", "non", "anti", "mis", "a", "re")
_OPPOSED_PREFIXES = (
    ("hypo", "hyper"),
    ("pre", "post"),
    ("ante", "post"),
    ("over", "under"),
    ("up", "down"),
    ("in", "out"),
    ("in", "ex"),
    ("im", "ex"),
    ("im", "e"),
    ("en", "dis"),
    ("micro", "macro"),
    ("tachy", "brady"),
)
_SHORTEST_ROOT = 4


def opposed_pairs(ones: Collection[str], others: Collection[str]) -> list[tuple[str, str]]:
    """The pairs of stems, one from each collection, that exclude each other."""
    return [(one, other) for one in ones for other in _opposites_of(one).intersection(others)]


@lru_cache(maxsize=4096)
def _opposites_of(stem: str) -> set[str]:
    found = set(_listed().get(stem, ()))
    swaps = [*_OPPOSED_PREFIXES, *((prefix, "") for prefix in _NEGATING)]
    for first, second in swaps:
        for prefix, opposite in ((first, second), (second, first)):
            if stem.startswith(prefix) and len(stem) - len(prefix) >= _SHORTEST_ROOT:
                found.add(opposite + stem.removeprefix(prefix))
    return found


@cache
def _listed() -> dict[str, set[str]]:
    stemmer = Stemmer.Stemmer(ENGLISH.snowball)
    opposites: defaultdict[str, set[str]] = defaultdict(set)
    for line in lines_of("opposites.txt"):
        sides = [set(stemmer.stemWords(side.split())) for side in line.split("|")]
        for side in sides:
            for stem in side:
                opposites[stem] |= set.union(*sides) - side
    return opposites
