"""Classic retrieval methods over the one inverted index, to compare with its BM25."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from knowledge.search.terms import Postings, Terms, Weighting, bm25

_SMOOTHING = 2000

Query = Sequence[tuple[Postings, int]]
"""Each term, and how often it is asked."""


class Corpus:
    """Rows that do not change, so that what a method needs of a whole row is worked out once."""

    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        self._terms = Terms()
        self._vocabulary: dict[str, None] = {}
        lengths = []
        for row in rows:
            self._terms.append(row, len(row))
            self._vocabulary.update(dict.fromkeys(row))
            lengths.append(len(row))
        self.lengths = np.array(lengths)
        self._alive = np.ones(len(lengths), dtype=bool)

    def query(self, terms: Iterable[frozenset[str]]) -> Query:
        """A term is a set of forms, which count as one."""
        return [(_merged(self._terms.postings(forms, self._alive)), times) for forms, times in Counter(terms).items()]

    def total(self, query: Query, weighting: Weighting) -> np.ndarray:
        return self._terms.scores((term for term, times in query for _ in range(times)), weighting)

    def overlap(self, query: Query) -> np.ndarray:
        """How many different terms of the query each row has."""
        return self._terms.scores((term for term, _ in query), _present)

    @cached_property
    def concepts(self) -> np.ndarray:
        return self._over_all_terms(_present)

    @cached_property
    def norms(self) -> np.ndarray:
        return np.asarray(np.sqrt(self._over_all_terms(lambda term: (term.counts * _idf(term)) ** 2)))

    def _over_all_terms(self, weighting: Weighting) -> np.ndarray:
        return self._terms.scores(self._terms.postings(self._vocabulary, self._alive), weighting)


def tfidf(corpus: Corpus, query: Query) -> np.ndarray:
    norm = math.hypot(*(times * _idf(term) for term, times in query if len(term.rows)))
    return _ratio(corpus.total(query, lambda term: term.counts * _idf(term) ** 2), norm * corpus.norms)


def dirichlet(corpus: Corpus, query: Query) -> np.ndarray:
    """The query's log likelihood, less what is the same for every row (Zhai and Lafferty)."""

    def gain(term: Postings) -> np.ndarray:
        return np.asarray(np.log1p(term.counts * term.size * term.mean_length / (_SMOOTHING * term.counts.sum())))

    known = sum(times for term, times in query if len(term.rows))
    return np.asarray(corpus.total(query, gain) - known * np.log1p(corpus.lengths / _SMOOTHING))


def in_exp_b2(term: Postings) -> np.ndarray:
    """Divergence from randomness (Amati and van Rijsbergen), with c = 1."""
    frequency = int(term.counts.sum())
    expected_rows = term.size * (1 - (1 - 1 / term.size) ** frequency)
    counts = term.counts * np.log2(1 + term.mean_length / term.lengths)
    information = counts * math.log2((term.size + 1) / (expected_rows + 0.5))
    return np.asarray(information * (frequency + 1) / (len(term.rows) * (counts + 1)))


def concepts_cosine(corpus: Corpus, query: Query) -> np.ndarray:
    return _ratio(corpus.overlap(query), np.sqrt(len(query) * corpus.concepts))


def concepts_jaccard(corpus: Corpus, query: Query) -> np.ndarray:
    shared = corpus.overlap(query)
    return _ratio(shared, len(query) + corpus.concepts - shared)


METHODS: dict[str, Callable[[Corpus, Query], np.ndarray]] = {
    "tfidf": tfidf,
    "bm25": lambda corpus, query: corpus.total(query, bm25),
    "dirichlet": dirichlet,
    "inexpb2": lambda corpus, query: corpus.total(query, in_exp_b2),
    "concepts-cosine": concepts_cosine,
    "concepts-jaccard": concepts_jaccard,
}


def _merged(forms: Sequence[Postings]) -> Postings:
    rows, counts, lengths = (np.concatenate([form[column] for form in forms]) for column in (0, 1, 2))
    rows, first, places = np.unique(rows, return_index=True, return_inverse=True)
    return forms[0]._replace(rows=rows, counts=np.bincount(places, counts), lengths=lengths[first])


def _present(term: Postings) -> np.ndarray:
    return np.ones(len(term.rows))


def _idf(term: Postings) -> float:
    return math.log(term.size / len(term.rows))


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.asarray(above / np.where(below > 0, below, 1))
