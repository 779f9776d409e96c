"""Meaning marks: the small words that turn a question into another one while its vector barely moves."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nlu.languages import ENGLISH, Language
from nlu.lexicon import lexicon
from nlu.words import Word, word_set

_NUMBER = re.compile(r"(?<![\w-])\d+(?:[.,]\d+)*|(?<=\d[-x])\d+")  # The 12 of B12 belongs to a name.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
# In "I feel sick when I eat" and "people who smoke", nothing is asked.
_JOINING = re.compile(r"(?<=\w )(?:(?:when|where) (?=(?:i|you|we|he|she|they|it|my|an?|the|there|\w+ing) )|who (?=\w))")
_NOT_NEGATING = re.compile(r"\bor not\b|\bnot (?=(?:really )?(?:know|understand|sure|remember)\b)")
_HOW_MANY_DAYS = re.compile(r"\bhow many (?=(?:minute|hour|day|week|month|year)s\b)")
_CHILDS_AGE = re.compile(r"\b(?:\d|1[0-7]) (?:- )?(?:years?|yrs?) (?:- )?old\b|\b(?:month|week)s? (?:- )?old\b")
_LETTERED = word_set("annex band block category class grade group hepatitis influenza strep type vitamin zone")
_LIMITS = {
    "over": re.compile(r"\b(?:over|above|at least|(?:more|taller|higher|longer|larger|bigger|older) than) (?=\d)"),
    "under": re.compile(r"\b(?:under|below|up to|(?:less|fewer|shorter|lower|smaller|younger) than) (?=\d)"),
}
_METHOD = re.compile(r"\bhow (?:do|does|did|can|could|should|would|will|to|is|are|i)\b")
# These count only in a yes-or-no question: "how can I" and "how do I" ask the same.
_MOODS = {
    "mood:permission": re.compile(r"\b(?:can|could|may|allowed|able|possible|ok|okay)\b"),
    "mood:duty": re.compile(r"\b(?:must|have to|need\w*)\b"),
    "mood:advice": re.compile(r"\bshould\b"),
}


def meaning_marks(words: Sequence[Word], language: Language) -> frozenset[str]:
    """Such as "not", "before", "number:5", "who:child" and "asks:place", named alike in every language."""
    text = " ".join(word.plain for word in words)
    marks = {f"number:{_value(number)}" for number in _NUMBER.findall(text)}
    if not (known := lexicon(language.code)):
        # With nothing to say which small words matter, all of them do.
        return frozenset(marks | {f"word:{word.plain}" for word in words if word.is_stop})
    if language == ENGLISH:
        text = _HOW_MANY_DAYS.sub("how long ", _NOT_NEGATING.sub("", _JOINING.sub("", text)))
    found = {mark: match[0] for mark, pattern in known.marks.items() if (match := pattern.search(text))}
    # The Spanish for "how long" begins with that for "how much".
    marks |= {mark for mark, said in found.items() if not any(f"{said} " in other for other in found.values())}
    if language == ENGLISH:
        marks |= set(_english_marks(words, text, asks=any(mark.startswith("asks:") for mark in marks)))
    return frozenset(marks)


def _value(number: str) -> str:
    digits = "".join(str(unicodedata.digit(sign)) if sign.isdigit() else "." for sign in number)
    return digits.replace(".", "") if _THOUSANDS.fullmatch(digits) else digits


def _english_marks(words: Sequence[Word], text: str, *, asks: bool) -> Iterator[str]:
    yield from (f"number:{limit}" for limit, pattern in _LIMITS.items() if pattern.search(text))
    if _CHILDS_AGE.search(text):
        yield "who:child"
    if _METHOD.search(text):
        yield "asks:method"
    elif not asks and not any(word.plain in ("what", "which") for word in words):
        yield from (mood for mood, pattern in _MOODS.items() if pattern.search(text))
    yield from (f"letter:{word.plain}" for before, word in pairwise(words) if _is_label(word, before))


def _is_label(word: Word, before: Word) -> bool:
    """The A of "hepatitis A", and not that of "a passport"."""
    if len(word.plain) != 1 or not word.plain.isalpha() or word.plain == "i" or not before.is_content:
        return False
    return (
        word.plain != "a"
        or before.plain in _LETTERED
        or (before.is_noun and word.text == "A" and not before.text.isupper())
    )
