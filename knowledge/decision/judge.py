"""The judge: boosted trees that turn an answer's evidence into the chance that it is right.

`python -m training.judge.fit` writes the model and its calibration.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from knowledge.decision.candidates import Candidate
from knowledge.decision.evidence import Evidence, gather
from knowledge.decision.message import Message
from knowledge.search.index import Hit, Index
from nlu.analysis import Analysis
from nlu.models.runtime import Session, load_session

MODEL_FILE = Path(__file__).with_name("fitted") / "answers.onnx"
CALIBRATION_FILE = MODEL_FILE.with_suffix(".json")
DEFAULT_TOLERANCE = 0.05
RATED_HITS = 5

_SAME_WORDS = 0.995
_OUT_OF_REACH = 0.25
_RELATED = 0.3
_CLOSE = 0.84
_FEW_WORDS = 3
# A choice is shown only if it has this share of the chance that makes choices worth offering.
_LEAST_SHARE_OF_CHOICES = 0.05

Model = Callable[[np.ndarray], np.ndarray]
"""From a row of features for each candidate to the chance of each."""


class Calibration(msgspec.Struct, frozen=True):
    features: list[str]
    slope: float
    shift: float
    """These two correct the model's log odds."""
    cuts: list[tuple[float, float]]
    """A share of wrong answers, and the confidence from which on sets that the model had not seen kept to it."""
    choices_cut: float
    """The chance, of up to three candidates together, from which they are worth an asker's time."""

    def corrected(self, chances: np.ndarray) -> np.ndarray:
        odds = np.exp(self.shift) * (chances / (1 - chances).clip(min=1e-6)) ** self.slope
        return np.asarray(odds / (1 + odds))

    def cut(self, tolerated_wrong: float) -> float:
        tolerances, cuts = np.transpose(self.cuts)
        return float(np.interp(tolerated_wrong, tolerances, cuts))


class Judge:
    def __init__(
        self, tolerated_wrong: float = DEFAULT_TOLERANCE, fitted: tuple[Model, Calibration] | None = None
    ) -> None:
        self._model, self.calibration = fitted or (self._run_shipped_model, _shipped_calibration())
        self.cut = self.calibration.cut(tolerated_wrong)

    def rate(self, question: Analysis, message: Message, hits: Sequence[Hit], index: Index) -> list[Candidate]:
        if not hits:
            return []
        count = sum(hit.score >= hits[0].score - _OUT_OF_REACH for hit in hits[:RATED_HITS])
        evidence = list(gather(question, message, hits, index, count))
        rows = [[each.features[name] for name in self.calibration.features] for each in evidence]
        chances = self.calibration.corrected(self._model(np.array(rows, dtype=np.float32))).tolist()
        rated = _unless_rivals([self._candidate(*each) for each in zip(hits, evidence, chances, strict=False)])
        return rated + [Candidate(hit, 0.0, ("too far down the list",)) for hit in hits[count:]]

    def plausible(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        cut = self.calibration.choices_cut
        candidates = [each for each in candidates if each.offer.tier != "answer" or each.hit.similarity >= _RELATED]
        if sum(each.confidence for each in candidates) < cut:
            return []
        return [each for each in candidates if each.confidence >= cut * _LEAST_SHARE_OF_CHOICES]

    def _candidate(self, hit: Hit, evidence: Evidence, chance: float) -> Candidate:
        if hit.counter_similarity >= hit.similarity:
            return Candidate(hit, 0.0, ("an expert ruled it out for such a question",))
        doubts = tuple(f"differs in {kind}: {', '.join(keys)}" for kind, keys in evidence.differences.items())
        pair, is_close = evidence.pair, hit.similarity >= _CLOSE
        if len(pair.question.terms) <= _FEW_WORDS and not is_close:
            doubts += ("too few words to go by",)
        if pair.has_same_words and is_close and not doubts:
            chance = max(chance, _SAME_WORDS)
        return Candidate(hit, chance, doubts, is_sure=not doubts and chance >= self.cut)

    def _run_shipped_model(self, rows: np.ndarray) -> np.ndarray:
        return np.asarray(self._session.run(["probabilities"], {"evidence": rows})[0][:, 1])

    @cached_property
    def _session(self) -> Session:
        return load_session(MODEL_FILE)


def _shipped_calibration() -> Calibration:
    return msgspec.json.decode(CALIBRATION_FILE.read_bytes(), type=Calibration)


def _unless_rivals(candidates: list[Candidate]) -> list[Candidate]:
    """Of two sure answers that say different things, neither is sent, unless only one is to these very words."""
    sure = [each for each in candidates if each.is_sure]
    finalists = [each for each in sure if each.confidence >= _SAME_WORDS] or sure
    if len({each.offer.text for each in finalists}) <= 1:
        return candidates
    return [each.doubted("another answer fits as well") if each.is_sure else each for each in candidates]
