"""Whether an expert's reply may go to other people unasked.

A needless hold costs a tap and a leak costs trust, so every rule here errs towards holding.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

from knowledge.answers import vocabulary
from nlu.analysis import Analyser
from nlu.marks import PEOPLE, THIRD_PERSON
from nlu.pleasantries import without_pleasantries
from nlu.words import Word, fold

Words = Sequence[Word]


class Hold(Enum):
    NEEDS_CONTEXT = auto()
    """The question means nothing without its conversation, so it can never become a phrasing."""
    UNREADABLE = auto()
    OWN_CASE = auto()
    NAME = auto()
    CONTACT = auto()
    REFERENCE = auto()
    DOSE = auto()
    RELATIVE_DATE = auto()
    CIRCUMSTANCES = auto()
    FOLLOW_UP = auto()
    OTHER_ANSWER = auto()


# These read a text as `_spaced` writes it: lower case, with a space around each word and sign.
_DETAILS = {
    Hold.CONTACT: rf"@|(?:\d[ ().-]{{0,3}}){{7}}|\b\d+\w? (?:\w+ ){{1,3}}(?:{vocabulary.STREETS})\b",
    Hold.REFERENCE: vocabulary.REFERENCES,
    Hold.DOSE: rf"(?:\d|\b(?:{vocabulary.QUANTITIES})) ?(?:\w+ )?(?:{vocabulary.DOSE_UNITS})\b|{vocabulary.DOSING}",
    Hold.RELATIVE_DATE: vocabulary.RELATIVE_DATES,
}
_HOW_TO = re.compile(r"\b(?:how|where) (?:(?:do|can|could) i|i (?:can|could)|to)\b")
_CONTINUES = re.compile(r"(?:and|but|or|also|then|yes|no|same|what about|how about|what if)\b")
_FEWEST_FUNCTION_WORDS = 0.15
_LONGEST_ACRONYM = 3


def reason_to_hold(analyser: Analyser, question_text: str, reply_text: str) -> Hold | None:
    """None only when both are plainly general."""
    question = analyser.english_words(without_pleasantries(fold(question_text)))
    reply = analyser.english_words(fold(reply_text))
    if question is None or not _reads_as_english(question):
        return Hold.UNREADABLE
    if _needs_context(question):
        return Hold.NEEDS_CONTEXT
    if reply is None or not _reads_as_english(reply):
        return Hold.UNREADABLE
    if _CONTINUES.match(_spaced(question)):
        return Hold.FOLLOW_UP
    if _is_about_own_case(question) or _asks_after_one_case(question):
        return Hold.OWN_CASE
    if detail := _detail(reply):
        return detail
    if _has_name(reply):
        return Hold.NAME
    return Hold.CIRCUMSTANCES if _tells_of_their_case(question, reply) or _is_a_verdict(question, reply) else None


def _spaced(words: Words) -> str:
    return " ".join(word.plain for word in words)


def _reads_as_english(text: Words) -> bool:
    words = [word for word in text if word.text.isalpha()]
    is_latin = all(word.text.isascii() for word in words if word.text.islower() or not word.text.istitle())
    return is_latin and (len(words) < 3 or sum(word.is_stop for word in words) >= _FEWEST_FUNCTION_WORDS * len(words))


def _detail(words: Words) -> Hold | None:
    text = _spaced(words)
    return next((hold for hold, pattern in _DETAILS.items() if re.search(pattern, text)), None)


def _needs_context(question: Words) -> bool:
    points_back = any(word.pos == "PRON" and word.plain in ("it", "that", "this", "they", "them") for word in question)
    content = [word for word in question if word.is_content]
    is_fragment = bool(_CONTINUES.match(_spaced(question))) and len(content) <= 2
    return is_fragment or not content or (points_back and not any(word.is_noun for word in content))


def _is_about_own_case(question: Words) -> bool:
    plain = {word.plain for word in question}
    speaks_of_self = not plain.isdisjoint(("i", "me", "my", "we", "us", "our"))
    if speaks_of_self and any(map(_is_about_health, question)):
        return True
    is_how_to = bool(_HOW_TO.search(_spaced(question)))
    for noun in _owned(question, ("my", "our")):
        if noun.plain in PEOPLE or not (is_how_to or noun.plain.removesuffix("s") in vocabulary.EVERYDAY_THINGS):
            return True
    return _describes_self(question) or _has_name(question) or bool(_detail(question) or plain & THIRD_PERSON)


def _describes_self(question: Words) -> bool:
    """Whether "I" is used for more than asking, as in "can I", "if I move" and "I want to"."""
    padded = ["", *(word.plain for word in question), ""]
    for before, word, after in zip(padded, padded[1:], padded[2:], strict=False):
        is_asking = before in ("can", "could", "do", "may", "must", "should", "will", "would", "if", "when", "before")
        if word in ("i", "we") and not is_asking and after not in ("can", "could", "want", "need", "would", "should"):
            return True
    return padded[1] == "should"


def _asks_after_one_case(question: Words) -> bool:
    """People leave out "my": "Are the results back?", "Was the wallet handed in?"."""
    is_past = any(word.tag == "VBD" or word.plain == "been" for word in question) or question[0].plain == "has"
    is_status = any(word.plain in vocabulary.STATUS_WORDS for word in question)
    return is_past or is_status or any(map(_is_private, _owned(question, ("the", "this", "that"))))


def _tells_of_their_case(question: Words, reply: Words) -> bool:
    asked = {word.stem for word in question}
    return (
        bool(re.search(vocabulary.CIRCUMSTANCES, _spaced(reply)))
        or any(word.tag == "VBD" or word.plain in ("i", "me", "my", "been", *THIRD_PERSON) for word in reply)
        or any(_is_private(noun) or noun.plain in PEOPLE for noun in _owned(reply, ("your",)))
        or any(_is_about_health(word) and word.stem not in asked for word in reply)
    )


def _is_a_verdict(question: Words, reply: Words) -> bool:
    """A report of something done ("Moved to Friday"), or a yes or no that states no rule ("No, exempt")."""
    opening = next((word for word in reply if word.is_content), None)
    states_something = any(word.tag in ("VB", "VBP", "VBZ", "MD") for word in reply)
    is_report = opening is not None and opening.tag == "VBN" and not _follows_verb(reply, opening)
    may_be_their_own = any(word.plain == "i" or _is_about_health(word) for word in question)
    return is_report or (may_be_their_own and question[0].pos == "AUX" and not states_something)


def _follows_verb(words: Words, word: Word) -> bool:
    return any(earlier.pos == "AUX" for earlier in words[: words.index(word)])


def _is_private(noun: Word) -> bool:
    return _is_about_health(noun) or noun.plain in vocabulary.CASE_WORDS


def _owned(words: Words, owners: tuple[str, ...]) -> list[Word]:
    """The head of each noun group that follows one of the owners, and the "son" of "my son's passport"."""
    owned: list[Word] = []
    for start in (index + 1 for index, word in enumerate(words) if word.plain in owners):
        end = start + 1
        while end < len(words) and (words[end].is_noun or (words[end].is_content and words[end - 1].pos == "ADJ")):
            end += 1
        owned += words[end - 1 : end]
    return owned


def _is_about_health(word: Word) -> bool:
    return bool(vocabulary.HEALTH.fullmatch(word.plain))


def _has_name(words: Words) -> bool:
    """Whether there is a proper noun that is not plainly a place, an office or a day."""
    marked = [(word, _is_proper(word, before)) for before, word in zip([None, *words], words, strict=False)]
    runs = ([word for word, _ in run] for proper, run in groupby(marked, key=lambda pair: pair[1]) if proper)
    is_named = any(not any(vocabulary.IMPERSONAL_NAMES.fullmatch(word.plain) for word in run) for run in runs)
    return is_named or bool(re.search(vocabulary.ADDRESSING, _spaced(words)))


def _is_proper(word: Word, before: Word | None) -> bool:
    if word.text.isupper() and len(word.text) <= _LONGEST_ACRONYM:
        return False
    if before is None or before.text in ".!?:":
        return word.pos == "PROPN"
    # The tagger takes many a plain noun for a name, but a name follows no article or adjective.
    is_qualified = before.pos in ("DET", "ADJ", "NOUN", "PROPN", "NUM") or before.tag == "PRP$"
    return word.text[0].isupper() or (word.pos == "PROPN" and not is_qualified)
