"""Ranking a test collection by its terms alone, and scoring the run as trec_eval does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

import numpy as np

from knowledge.files.trec import Collection, Run, Topic
from knowledge.search.methods import METHODS, Corpus, Query
from nlu.errors import OperatorError
from nlu.gujarati import frequent_cases
from nlu.languages import Language
from nlu.words import Tagger, Word, fold

_DEPTH = 1000
_STEMMINGS: dict[str, Callable[[Word], str]] = {
    "none": lambda word: word.plain,
    "snowball": lambda word: word.stem,
    "truncate": lambda word: word.plain[:4],
    "cases": lambda word: word.plain,
}


class Experiment(NamedTuple):
    language: Language
    weighting: str = "bm25"
    stemming: str = "snowball"
    fields: str = "title"
    """The last field of a topic that is asked."""

    @property
    def name(self) -> str:
        return f"{self.weighting}-{self.stemming}-{self.fields}"

    def run(self, collection: Collection, progress: Callable[[int, int], None]) -> Run:
        if self.stemming == "cases" and self.language.code != "gu":
            raise OperatorError(
                f"--stemming cases knows only Gujarati's cases, and the language is '{self.language.code}'. "
                "Set ASKDESK_LANGUAGES=gu, or choose another stemming."
            )
        tagger = Tagger(self.language)
        # trec_eval breaks ties by falling id, so a stable sort of these rows ranks as it does.
        names = sorted(collection.documents, reverse=True)

        def rows() -> Iterator[list[str]]:
            for done, terms in enumerate(self._terms(tagger, (collection.documents[name] for name in names)), 1):
                progress(done, len(names))
                yield terms

        corpus = Corpus(rows())
        asked = (" ".join(topic[: Topic._fields.index(self.fields) + 1]) for topic in collection.topics.values())
        return {
            topic: [(names[row], score) for row, score in self._best(corpus, corpus.query(map(self._forms, terms)))]
            for topic, terms in zip(collection.topics, self._terms(tagger, asked), strict=True)
        }

    def _terms(self, tagger: Tagger, texts: Iterable[str]) -> Iterator[list[str]]:
        for words in tagger.tag(map(fold, texts)):
            yield [_STEMMINGS[self.stemming](word) for word in words if word.is_content]

    def _forms(self, term: str) -> frozenset[str]:
        return frozenset((term, *frequent_cases(term)) if self.stemming == "cases" else (term,))

    def _best(self, corpus: Corpus, query: Query) -> list[tuple[int, float]]:
        scores = METHODS[self.weighting](corpus, query).astype(np.float32)
        rows = np.flatnonzero(corpus.overlap(query))
        return [(row, float(scores[row])) for row in rows[np.argsort(-scores[rows], kind="stable")[:_DEPTH]]]


def measures(run: Run, relevant: Mapping[str, set[str]]) -> dict[str, float]:
    """Over the run's topics that have a relevant document. One for which nothing was found counts as 0."""
    precisions, reciprocals = [], []
    for topic, ranking in run.items():
        if wanted := relevant.get(topic):
            ranks = [rank for rank, (name, _) in enumerate(ranking, 1) if name in wanted]
            precisions.append(sum(found / rank for found, rank in enumerate(ranks, 1)) / len(wanted))
            reciprocals.append(1 / ranks[0] if ranks else 0)
    return {"map": fmean(precisions), "mrr": fmean(reciprocals), "topics": len(precisions)}
