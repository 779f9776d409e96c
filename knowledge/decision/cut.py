"""A cautious cut: a candidate is sure only when its vector is close and its words raise no doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.decision.meaning import lone_stems, roles_are_swapped
from knowledge.search.index import Hit
from nlu.analysis import Analysis

# A passage says much more than its question, so their vectors never come as close as two questions' do.
_SURE = {"answer": 0.75, "passage": 0.60}
_PLAUSIBLE = {"answer": 0.62, "passage": 0.50}
_SURE_DESPITE_DROPPED_WORDS = 0.92
_MOST_DROPPED_WORDS = 2
_PASSAGE_LEAD = 0.50
_FEWEST_STEMS_FOR_PASSAGE = 2
_COST_OF_DOUBT = 0.6


@dataclass(frozen=True)
class Candidate:
    hit: Hit
    doubts: tuple[str, ...]

    @property
    def is_sure(self) -> bool:
        return not self.doubts

    @property
    def is_plausible(self) -> bool:
        return self.hit.similarity >= _PLAUSIBLE[self.hit.entry.offer.tier]

    @property
    def confidence(self) -> float:
        """From 0 to 1. It orders candidates, but is not a calibrated probability."""
        return min(max(self.hit.similarity, 0), 1) * (1 if self.is_sure else _COST_OF_DOUBT)


def judge_answers(question: Analysis, hits: Sequence[Hit]) -> list[Candidate]:
    candidates = [Candidate(hit, tuple(_answer_doubts(question, hit))) for hit in hits]
    sure = [candidate for candidate in candidates if candidate.is_sure]
    # An answer to these very words outranks one to nearly these words.
    finalists = [each for each in sure if set(each.hit.entry.analysis.stems) == set(question.stems)] or sure
    others = [candidate for candidate in candidates if candidate not in finalists]
    if len({finalist.hit.entry.offer.text for finalist in finalists}) > 1:
        finalists = [Candidate(finalist.hit, ("another answer fits as well",)) for finalist in finalists]
    return finalists + others


def judge_passages(question: Analysis, hits: Sequence[Hit]) -> list[Candidate]:
    return [Candidate(hit, tuple(_passage_doubts(question, hit, hits))) for hit in hits]


def _answer_doubts(question: Analysis, hit: Hit) -> Iterator[str]:
    phrasing = hit.entry.analysis
    if hit.similarity < _SURE["answer"]:
        yield "not similar enough"
    if marks := question.marks ^ phrasing.marks:
        yield f"marks differ: {', '.join(sorted(marks))}"
    added, dropped = lone_stems(question, phrasing), lone_stems(phrasing, question)
    is_harmless = hit.similarity >= _SURE_DESPITE_DROPPED_WORDS and len(dropped) <= _MOST_DROPPED_WORDS
    # A word that the asker adds may be the point ("the live vaccine"), however little it moves the vector.
    if added or (dropped and not is_harmless):
        yield f"words differ: {', '.join(added + dropped)}"
    if roles_are_swapped(question.outline, phrasing.outline):
        yield "roles are swapped"


def _passage_doubts(question: Analysis, hit: Hit, hits: Sequence[Hit]) -> Iterator[str]:
    if hit.similarity < _SURE["passage"]:
        yield "not similar enough"
    if len(set(question.stems)) < _FEWEST_STEMS_FOR_PASSAGE:
        yield "the question is too short"
    if missing := lone_stems(question, hit.entry.analysis):
        yield f"words missing: {', '.join(missing)}"
    if any(
        other.score > hit.score - _PASSAGE_LEAD and other.entry.offer.text != hit.entry.offer.text for other in hits
    ):
        yield "another document fits as well"
