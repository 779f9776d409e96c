"""Finding the questions in a longer message."""

import re

from nlu.pleasantries import without_pleasantries
from nlu.words import fold, word_set

AUXILIARIES = word_set("am is are was were do does did can could may must shall should will would has have")
_VERB = "|".join(sorted(AUXILIARIES))
_WH = "what|when|where|why|who|which|how"
_OPENS_QUESTION = (
    rf"(?:{_WH})(?:'?s\b| (?:much|many|long|often|to)\b| (?:\w+ )?(?:{_VERB})\b)|who \w+s\b"
    rf"|(?:{_VERB}) (?:i|we|you|it|there|the|my)\b"
)
_BREAK = re.compile(
    r"(?<=[?؟।])\s*(?![?!])|(?<=[.!])(?<!\b[A-Za-z]\.)(?<!\b(?:dr|mr|ms|st)\.)(?<!\bmrs\.)\s+", re.IGNORECASE
)
_SECOND_QUESTION = re.compile(rf",? (?:and also|and|also|plus),? (?={_OPENS_QUESTION})", re.IGNORECASE)
_CONNECTIVE = re.compile(r"(?:(?:and|also|so|but|anyway|second(?:ly)?|first(?:ly)?|\d[.)])[, ]+)+", re.IGNORECASE)
_ASKING = re.compile(
    rf"^(?:{_OPENS_QUESTION})|[?؟]|\b(?:like|want|wanted|need) to (?:know|ask)\b|\bwondering\b|\btell me\b",
    re.IGNORECASE,
)
_FEWEST_WORDS = 2


def questions_in(message: str) -> list[str]:
    """The sentences and clauses that ask something, or none if the message is a single one."""
    sentences = [each for line in message.splitlines() for each in _BREAK.split(fold(line))]
    clauses = [clause for sentence in sentences for clause in _clauses(sentence) if without_pleasantries(clause)]
    asking = [clause for clause in clauses if _ASKING.search(clause) and len(clause.split()) >= _FEWEST_WORDS]
    return list(dict.fromkeys(asking)) if len(clauses) > 1 else []


def _clauses(sentence: str) -> list[str]:
    if connective := _CONNECTIVE.match(sentence):
        sentence = sentence[connective.end() :]
    first, *others = _SECOND_QUESTION.split(sentence)
    return [f"{first}?", *others] if others and _ASKING.search(without_pleasantries(first)) else [sentence]
