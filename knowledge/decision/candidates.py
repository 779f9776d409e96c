"""An answer or a passage, as the judge rates it."""

from dataclasses import dataclass, replace

from knowledge.search.entries import Offer
from knowledge.search.index import Hit


@dataclass(frozen=True)
class Candidate:
    hit: Hit
    confidence: float
    """The chance that it is right."""
    doubts: tuple[str, ...] = ()
    """What rules out sending it unasked, whatever the confidence."""
    is_sure: bool = False

    @property
    def offer(self) -> Offer:
        return self.hit.offer

    def doubted(self, doubt: str) -> "Candidate":
        return replace(self, doubts=(*self.doubts, doubt), is_sure=False)

    @property
    def standing(self) -> tuple[bool, float]:
        """To sort by. A sure passage beats a merely plausible answer."""
        return self.is_sure, self.confidence
