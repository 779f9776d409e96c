from types import SimpleNamespace

import pytest

from knowledge.library.model import Document, Passage
from knowledge.library.related import Associations, Related


def article(number, text, code="id", **more):
    analysis = SimpleNamespace(language=code, stop_words=("dan",))
    cited = {"id": str(number), "article": f"Pasal {number}", "title": "", "source": ""}
    return Document(passages=(Passage(text),), analyses=(analysis,), **cited, **more)


LAW = Associations(
    [
        article(1, "Pendaftaran dan Penduduk, ayat 1."),
        article(2, "pendaftaran dan penduduk (ayat 1)"),
        article(3, "pendaftaran kependudukan ayat"),
        article(4, "administrasi kependudukan ayat"),
        article(5, "pendaftaran penduduk", is_repealed=True),
    ]
)


def test_a_rule_leaves_out_stop_words_numbers_repealed_articles_and_words_that_are_everywhere():
    wanted = Related("penduduk", 2 / 4, 2 / 3, pytest.approx(4 / 3), ["Pasal 1", "Pasal 2"])
    assert LAW.rules({"pendaftaran"}, None, 0) == [wanted]


@pytest.mark.parametrize(("support", "confidence", "count"), [(0.5, 0.66, 1), (0.51, 0, 0), (0, 0.67, 0)])
def test_support_and_confidence_are_least_values(support, confidence, count):
    assert len(LAW.rules({"pendaftaran"}, support, confidence)) == count


def test_one_passage_makes_a_rule_only_when_asked_for():
    assert LAW.rules({"administrasi"}, None, 0) == []
    assert [each.term for each in LAW.rules({"administrasi"}, 0, 0)] == ["kependudukan"]


def test_the_stem_is_used_only_for_a_word_that_the_library_lacks():
    assert LAW.forms("PENDUDUK") == {"penduduk"}
    assert LAW.forms("kependudukannya") == {"kependudukan"}
    assert LAW.forms("kucing") == set()


@pytest.mark.parametrize(
    ("code", "text", "word", "form"),
    [
        *(("sr", "Тешка крађа.", word, "kradja") for word in ("Крађа", "krađa", "kradja", "krađom")),
        ("gu", "અરજી, ગામમાં.", "ગામ", "ગામમાં"),
        ("en", "The tenant’s rent", "Tenant", "tenant"),
    ],
)
def test_a_word_is_found_however_it_is_written(code, text, word, form):
    assert Associations([article(1, text, code)]).forms(word) == {form}
