"""Figures from decisions and their labels. docs/evaluation.md says what each means."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from knowledge.decision.candidates import Candidate
from knowledge.decision.cascade import Decision
from knowledge.decision.judge import Judge
from knowledge.files.questions import Labelled
from knowledge.search.entries import Tier
from nlu.words import caseless

TOLERANCES = (0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3)

Figures = dict[str, float]


class Case(NamedTuple):
    label: Labelled
    decision: Decision

    @property
    def is_instant(self) -> bool:
        return self.decision.outcome in ("answer", "passage")

    @property
    def rank(self) -> int | None:
        """Of the first candidate that is right."""
        return next((rank for rank, each in enumerate(self.decision.candidates, 1) if self.is_right(each)), None)

    @property
    def is_reached(self) -> bool:
        return any(offer.id in (self.label.expected or ()) for offer in self.decision.offers)

    @property
    def is_routed(self) -> bool:
        return caseless(self.decision.topic or "") == caseless(self.label.topic or "")

    def sent_at(self, cuts: Mapping[Tier, float]) -> Candidate | None:
        """What the asker would have got at once, had the judge been sure from these confidences on."""
        if self.decision.urgent or self.decision.outcome == "smalltalk":
            return None
        return next(
            (each for each in self.decision.candidates if not each.doubts and each.confidence >= cuts[each.offer.tier]),
            None,
        )

    def is_right(self, candidate: Candidate) -> bool:
        return candidate.offer.id in (self.label.expected or ())


def figures(cases: Sequence[Case]) -> Figures:
    """Only those that the labels allow."""
    found = _answer_figures([case for case in cases if case.label.expected is not None])
    for name, is_urgent in (("caught", True), ("false_alarms", False)):
        found |= _mean(name, (case.decision.urgent for case in cases if case.label.urgent is is_urgent))
    return found | _mean("routed", (case.is_routed for case in cases if case.label.topic))


def trade_off(cases: Sequence[Case]) -> list[Figures]:
    if all(case.label.expected is None for case in cases):
        return []
    return [{"tolerated": tolerated, **at_cuts(cases, Judge(tolerated).cuts)} for tolerated in TOLERANCES]


def at_cuts(cases: Sequence[Case], cuts: Mapping[Tier, float]) -> Figures:
    labelled = [case for case in cases if case.label.expected is not None]
    sent = [case.is_right(candidate) for case in labelled if (candidate := case.sent_at(cuts))]
    return _sending(sent, sum(bool(case.label.expected) for case in labelled))


def _answer_figures(cases: Sequence[Case]) -> Figures:
    if not cases:
        return {}
    answerable = [case for case in cases if case.label.expected]
    # Ties put the wrong ones first, so that equal confidences earn nothing.
    hits = [case.rank == 1 for case in sorted(cases, key=lambda case: (-case.decision.confidence, case.rank == 1))]
    precisions = [
        right / count for count, (right, hit) in enumerate(zip(accumulate(hits), hits, strict=True), 1) if hit
    ]
    return (
        _sending([case.rank == 1 for case in cases if case.is_instant], len(answerable))
        | _mean("reached", (case.is_reached for case in answerable))
        | _mean("detour", (case.decision.outcome == "choices" for case in cases if not case.label.expected))
        | _mean("top1", (case.rank == 1 for case in answerable))
        | _mean("mrr", (1 / case.rank if case.rank else 0 for case in answerable))
        | {"area": sum(precisions) / (len(answerable) or 1)}
    )


def _sending(sent: Sequence[bool], answerable: int) -> Figures:
    return {"answered": sum(sent) / (answerable or 1), "wrong": sent.count(False) / (len(sent) or 1), "sent": len(sent)}


def _mean(name: str, values: Iterable[float]) -> Figures:
    listed = list(values)
    return {name: sum(listed) / len(listed)} if listed else {}
