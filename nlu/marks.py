"""Meaning marks: the small words that turn a question into another one while its vector barely moves."""

import re
from collections.abc import Iterator, Sequence

from nlu.words import Word, word_set

_NEGATIONS = word_set("not no never none nobody nothing neither nor without unable non except unless")
_NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DIGITS = {numeral: str(value) for value, numeral in enumerate(_NUMERALS)}
_CONTRASTS = word_set("""
    before after during until since above below over under within beyond more less most least few too enough
    up down off out again first last next only both against another other else still already once always
    from all every several same between
""")
PEOPLE = word_set("""
    baby babies infant infants newborn toddler toddlers child children kid kids teenager teenagers teen minor
    son daughter wife husband partner mother father mum mom dad parent parents brother sister friend
    grandmother grandfather grandson granddaughter boy girl man men woman women adult adults elderly pensioner
    pregnant pregnancy breastfeeding disabled student visitor foreigner employer employee landlord tenant
""")
THIRD_PERSON = word_set("he him his she her hers")
_ASKED = {
    "time": r"when|what time",
    "place": r"where",
    "reason": r"why",
    "person": r"who|whom|whose",
    "amount": r"how (?:much|many)|what (?:\w+ ){0,6}(?:cost|price)",
    "duration": r"how long",
    "frequency": r"how often",
    "method": r"how(?! (?:much|many|long|often))",
}
# These count only in a yes-or-no question: "how can I" and "how do I" ask the same.
_MOODS = {
    "permission": r"can|could|may|allowed|able|possible|ok|okay",
    "duty": r"must|have to|need\w*",
    "advice": r"should",
}


def meaning_marks(words: Sequence[Word]) -> Iterator[str]:
    """The marks of an English text, such as "not", "number:5 mg", "who:child" and "asks:place"."""
    yield from _asked(" ".join(word.plain for word in words))
    for index, word in enumerate(words):
        before, after = words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
        if word.plain in _NEGATIONS:
            yield "not"
        elif word.plain in _CONTRASTS:
            yield word.plain
        elif word.plain in PEOPLE:
            yield f"who:{word.stem}"
        elif word.plain in THIRD_PERSON:
            yield "who:someone else"
        elif word.pos == "NUM" or any(map(str.isdigit, word.text)):
            unit = after.stem if after.is_noun and after is not word else ""
            yield f"number:{_DIGITS.get(word.plain, word.plain)} {unit}".strip()
        elif _is_label(word, before, after):
            yield f"letter:{word.plain}"


def _asked(text: str) -> list[str]:
    def found(kinds: dict[str, str]) -> list[str]:
        return [f"asks:{kind}" for kind, pattern in kinds.items() if re.search(rf"\b(?:{pattern})\b", text)]

    return found(_ASKED) or found(_MOODS)


def _is_label(word: Word, before: Word, after: Word) -> bool:
    """The A of "hepatitis A", and not that of "a passport"."""
    if len(word.plain) != 1 or not word.plain.isalpha() or word.plain == "i":
        return False
    return word.plain != "a" or (before.is_noun and (word.text == "A" or not after.is_content))
