"""A text as tagged, stemmed words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import Stemmer

from nlu import gujarati
from nlu.languages import ENGLISH, GUJARATI, SERBIAN, Language
from nlu.models.pipelines import load_pipeline
from nlu.serbian import in_one_script
from nlu.stop_words import stop_words


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# spaCy's time grows with the square of an unbroken run of signs, so one message could stall the desk.
_LONG_RUN = re.compile(r"\S{80}(?=\S)")
_NOUNS = ("NOUN", "PROPN")
# spaCy's tokenizers leave punctuation attached to the letters and vowel signs of Indian scripts.
_AFTER_INDIC = re.compile(r"(?<=[\u0900-\u0dff\u200c\u200d])(?:(?<!\d)|(?!.\d))[.,/?!:;()]+")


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


def caseless(text: str) -> str:
    """The same for texts that differ only in case, spacing or look-alike characters."""
    return fold(text).casefold()


def plain_spelling(text: str, language: Language) -> str:
    if language == GUJARATI:
        return gujarati.one_spelling(text.lower())
    return in_one_script(text) if language == SERBIAN else text.lower()


class Tagger:
    """Not thread-safe."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._pipeline = load_pipeline(language)
        self._stemmer = Stemmer.Stemmer(language.snowball) if language.snowball else None
        listed, kept = stop_words(language, self._pipeline.Defaults.stop_words)
        self._stop_words = {plain_spelling(word, language) for word in listed}.difference(kept)

    def stem(self, word: str) -> str:
        if self.language == GUJARATI:
            return gujarati.stem(word)
        return str(self._stemmer.stemWord(word)) if self._stemmer else word

    def tag(self, texts: Iterable[str]) -> Iterator[list[Word]]:
        for document in self._pipeline.pipe(map(self._spaced, texts), batch_size=32):
            yield [self._word(token.text, token.norm_, token.pos_, token.tag_) for token in document]

    def _spaced(self, text: str) -> str:
        if self.language != ENGLISH and _AFTER_INDIC.search(text):
            text = " ".join(_AFTER_INDIC.sub(r" \g<0> ", text).split())
        return _LONG_RUN.sub(r"\g<0> ", text)

    def _word(self, text: str, norm: str, pos: str, tag: str) -> Word:
        is_punctuation = not any(map(str.isalnum, text)) and text != "%"
        plain = plain_spelling(norm if self.language == ENGLISH else text, self.language)
        plain = "'s" if text == "s" else plain.rstrip("./-") or plain  # An "s" is left of "whats".
        is_stop = plain in self._stop_words and pos not in _NOUNS  # As in "a will" and "in May".
        return Word(text, plain, self.stem(plain), pos, tag, is_stop, is_punctuation)
