"""Emergencies in lay words, by logistic regression over a text's vector, its n-grams and its kinds of words.

`python -m training.urgency.fit` writes the weights.
"""

import re
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knowledge import linear
from nlu.serbian import in_one_script
from nlu.words import fold

WEIGHTS = Path(__file__).with_name("weights")

_WORD = re.compile(r"[\w\u0900-\u0dff]+")  # `\w` leaves out the vowel signs of Indic scripts.
_PIECE_LENGTH = 4
_KIND_SCALE = 0.3  # Unscaled, a kind would outweigh any dimension or gram.

_CUES = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
_KIND_OF = {cue.replace("_", " "): kind for kind, cues in _CUES.items() for cue in cues.split()}


class Wording(NamedTuple):
    grams: set[str]
    """Words, pairs of words, and pieces of words, which survive typos and inflection."""
    kinds: set[str]
    """The kinds in `cues.toml` that the text has a cue of."""


def wording_of(text: str) -> Wording:
    words = _WORD.findall(in_one_script(fold(text)).replace("'", ""))
    pairs = [" ".join(pair) for pair in pairwise(["^", *words])]
    marked = {f"<{word}>" for word in words}
    pieces = {word[start : start + _PIECE_LENGTH] for word in marked for start in range(len(word) - _PIECE_LENGTH + 1)}
    return Wording({*marked, *pieces, *pairs}, {_KIND_OF[cue] for cue in words + pairs if cue in _KIND_OF})


def features_of(text: str, vector: np.ndarray) -> linear.Features:
    grams, kinds = wording_of(text)
    return linear.Features(vector, linear.unit_length(grams) | {f"#{kind}": _KIND_SCALE for kind in kinds})


def sounds_urgent(text: str, encoder: str, vector: np.ndarray) -> bool:
    """`vector` is what that encoder makes of the folded text without its pleasantries."""
    features = features_of(text, vector)
    return bool(features.named) and linear.load(WEIGHTS, encoder).score(features) > 0
