"""BM25 over rows that come and go."""

import math
from array import array
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from nlu.analysis import Analysis

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


def _terms(analysis: Analysis) -> list[str]:
    return [*analysis.stems, *map("+".join, pairwise(analysis.stems)), *analysis.phrases]


def specificity(holders: int, size: int) -> float:
    """The inverse document frequency of a term that so many of so many have."""
    return math.log(1 + (size - holders + 0.5) / (holders + 0.5))


class Terms:
    def __init__(self) -> None:
        self._postings: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        """For each term: a row, its count there, the next row, and so on."""
        self._lengths = array("i")

    def append(self, analysis: Analysis) -> None:
        row = len(self._lengths)
        for term, count in Counter(_terms(analysis)).items():
            self._postings[term].extend((row, count))
        self._lengths.append(len(analysis.stems) + 1)

    def scores(self, question: Analysis, alive: np.ndarray) -> np.ndarray:
        """Each row's BM25, as a share of what a row of average length with every term once would get."""
        lengths = np.frombuffer(self._lengths, dtype=np.intc)
        size, mean_length = int(alive.sum()), lengths.mean(where=alive)
        scores, full = np.zeros(len(lengths), dtype=np.float32), 0.0
        for term in dict.fromkeys(_terms(question)):
            if term not in self._postings:
                full += specificity(0, size)
                continue
            rows, counts = np.array(self._postings[term], dtype=np.intc).reshape(-1, 2).T
            weight = specificity(int(alive[rows].sum()), size)
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths[rows] / mean_length)
            scores[rows] += weight * counts * (_SATURATION + 1) / (counts + damping)
            full += weight
        return scores / full if full else scores
