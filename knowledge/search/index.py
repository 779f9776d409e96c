"""One appendable index of terms and vectors, for answers and for the library alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec
import numpy as np

from knowledge.search.entries import Entry
from knowledge.search.terms import Terms
from knowledge.search.vectors import Vectors
from nlu.analysis import Analysis

_unpack_entry = msgspec.msgpack.Decoder(Entry).decode


class Hit(NamedTuple):
    entry: Entry
    similarity: float
    terms: float
    score: float
    """What it was ranked by: the similarity plus a share of the term score."""
    similarities: np.ndarray
    """To each entry of the same record."""
    counter_similarity: float
    """To the nearest of the record's counter-examples, or -1."""


class _Placed(NamedTuple):
    rows: range
    counter_rows: range
    uses: Counter[str]
    """How many of the record's entries have each stem and mark."""


class Index:
    """Adding or replacing a record costs the same however many there are. Not thread-safe."""

    def __init__(self, term_weight: float) -> None:
        self.term_weight = term_weight
        self._terms = Terms()
        self._vectors = Vectors()
        self._alive = bytearray()
        # Entries stay packed, which takes a fraction of the memory, and a search opens only its hits.
        self._entries: list[bytes] = []
        self._records: dict[str, _Placed] = {}
        self.entry_count = 0
        self.holders: Counter[str] = Counter()
        """How many records have each stem and mark."""
        self.words: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """By language, how many entries have each word, as it is written."""

    def __len__(self) -> int:
        return len(self._records)

    def put(self, record_id: str, entries: Sequence[Entry]) -> None:
        """Replace a record's entries, with none if it is no longer to be found."""
        self._remove(record_id)
        if not entries:
            return
        found_by = [entry for entry in entries if not entry.is_counter_example]
        rows = self._append(found_by, alive=True)
        counter_rows = self._append([entry for entry in entries if entry.is_counter_example], alive=False)
        uses = Counter(each for entry in found_by for each in {*entry.analysis.stems, *entry.analysis.marks})
        self._records[record_id] = _Placed(rows, counter_rows, uses)
        self.entry_count += len(rows)
        self.holders.update(uses.keys())
        for entry in found_by:
            self.words[entry.analysis.language].update(entry.analysis.words)

    def search(self, question: Analysis, limit: int) -> list[Hit]:
        """The best entry of each of the best records."""
        if not self._records:
            return []
        alive = np.array(self._alive, dtype=bool)
        similarities = self._vectors.similarities(question)
        terms = self._terms.shares(_terms_of(question), alive)
        scores = np.where(alive, similarities + self.term_weight * terms, -np.inf)
        hits: list[Hit] = []
        while len(hits) < min(limit, len(self._records)):
            row = int(scores.argmax())
            entry = _unpack_entry(self._entries[row])
            rows, counter_rows, _ = self._records[entry.offer.id]
            own, counter = similarities[rows.start : rows.stop], similarities[counter_rows.start : counter_rows.stop]
            figures = float(similarities[row]), float(terms[row]), float(scores[row])
            hits.append(Hit(entry, *figures, own, float(counter.max()) if counter_rows else -1))
            scores[rows.start : rows.stop] = -np.inf
        return hits

    def uses(self, record_id: str) -> Counter[str]:
        return self._records[record_id].uses

    def vectors_of(self, record_id: str, encoder: str) -> np.ndarray:
        return self._vectors.rows(encoder, self._records[record_id].rows)

    def sum_of_vectors(self, encoder: str) -> np.ndarray:
        return self._vectors.total(encoder)

    def _append(self, entries: Sequence[Entry], *, alive: bool) -> range:
        for entry in entries:
            self._vectors.append(entry.analysis)
            self._terms.append(_terms_of(entry.analysis), len(entry.analysis.stems) + 1)
            self._alive.append(alive)
            self._entries.append(msgspec.msgpack.encode(entry))
        return range(len(self._entries) - len(entries), len(self._entries))

    def _remove(self, record_id: str) -> None:
        if placed := self._records.pop(record_id, None):
            self.entry_count -= len(placed.rows)
            _discount(self.holders, placed.uses)
            for row in placed.rows:
                analysis = _unpack_entry(self._entries[row]).analysis
                _discount(self.words[analysis.language], analysis.words)
            for row in (*placed.rows, *placed.counter_rows):
                self._vectors.clear(row)
                self._alive[row] = False
                self._entries[row] = b""


def _terms_of(analysis: Analysis) -> list[str]:
    return [*analysis.stems, *map("+".join, pairwise(analysis.stems)), *analysis.phrases]


def _discount(counts: Counter[str], keys: Iterable[str]) -> None:
    for key in keys:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
