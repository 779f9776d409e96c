from math import hypot, log, log2, sqrt

import pytest

from knowledge.evaluation.experiment import Experiment, measures
from knowledge.files.trec import Collection, Topic
from knowledge.search.methods import METHODS, Corpus
from nlu.errors import OperatorError
from nlu.languages import language

# Three rows, six words. The first row has "a" twice and is three words long; "z" is nowhere.
ROWS = [["a", "a", "b"], ["b", "c"], ["c"]]
NORMALISED = 2 * log2(1 + 2 / 3)


@pytest.mark.parametrize(
    ("method", "score"),
    [
        ("tfidf", 2 * log(3) / hypot(2 * log(3), log(1.5))),
        ("bm25", log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))),
        ("dirichlet", log((2 + 2000 * 2 / 6) / (3 + 2000) / (2 / 6))),
        ("inexpb2", NORMALISED * log2(4 / (3 * (1 - (2 / 3) ** 2) + 0.5)) * 3 / (NORMALISED + 1)),
        ("concepts-cosine", 1 / sqrt(2 * 2)),
        ("concepts-jaccard", 1 / 3),
    ],
)
def test_each_method_follows_its_formula(method, score):
    corpus = Corpus(ROWS)
    assert METHODS[method](corpus, corpus.query(map(frozenset, "az")))[0] == pytest.approx(score, rel=1e-5)


def test_the_forms_of_a_term_count_as_one():
    [(term, times)] = Corpus(ROWS).query([frozenset("ab"), frozenset("ab")])
    assert (list(term.rows), list(term.counts), list(term.lengths), times) == ([0, 1], [3, 1], [3, 2], 2)


def found(code, documents, topic, **options):
    run = Experiment(language(code), **options).run(Collection(documents, {"1": topic}, {}), lambda done, total: None)
    return [name for name, _ in run["1"]]


@pytest.mark.parametrize(("stemming", "names"), [("none", "a"), ("snowball", "ba"), ("truncate", "cba")])
def test_the_stemming_decides_what_matches_and_ties_go_by_falling_id(stemming, names):
    documents = {"a": "Steuer", "b": "Steuern", "c": "Steuerberater", "d": "die"}
    assert found("de", documents, Topic("die Steuer"), stemming=stemming) == list(names)


@pytest.mark.parametrize(("fields", "names"), [("title", "a"), ("description", "ba"), ("narrative", "cba")])
def test_a_field_is_asked_with_those_before_it(fields, names):
    documents = {"a": "Hund", "b": "Katze", "c": "Maus"}
    assert found("de", documents, Topic(*documents.values()), fields=fields) == list(names)


@pytest.mark.parametrize("weighting", METHODS)
def test_a_topic_of_stop_words_finds_nothing(weighting):
    assert found("de", {"a": "Hund", "b": ""}, Topic("die"), weighting=weighting) == []


def test_frequent_cases_find_other_forms_in_gujarati_only():
    assert found("gu", {"a": "ગામમાં", "b": "શહેર"}, Topic("ગામની"), stemming="cases") == ["a"]
    with pytest.raises(OperatorError, match="ASKDESK_LANGUAGES=gu"):
        found("de", {"a": "Hund"}, Topic("Hund"), stemming="cases")


def test_missed_documents_count_and_topics_without_judgements_do_not():
    run = {"1": [("x", 4), ("a", 3), ("b", 2)], "2": [], "3": [("a", 1)]}
    wanted = {"map": (1 / 2 + 2 / 3) / 3 / 2, "mrr": 1 / 2 / 2, "topics": 2}
    assert measures(run, {"1": {"a", "b", "c"}, "2": {"a"}}) == pytest.approx(wanted)
