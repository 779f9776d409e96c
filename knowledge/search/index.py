"""One appendable index of terms and vectors, for answers and for the library alike."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from knowledge.search.entries import Entry
from knowledge.search.terms import Terms
from nlu.analysis import Analysis
from nlu.models.encoder import DIMENSIONS

_unpack_entry = msgspec.msgpack.Decoder(Entry).decode


class Hit(NamedTuple):
    entry: Entry
    similarity: float
    terms: float
    score: float
    """What it was ranked by: the similarity plus a share of the term score."""


class Index:
    """Adding or replacing a record costs the same however many there are. Not thread-safe."""

    def __init__(self, term_weight: float) -> None:
        self._term_weight = term_weight
        self._terms = Terms()
        self._vectors = np.zeros((0, DIMENSIONS), dtype=np.float32)
        self._alive = np.zeros(0, dtype=bool)
        # Entries stay packed, which takes a fraction of the memory, and a search opens only its hits.
        self._entries: list[bytes] = []
        self._rows: dict[str, range] = {}

    def put(self, record_id: str, entries: Sequence[Entry]) -> None:
        """Replace a record's entries, with none if it is no longer to be found."""
        for row in self._rows.pop(record_id, ()):
            self._alive[row] = False
            self._entries[row] = b""
        rows = self._rows[record_id] = range(len(self._entries), len(self._entries) + len(entries))
        if rows.stop > len(self._alive):
            self._vectors = np.pad(self._vectors, ((0, rows.stop), (0, 0)))
            self._alive = np.pad(self._alive, (0, rows.stop))
        for row, entry in zip(rows, entries, strict=True):
            self._vectors[row] = entry.analysis.vector
            self._alive[row] = True
            self._terms.append(entry.analysis)
            self._entries.append(msgspec.msgpack.encode(entry))

    def search(self, question: Analysis, limit: int) -> list[Hit]:
        """The best entry of each of the best records."""
        alive = self._alive[: len(self._entries)]
        if not alive.any():
            return []
        similarities = self._vectors[: len(alive)] @ question.vector
        terms = self._terms.scores(question, alive)
        scores = np.where(alive, similarities + self._term_weight * terms, -np.inf)
        hits: list[Hit] = []
        while len(hits) < limit and np.isfinite(scores[row := int(scores.argmax())]):
            entry = _unpack_entry(self._entries[row])
            hits.append(Hit(entry, float(similarities[row]), float(terms[row]), float(scores[row])))
            rows = self._rows[entry.offer.id]
            scores[rows.start : rows.stop] = -np.inf
        return hits
