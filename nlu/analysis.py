"""One analysis for every text, asked or stored."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import msgspec
import numpy as np

from nlu.languages import ENGLISH, language
from nlu.marks import meaning_marks
from nlu.models import encoder
from nlu.phrases import noun_phrases
from nlu.pleasantries import without_pleasantries
from nlu.synonyms import Synonyms
from nlu.words import Tagger, Word, fold, word_set

# Raise this when the same text would be analysed differently, so that stored texts are analysed again.
_RULES_VERSION = 1
_ROLE_WORDS = {word: word for word in word_set("i you someone to from than before after")} | {"me": "i", "into": "to"}


class Analysis(msgspec.Struct, frozen=True):
    text: str
    language: str
    is_small_talk: bool
    nouns: tuple[str, ...]
    phrases: tuple[str, ...]
    stems: tuple[str, ...]
    """Of the words that are not stop words, in order, with synonyms normalised."""
    synonyms: dict[str, str]
    """The words whose stem was replaced, and by what."""
    marks: frozenset[str]
    outline: tuple[str, ...]
    """The stems among the words that give them their roles, to tell "from A to B" from "from B to A"."""
    packed_vector: bytes

    @property
    def vector(self) -> np.ndarray:
        return np.frombuffer(self.packed_vector, dtype="<f2").astype(np.float32)


class Analyser:
    """Loads its models on first use. Call it from one thread at a time."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = [language(code) for code in languages]
        self._model = encoder.ENGLISH if self._languages == [ENGLISH] else encoder.MULTILINGUAL
        self.name = f"{self._model} int8, {','.join(languages)}, rules {_RULES_VERSION}"
        """Analyses can be compared only if their analysers had the same name."""
        self._encoding_threads = ThreadPoolExecutor(os.cpu_count(), "encoder")

    def load(self) -> None:
        """Fetch and load the models now, so that the first question does not wait."""
        self.analyse(["Is the desk ready?"])

    def analyse(self, texts: Sequence[str]) -> list[Analysis]:
        folded = [fold(text) for text in texts]
        gists = [without_pleasantries(text) for text in folded]
        readable = [gist or text for gist, text in zip(gists, folded, strict=True)]
        vectors = self._encoding_threads.map(self._encoder.encode, readable)
        tagged = self._tag(readable)
        return [self._analysis(*parts) for parts in zip(texts, gists, tagged, vectors, strict=True)]

    def english_words(self, text: str) -> list[Word] | None:
        """The tagged words of a folded text, or None if the desk does not take it for English."""
        [(tagger, words)] = self._tag([text])
        return words if tagger.language == ENGLISH else None

    def _tag(self, texts: Sequence[str]) -> list[tuple[Tagger, list[Word]]]:
        taggers = [self._tagger_for(text) for text in texts]
        streams = {
            tagger: tagger.tag([text for text, chosen in zip(texts, taggers, strict=True) if chosen is tagger])
            for tagger in set(taggers)
        }
        return [(tagger, next(streams[tagger])) for tagger in taggers]

    def _tagger_for(self, text: str) -> Tagger:
        """That of the language whose stop words the text uses most, and the desk's first in a tie."""
        words = text.lower().split()
        return max(self._taggers, key=lambda tagger: sum(word in tagger.stop_words for word in words))

    def _analysis(self, text: str, gist: str, tagged: tuple[Tagger, list[Word]], vector: np.ndarray) -> Analysis:
        tagger, written = tagged
        if tagger.language == ENGLISH:
            words = list(self._synonyms.normalise(written))
            marks = frozenset(meaning_marks(words))
        else:
            # With no rules to say which small words matter, all of them do.
            words = written
            marks = frozenset(word.plain for word in words if word.is_stop or word.plain.isdigit())
        return Analysis(
            text=text,
            language=tagger.language.code,
            is_small_talk=not gist,
            nouns=_distinct(word.plain for word in written if word.is_noun),
            phrases=_distinct(f"{first.plain} {second.plain}" for first, second in noun_phrases(written)),
            stems=tuple(word.stem for word in words if word.is_content),
            synonyms={word.plain: word.stem for word in words if word.stem != tagger.stem(word.plain)},
            marks=marks,
            outline=_distinct(_ROLE_WORDS.get(word.plain, word.stem) for word in words if _has_role(word)),
            packed_vector=vector.astype("<f2").tobytes(),
        )

    @cached_property
    def _encoder(self) -> encoder.Encoder:
        return encoder.Encoder(self._model)

    @cached_property
    def _taggers(self) -> list[Tagger]:
        return [Tagger(language) for language in self._languages]

    @cached_property
    def _synonyms(self) -> Synonyms:
        return Synonyms(self._taggers[self._languages.index(ENGLISH)].stem)


def _has_role(word: Word) -> bool:
    return word.is_content or (word.plain in _ROLE_WORDS and word.tag != "TO")


def _distinct(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))
