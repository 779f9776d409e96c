"""An operator's dictionary, by which a question is put into the desk's own words.

Stored texts are never reworded, so a new dictionary costs no encoding and cannot spoil what already matched.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from knowledge.store.records import Record
from nlu.languages import ENGLISH
from nlu.spelling import rarity

_WORD = re.compile(r"[^\s,.;:?!()\[\]\"/–—-]+")
_LONGEST_ABBREVIATION = 6
_RARITY_OF_EVERYDAY_WORDS = 6.5
_LONGEST_TERM = 8

Key = tuple[str, ...]


class Dictionary(Record, frozen=True, kw_only=True):
    """Stored under its file's name."""

    kind = "dictionary"
    is_followed = True

    groups: tuple[tuple[str, ...], ...]


class Pair(NamedTuple):
    row: int
    term: str
    synonym: str


class Skipped(NamedTuple):
    pair: Pair
    reason: str


def sift(pairs: list[Pair]) -> tuple[tuple[tuple[str, ...], ...], list[Skipped]]:
    """Each term with its safe synonyms, and the pairs that could make one thing pass for another."""
    terms_of: defaultdict[Key, set[Key]] = defaultdict(set)
    for pair in pairs:
        terms_of[_key(pair.synonym)].add(_key(pair.term))
    terms = {_key(pair.term) for pair in pairs}
    groups: dict[Key, dict[Key, str]] = {}
    skipped = []
    for pair in pairs:
        term, synonym = _key(pair.term), _key(pair.synonym)
        is_mutual = terms_of.get(term) == {synonym}
        if term == synonym:
            continue
        if reason := _fault(pair, is_shared=len(terms_of[synonym]) > 1, is_term=synonym in terms and not is_mutual):
            skipped.append(Skipped(pair, reason))
        else:
            group = groups.setdefault(min(term, synonym) if is_mutual else term, {})
            group |= {term: pair.term, synonym: pair.synonym}
    return tuple(tuple(group.values()) for group in groups.values()), skipped


def _fault(pair: Pair, *, is_shared: bool, is_term: bool) -> str | None:
    term, synonym = ({word.lower() for word in _key(text)} for text in (pair.term, pair.synonym))
    if is_shared:
        return "the synonym is listed under several terms"
    if is_term:
        return "the synonym is a term of its own"
    if any(_is_abbreviation(text) and _is_everyday_word(text) for text in (pair.term, pair.synonym)):
        return "the abbreviation is also a word"
    if term < synonym or synonym < term:
        return "one is a narrower kind of the other"
    return f"one has more than {_LONGEST_TERM} words" if max(len(term), len(synonym)) > _LONGEST_TERM else None


class Thesaurus:
    def __init__(self) -> None:
        self._dictionaries: dict[str, dict[Key, tuple[str, ...]]] = {}

    def put(self, dictionary: Dictionary) -> None:
        self._dictionaries[dictionary.id] = {_key(text): group for group in dictionary.groups for text in group}

    def reworded(self, text: str, desk_words: Mapping[str, int]) -> str:
        """With each term replaced by the synonym of it that the desk uses most, if it uses any."""
        parts, done = [], 0
        for start, end, others in self._terms_in(text) if self._dictionaries else ():
            uses = {other: min(desk_words.get(word.lower(), 0) for word in _key(other)) for other in others}
            if uses[best := max(uses, key=uses.__getitem__)]:
                parts += [text[done:start], best]
                done = end
        return "".join(parts) + text[done:]

    def _terms_in(self, text: str) -> Iterator[tuple[int, int, list[str]]]:
        words = list(_WORD.finditer(text.lower() if text.isupper() else text))  # Shouting abbreviates nothing.
        first = 0
        while first < len(words):
            for last in reversed(range(first, min(first + _LONGEST_TERM, len(words)))):
                if others := self._others([word[0] for word in words[first : last + 1]]):
                    yield words[first].start(), words[last].end(), others
                    first = last
                    break
            first += 1

    def _others(self, words: list[str]) -> list[str]:
        lower = tuple(map(str.lower, words))
        keys: Iterable[Key] = (tuple(words), lower, (*lower[:-1], lower[-1].removesuffix("s")))
        found = ((key, each[key]) for key in keys for each in self._dictionaries.values() if key in each)
        key, group = next(found, ((), ()))
        return [other for other in group if _key(other) != key]


def _key(text: str) -> Key:
    """An abbreviation keeps its capitals, and so matches only in them."""
    return tuple(_WORD.findall(text if _is_abbreviation(text) else text.lower()))


def _is_abbreviation(text: str) -> bool:
    return len(text) <= _LONGEST_ABBREVIATION and " " not in text and sum(map(str.isupper, text)) >= len(text) / 2


def _is_everyday_word(text: str) -> bool:
    return len(text) == 1 or rarity(text.lower(), ENGLISH) < _RARITY_OF_EVERYDAY_WORDS
