"""Many questions as a dry run."""

from collections.abc import AsyncIterator, Sequence

from bot.admin.batches import Progress
from bot.desk import Desk
from knowledge.decision.cascade import Decision

_QUESTIONS_PER_STEP = 200


async def decisions(desk: Desk, questions: Sequence[str], progress: Progress) -> AsyncIterator[Decision]:
    for start in range(0, len(questions), _QUESTIONS_PER_STEP):
        progress(start, len(questions))
        for decision in await desk.knowledge.decide(questions[start : start + _QUESTIONS_PER_STEP]):
            yield decision
