"""A text as tagged, stemmed words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cyrtranslit
import Stemmer

from nlu.languages import ENGLISH, SERBIAN, Language
from nlu.models.pipelines import load_pipeline


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# spaCy's time grows with the square of an unbroken run of signs, so one message could stall the desk.
_LONG_RUN = re.compile(r"\S{80}(?=\S)")
_WITHOUT_DIACRITICS = str.maketrans({"č": "c", "ć": "c", "š": "s", "ž": "z", "đ": "dj"})
_NOUNS = ("NOUN", "PROPN")
# spaCy counts these as stop words, but each can be what a question is about.
_NOT_STOP_WORDS = word_set("""
    alone amount back bottom call due empty former front full get give go keep latter made make move name part put say
    see serious show side take third top used using whole
""")


class Word(NamedTuple):
    text: str
    plain: str
    """Lower case, with contractions spelled out: the "n't" of "can't" is "not"."""
    stem: str
    pos: str
    """The universal part of speech, or "" in a language without a tagger."""
    tag: str
    """The finer Penn Treebank tag, likewise."""
    is_stop: bool
    is_punctuation: bool

    @property
    def is_content(self) -> bool:
        return not (self.is_stop or self.is_punctuation)

    @property
    def is_noun(self) -> bool:
        return self.is_content and self.pos in _NOUNS


def fold(text: str) -> str:
    """One spelling for characters that look alike, and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def plain_spelling(text: str, language: Language) -> str:
    return in_one_script(text) if language == SERBIAN else text.lower()


def in_one_script(text: str) -> str:
    """Lower case, with Serbian in the Latin without diacritics to which all three of its spellings reduce."""
    lower = text.lower()
    return lower if lower.isascii() else str(cyrtranslit.to_latin(lower, "sr")).translate(_WITHOUT_DIACRITICS)


class Tagger:
    """Not thread-safe."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._pipeline = load_pipeline(language)
        self._stemmer = Stemmer.Stemmer(language.snowball) if language.snowball else None
        listed = {plain_spelling(word, language) for word in self._pipeline.Defaults.stop_words}
        self._stop_words = listed - _NOT_STOP_WORDS if language == ENGLISH else listed

    def stem(self, word: str) -> str:
        return str(self._stemmer.stemWord(word)) if self._stemmer else word

    def tag(self, texts: Iterable[str]) -> Iterator[list[Word]]:
        for document in self._pipeline.pipe((_LONG_RUN.sub(r"\g<0> ", text) for text in texts), batch_size=32):
            yield [self._word(token.text, token.norm_, token.pos_, token.tag_) for token in document]

    def _word(self, text: str, norm: str, pos: str, tag: str) -> Word:
        is_punctuation = not any(map(str.isalnum, text)) and text != "%"
        plain = plain_spelling(norm if self.language == ENGLISH else text, self.language)
        plain = "'s" if text == "s" else plain.rstrip("./-") or plain  # An "s" is left of "whats".
        is_stop = plain in self._stop_words and pos not in _NOUNS  # As in "a will" and "in May".
        return Word(text, plain, self.stem(plain), pos, tag, is_stop, is_punctuation)
