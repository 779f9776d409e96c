"""Fits the classifier of emergencies to the model-labelled examples here, and prints cross-validated figures.

Run as `python -m training.urgency.fit`. It needs scikit-learn.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedKFold

from knowledge.linear import weights_path
from knowledge.urgency.classifier import WEIGHTS, features_of
from knowledge.urgency.red_flags import has_red_flag
from nlu.models.encoder import ENGLISH, MULTILINGUAL
from training.linear import Regression, encode

_FOLDS = 10
_INVERSE_PENALTY = 4.0
_MOST_NAMED = 6000  # Keeps the weights small.
# The threshold spends this on the routine examples, of which many are meant to look like emergencies.
# Ordinary traffic raises far fewer false alarms.
_FALSE_ALARMS = 0.115


class Example(NamedTuple):
    language: str
    is_urgent: bool
    text: str


def _read_examples() -> list[Example]:
    return [
        Example(path.stem, {"urgent": True, "routine": False}[label], text)
        for path in sorted(Path(__file__).parent.glob("*.tsv"))
        for label, text in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    ]


def _report(language: str, is_urgent: np.ndarray, by_rules: np.ndarray, by_classifier: np.ndarray) -> None:
    alarms = {"rules": by_rules, "classifier": by_classifier, "both": by_rules | by_classifier}
    figures = (f"{name} {on[is_urgent].mean():.3f} / {on[~is_urgent].mean():.3f}" for name, on in alarms.items())
    print(language, f"{len(is_urgent):5}", *figures, sep="   ")


def _train(encoder: str, examples: list[Example], served: set[str]) -> None:
    """Only the languages that the head serves set its threshold."""
    texts = [example.text for example in examples]
    languages = np.array([example.language for example in examples])
    is_urgent = np.array([example.is_urgent for example in examples])
    features = list(map(features_of, texts, encode(encoder, texts)))
    regression = Regression(features, is_urgent, _INVERSE_PENALTY, _MOST_NAMED)
    scores = regression.held_out_scores(StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(texts, is_urgent))
    threshold = float(np.quantile(scores[np.isin(languages, list(served)) & ~is_urgent], 1 - _FALSE_ALARMS))
    by_rules = np.array([has_red_flag(text) for text in texts])
    for language in sorted(served):
        own = languages == language
        _report(language, is_urgent[own], by_rules[own], scores[own] > threshold)
    regression.write(weights_path(WEIGHTS, encoder), threshold)


def main() -> None:
    examples = _read_examples()
    print("Caught / false alarms. Rules and cues were written with the examples in view, so they are not held out.")
    _train(ENGLISH, [example for example in examples if example.language == "en"], {"en"})
    _train(MULTILINGUAL, examples, {example.language for example in examples} - {"en"})


if __name__ == "__main__":
    main()
