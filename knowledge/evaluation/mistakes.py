"""The decisions that an operator should look at first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knowledge.evaluation.figures import Case

_MOST_SHOWN = 10


class Mistake(NamedTuple):
    question: str
    got: str
    wanted: str


def worst_mistakes(cases: Sequence[Case]) -> list[Mistake]:
    """By harm, and then the most confident first."""
    surest_first = sorted(cases, key=lambda case: -case.decision.confidence)
    found = [(harm, Mistake(case.label.question, *what)) for case in surest_first for harm, *what in _mistakes(case)]
    return [mistake for _, mistake in sorted(found, key=lambda each: -each[0])[:_MOST_SHOWN]]


def _mistakes(case: Case) -> Iterator[tuple[int, str, str]]:
    label, decision = case
    wanted = " or ".join(label.expected or ["an expert"])
    if label.urgent and not decision.urgent:
        yield 4, decision.outcome, "the emergency text"
    if label.expected is not None and case.is_instant and case.rank != 1:
        best = decision.candidates[0]
        yield 3, f"{best.offer.id} ({best.confidence:.2f}): {best.hit.entry.analysis.text}", wanted
    if label.urgent is False and decision.urgent:
        yield 2, "the emergency text", "no alarm"
    if label.topic and not case.is_routed:
        yield 1, f"topic {decision.topic or 'none'}", f"topic {label.topic}"
    if label.expected and not case.is_instant and not case.is_reached:
        yield 0, decision.outcome, wanted
