"""Fits the classifier of personal replies to the model-labelled pairs here, and prints cross-validated figures.

Run as `python -m training.replies.fit`. It needs scikit-learn.
"""

from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from knowledge.answers.circumstances import WEIGHTS, features_of
from knowledge.answers.personal import english_words, reason_by_rule
from knowledge.linear import weights_path
from nlu.analysis import Analyser
from nlu.models.encoder import ENGLISH
from training.linear import Regression, encode

_FOLDS = 10
_INVERSE_PENALTY = 10.0
_MOST_NAMED = 4500  # Keeps the weights small.
_LEAKS = 0.018  # The share of personal pairs that rules and classifier together let through.


def main() -> None:
    lines = Path(__file__).with_name("pairs.tsv").read_text(encoding="utf-8").splitlines()
    labels, questions, replies = zip(*(line.split("\t") for line in lines), strict=True)
    is_personal = np.array([{"personal": True, "general": False}[label] for label in labels])
    analyser = Analyser(["en"])
    words = [english_words(analyser, *pair) for pair in zip(questions, replies, strict=True)]
    by_rules = np.array([reason_by_rule(*pair) is not None for pair in words])
    # Pairs with the same question share a fold, so that every score is for an unseen question.
    groups = [question.lower() for question in questions]
    folds = list(GroupKFold(_FOLDS, shuffle=True, random_state=0).split(labels, groups=groups))

    def report(name: str, is_live: np.ndarray) -> None:
        print(f"{is_live[is_personal].mean():.3f} / {is_live[~is_personal].mean():.3f}   {name}")

    print(f"Live, of {is_personal.sum()} personal / {(~is_personal).sum()} general pairs. The rules are not held out.")
    report("rules alone", ~by_rules)
    sides = zip(words, encode(ENGLISH, questions), encode(ENGLISH, replies), strict=True)
    examples = [features_of(*pair, vectors) for pair, *vectors in sides]
    regression = Regression(examples, is_personal, _INVERSE_PENALTY, _MOST_NAMED)
    scores = np.where(by_rules, np.inf, regression.held_out_scores(folds))
    threshold = float(np.quantile(scores[is_personal], _LEAKS, method="lower"))
    report("with the classifier", scores <= threshold)
    regression.write(weights_path(WEIGHTS, ENGLISH), threshold)


if __name__ == "__main__":
    main()
