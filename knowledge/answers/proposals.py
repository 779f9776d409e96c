"""A change to what the desk knows that waits for an expert or an operator to confirm it."""

from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from knowledge.store import keys
from knowledge.store.commit import Changes, Store
from knowledge.store.records import Record, id_from

MAX_PROPOSALS = 10_000

Claim = Literal["fits", "does not fit", "duplicates", "contradicts", "outlasts the change to"]


class Proposal(Record, frozen=True, kw_only=True):
    """A claim about an answer, and an asker's question, another answer or a document."""

    kind = "proposal"
    lifetime = timedelta(days=90)

    answer: str
    claim: Claim
    subject: str
    """The question, or the id of the other answer or of the document."""

    @property
    def is_between_answers(self) -> bool:
        return self.claim in ("duplicates", "contradicts")

    @classmethod
    def that(cls, answer: str, claim: Claim, subject: str) -> "Proposal":
        """The same claim has the same id, however many people make it."""
        return cls(id=id_from(f"{answer} {claim} {subject}"), answer=answer, claim=claim, subject=subject)


def propose(changes: Changes, proposal: Proposal) -> None:
    changes.write(proposal)
    changes.do("ZADD", keys.PROPOSALS, int(datetime.now(UTC).timestamp()), proposal.id)
    changes.do("ZREMRANGEBYRANK", keys.PROPOSALS, 0, -MAX_PROPOSALS - 1)


def withdraw(changes: Changes, proposal: Proposal) -> None:
    changes.delete(Proposal, proposal.id)
    changes.do("ZREM", keys.PROPOSALS, proposal.id)


async def waiting_proposals(store: Store) -> list[Proposal]:
    """Oldest first."""
    members: list[Any] = await store.redis.zrange(keys.PROPOSALS, 0, -1)
    ids = [member.decode() for member in members]
    return [proposal for proposal in await store.get_many(Proposal, ids) if proposal]
