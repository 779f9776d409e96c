"""One stem for English words that mean the same."""

from collections.abc import Callable, Iterator, Sequence

from nlu.lexicon import lines_of
from nlu.words import Word


def inflections(word: str) -> set[str]:
    """Narrower than a stem, which would take "immune" for "immunization"."""
    root = word.removesuffix("e")
    return {word, f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies", f"{root}ed", f"{root}ing"}


class Synonyms:
    def __init__(self, stem: Callable[[str], str]) -> None:
        self._known: dict[tuple[str, ...], list[tuple[list[str], str]]] = {}
        """By their stems, the words of each term and the stem that stands for it."""
        for line in lines_of("synonyms.txt"):
            terms = [term.split() for term in line.split(",")]
            for term in terms:
                self._known.setdefault(tuple(map(stem, term)), []).append((term, "_".join(map(stem, terms[0]))))
        self._longest = max(map(len, self._known))
        self._first_stems = {stems[0] for stems in self._known}

    def normalise(self, words: Sequence[Word]) -> Iterator[Word]:
        """The words, with each known term as one word that has the canonical stem."""
        start = 0
        while start < len(words):
            length, word = self._longest_term(words[start : start + self._longest])
            yield word
            start += length

    def _longest_term(self, words: Sequence[Word]) -> tuple[int, Word]:
        for length in range(len(words), 0, -1) if words[0].stem in self._first_stems else ():
            run = words[:length]
            for term, canonical in self._known.get(tuple(word.stem for word in run), ()):
                if all(word.plain in inflections(listed) for word, listed in zip(run, term, strict=True)):
                    text, plain = " ".join(word.text for word in run), " ".join(word.plain for word in run)
                    return length, run[-1]._replace(text=text, plain=plain, stem=canonical, is_stop=False)
        return 1, words[0]
