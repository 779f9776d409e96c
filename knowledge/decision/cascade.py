"""The order of the desk: an emergency, small talk, answers, the library, an expert."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from knowledge.decision.cut import Candidate, judge_answers, judge_passages
from knowledge.decision.urgency import is_urgent
from knowledge.search.entries import Offer
from knowledge.search.index import Index
from nlu.analysis import Analysis

MAX_CANDIDATES = 10
MAX_CHOICES = 3

Outcome = Literal["answer", "passage", "choices", "expert", "smalltalk"]


class Indexes(NamedTuple):
    answers: Index
    library: Index

    @classmethod
    def empty(cls) -> "Indexes":
        return cls(answers=Index(term_weight=0.1), library=Index(term_weight=1.0))


@dataclass(frozen=True)
class Decision:
    question: Analysis
    outcome: Outcome
    candidates: tuple[Candidate, ...]
    """Best first, whatever the outcome."""
    offers: tuple[Offer, ...] = ()
    """What the asker gets: one answer or passage, or the choices."""
    urgent: bool = False

    @property
    def confidence(self) -> float:
        return self.candidates[0].confidence if self.candidates else 0.0

    @property
    def topic(self) -> str | None:
        return self.offers[0].topic if self.offers else None


def decide(question: Analysis, indexes: Indexes) -> Decision:
    answers = judge_answers(question, indexes.answers.search(question, MAX_CANDIDATES))
    passages = judge_passages(question, indexes.library.search(question, MAX_CANDIDATES))
    # The sort is stable: among equals answers come first, each tier in its own order.
    ranked = sorted(answers + passages, key=lambda each: (each.is_sure, each.is_plausible), reverse=True)
    candidates = tuple(ranked[:MAX_CANDIDATES])
    offers = [each.hit.entry.offer for each in candidates if each.is_plausible]

    if is_urgent(question.text):
        return Decision(question, "expert", candidates, urgent=True)
    if question.is_small_talk:
        return Decision(question, "smalltalk", candidates)
    if candidates and candidates[0].is_sure:
        return Decision(question, offers[0].tier, candidates, (offers[0],))
    return Decision(question, "choices" if offers else "expert", candidates, tuple(offers[:MAX_CHOICES]))
