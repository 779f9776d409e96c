"""One stem for English words that mean the same."""

from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files

from nlu.words import Word


class Synonyms:
    def __init__(self, stem: Callable[[str], str]) -> None:
        self._canonical: dict[tuple[str, ...], str] = {}
        for line in files("nlu").joinpath("synonyms.txt").read_text("utf-8").splitlines():
            if not line.startswith("#"):
                terms = [tuple(map(stem, term.split())) for term in line.split(",")]
                self._canonical |= dict.fromkeys(terms, "_".join(terms[0]))
        self._longest = max(map(len, self._canonical))
        self._first_stems = {term[0] for term in self._canonical}

    def normalise(self, words: Sequence[Word]) -> Iterator[Word]:
        """The words, with each known term as one word that has the canonical stem."""
        start = 0
        while start < len(words):
            length, word = self._longest_term(words[start : start + self._longest])
            yield word
            start += length

    def _longest_term(self, words: Sequence[Word]) -> tuple[int, Word]:
        if words[0].stem in self._first_stems:
            for length in range(len(words), 0, -1):
                term = words[:length]
                if canonical := self._canonical.get(tuple(word.stem for word in term)):
                    plain = " ".join(word.plain for word in term)
                    return length, term[-1]._replace(plain=plain, stem=canonical, is_stop=False)
        return 1, words[0]
