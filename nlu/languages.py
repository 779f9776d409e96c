"""The languages a desk can speak. A language is a row, and one without a row is matched on whole words."""

from typing import NamedTuple


class Language(NamedTuple):
    code: str
    snowball: str | None = None
    pipeline: str | None = None
    """The spaCy pipeline that tags parts of speech."""


ENGLISH = Language("en", "english", "en_core_web_sm")

_KNOWN = (
    ENGLISH,
    Language("de", "german"),
    Language("es", "spanish"),
    Language("fr", "french"),
    Language("hi", "hindi"),
    Language("id", "indonesian"),
    Language("nb", "norwegian"),
    Language("nl", "dutch"),
    Language("ru", "russian"),
    Language("sr", "serbian"),
    Language("sv", "swedish"),
    Language("tr", "turkish"),
)


def language(code: str) -> Language:
    return next((known for known in _KNOWN if known.code == code), Language(code))
