"""Fits, cross-validates and writes the classifiers that `knowledge/linear.py` reads. It needs scikit-learn."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from knowledge.linear import Features, Model
from nlu.models.encoder import Encoder
from nlu.pleasantries import without_pleasantries
from nlu.serbian import in_latin
from nlu.words import fold


def encode(encoder: str, texts: Iterable[str]) -> np.ndarray:
    model = Encoder(encoder)
    return np.array(
        [model.encode(without_pleasantries(text) or text).vector for text in map(in_latin, map(fold, texts))]
    )


class Regression:
    def __init__(
        self, examples: Sequence[Features], labels: np.ndarray, inverse_penalty: float, most_named: int
    ) -> None:
        vectoriser = DictVectorizer()
        vectors = np.array([example.vector for example in examples])
        named = vectoriser.fit_transform(example.named for example in examples)
        self._matrix = sparse.hstack([vectors, named], format="csr")
        self._dimensions = vectors.shape[1]
        self._names = vectoriser.feature_names_
        self._labels = labels
        self._inverse_penalty = inverse_penalty
        self._most_named = most_named

    def held_out_scores(self, folds: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
        """Each example's score by a model that did not see it."""
        scores = np.zeros(len(self._labels))
        for seen, unseen in folds:
            weights, bias = self._fit(seen)
            scores[unseen] = self._matrix[unseen] @ weights + bias
        return scores

    def write(self, path: Path, threshold: float) -> None:
        weights, bias = self._fit(np.arange(len(self._labels)))
        named = zip(self._names, weights[self._dimensions :].round(2).tolist(), strict=True)
        model = Model(
            bias=round(bias - threshold, 3),
            dimensions=weights[: self._dimensions].round(3).tolist(),
            named={name: weight for name, weight in named if weight},
        )
        path.write_bytes(msgspec.json.encode(model) + b"\n")

    def _fit(self, rows: np.ndarray) -> tuple[np.ndarray, float]:
        """A weight for each column, and the bias. A second pass keeps only the weightiest named features."""
        weights, _ = self._regress(rows, np.flatnonzero(self._matrix[rows].getnnz(axis=0) > 1))
        by_weight = self._dimensions + np.argsort(-np.abs(weights[self._dimensions :]), kind="stable")
        weightiest = by_weight[: self._most_named]
        return self._regress(rows, np.concatenate([np.arange(self._dimensions), weightiest[weights[weightiest] != 0]]))

    def _regress(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, float]:
        model = LogisticRegression(C=self._inverse_penalty, class_weight="balanced", solver="liblinear", random_state=0)
        model.fit(self._matrix[rows][:, columns], self._labels[rows])
        weights = np.zeros(self._matrix.shape[1])
        weights[columns] = model.coef_[0]
        return weights, float(model.intercept_[0])
