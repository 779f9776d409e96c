import pytest
import spacy
import Stemmer

from nlu import gujarati
from nlu.languages import _KNOWN, ENGLISH, language
from nlu.models.pipelines import pipeline_name
from nlu.words import Tagger, fold


def tag(code, text):
    return next(Tagger(language(code)).tag([fold(text)]))


def content(code, text):
    return [word.plain for word in tag(code, text) if word.is_content]


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("gu", "અરજી અરજીઓમાંથી અરજીનું અરજીએ"),
        ("gu", "યોજના યોજનાઓ યોજનાની"),
        ("gu", "મેળવવું મેળવી મેળવવા મેળવશે"),
        ("gu", "ડૉક્ટર ડોક્\u200dટરને"),
        ("gu", "૨૦૨૪માં 2024"),
        ("sr", "pasoš pasoša pasošu pasošem"),
        ("sr", "dozvola dozvole dozvolu dozvolom"),
        ("sr", "rođenje rođenja rodjenju"),
        ("sr", "lična lične ličnu ličnoj"),
        ("sr", "plaćanje plaćanja placanju"),
        ("sr", "vozačka vozačke vozačku"),
    ],
)
def test_inflections_share_a_stem(code, forms):
    assert len({word.stem for word in tag(code, forms)}) == 1


def test_gujarati_words_keep_their_vowel_signs_and_lose_punctuation():
    words = tag("gu", "વેરો/ફી,દાખલો ક્યાં મળશે. ૨.૫")
    assert [word.text for word in words if word.is_content] == ["વેરો", "ફી", "દાખલો", "મળશે", "૨.૫"]


def test_frequent_cases():
    assert {"અરજી", "અરજીમાં", "અરજીઓ"} <= set(gujarati.frequent_cases("અરજીની"))
    assert "દાખલાની" in gujarati.frequent_cases("દાખલો")
    assert gujarati.frequent_cases("pan") == ["pan"]


def test_every_snowball_language_has_a_row():
    assert {each.snowball for each in _KNOWN} - {None} == set(Stemmer.algorithms()) - {"porter", "dutch_porter"}


@pytest.mark.parametrize("code", [each.code for each in _KNOWN] + ["sw", "zh", "ja", "th", "xx"])
def test_every_language_tags(code):
    tagger = Tagger(language(code))
    assert any(word.is_content for word in next(tagger.tag(["Pasipoti 2024, паспорт 护照 หนังสือ?"])))
    assert tagger._stop_words or language(code) not in _KNOWN


def test_serbian_reads_alike_in_its_three_spellings():
    spellings = (
        "Где ћу и како да добијем извод из књиге рођених за џак? Шта ми такође треба?",
        "Gde ću i kako da dobijem izvod iz knjige rođenih za džak? Šta mi takođe treba?",
        "Gde cu i kako da dobijem izvod iz knjige rodjenih za dzak? Sta mi takodje treba?",
    )
    assert len({tuple((word.stem, word.is_stop) for word in tag("sr", text)) for text in spellings}) == 1
    assert content("sr", spellings[0]) == ["dobijem", "izvod", "knjige", "rodjenih", "dzak"]


@pytest.mark.parametrize(
    ("code", "words"), [("id", "masa hari tahun bekerja"), ("de", "Recht Jahr Zeit"), ("sr", "broj dana put")]
)
def test_what_a_question_is_about_is_content(code, words):
    assert content(code, words) == words.lower().split()


def test_an_installed_pipeline_is_used(tmp_path, monkeypatch):
    (info := tmp_path / "eo_tiny-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: eo_tiny\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_models]\neo_tiny = eo_tiny\nen_a = en_a\n")
    assert pipeline_name(language("eo")) is None
    monkeypatch.syspath_prepend(tmp_path)
    loaded = []
    monkeypatch.setattr(spacy, "load", lambda name, exclude: loaded.append(name) or spacy.blank("xx"))
    Tagger(language("eo"))
    assert loaded == ["eo_tiny"]
    assert pipeline_name(ENGLISH) == "en_core_web_sm"
