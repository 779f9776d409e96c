"""A cautious cut for passages: one is sure only when its vector is close and its words raise no doubt."""

from collections.abc import Iterator, Sequence

from knowledge.decision.alignment import FILLER_STEMS
from knowledge.decision.candidates import Candidate
from knowledge.search.index import Hit
from nlu.analysis import Analysis

_SURE = 0.60
_LEAD = 0.50
_FEWEST_STEMS = 2
_UNRELATED = 0.4


def rate_passages(question: Analysis, hits: Sequence[Hit]) -> list[Candidate]:
    confidence = max(0, hits[0].similarity - _UNRELATED) / (1 - _UNRELATED) if hits else 0
    doubts = [tuple(_doubts(question, hit, hits)) for hit in hits]
    return [Candidate(hit, confidence / (row + 1), doubts[row], not doubts[row]) for row, hit in enumerate(hits)]


def _doubts(question: Analysis, hit: Hit, hits: Sequence[Hit]) -> Iterator[str]:
    if hit.similarity < _SURE:
        yield "not similar enough"
    if len(set(question.stems)) < _FEWEST_STEMS:
        yield "the question is too short"
    if missing := set(question.stems) - set(hit.entry.analysis.stems) - FILLER_STEMS:
        yield f"words missing: {', '.join(sorted(missing))}"
    if any(other.score > hit.score - _LEAD and other.entry.offer.text != hit.entry.offer.text for other in hits):
        yield "another document fits as well"
