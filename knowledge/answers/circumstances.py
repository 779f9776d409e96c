"""Replies that fit one person only, by logistic regression over the meaning, words and grammar of both sides.

`python -m training.replies.fit` writes the weights.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from knowledge import linear
from knowledge.answers.signs import signs, stated
from nlu.models.encoder import ENGLISH
from nlu.words import Word

WEIGHTS = Path(__file__).with_name("weights")

_SIGN_SCALE = 0.2  # Unlike a gram, a sign is not diluted in a long text: one "your" can make it personal.


def sounds_personal(question: Sequence[Word], reply: Sequence[Word], vectors: list[np.ndarray]) -> bool:
    return linear.load(WEIGHTS, ENGLISH).score(features_of(question, reply, vectors)) > 0


def features_of(question: Sequence[Word], reply: Sequence[Word], vectors: list[np.ndarray]) -> linear.Features:
    asked, replied = vectors
    closeness = asked @ replied  # A general reply keeps to the subject, and a personal one brings in another.
    named = _wording("q", question, set()) | _wording("r", reply, {word.stem for word in question})
    return linear.Features(np.hstack([asked, replied, closeness]), named)


def _wording(side: str, words: Sequence[Word], known_stems: set[str]) -> dict[str, float]:
    named = (
        linear.unit_length(_grams("w", [word.plain for word in words], longest=2))
        | linear.unit_length(_grams("t", [word.tag for word in words], longest=3))
        | linear.unit_length(_grams("f", [_form(word) for word in words], longest=3))
        | {f"s {_form(word)}": _SIGN_SCALE for word in stated(words)}
        | {f"#{sign}": 2 * _SIGN_SCALE for sign, is_shown in signs(words, known_stems).items() if is_shown}
    )
    return {side + name: value for name, value in named.items()}


def _grams(kind: str, tokens: list[str], longest: int) -> set[str]:
    padded = ["^", *tokens, "$"]
    spans = ((start, start + length) for length in range(1, longest + 1) for start in range(len(padded) - length + 1))
    return {" ".join([kind, *padded[start:end]]) for start, end in spans}


def _form(word: Word) -> str:
    """Grammar without its subject, so that "your NN is" stands for a rash as well as a refund."""
    return word.tag if word.is_content else word.plain
