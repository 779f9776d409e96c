import numpy as np
import pytest

from nlu.analysis import Analyser
from nlu.languages import Detector, language
from nlu.models.encoder import ENGLISH
from nlu.pleasantries import without_pleasantries
from nlu.sentences import questions_in
from nlu.spelling import respelled


def test_a_complaint_yields_its_concepts(analyser):
    [analysis] = analyser.analyse(["What is causing this very bad pain in my right hip above the pelvic bone?"])
    assert analysis.nouns == ("pain", "hip", "bone")
    assert {"hip pain", "right hip", "pelvic pain"} <= set(analysis.phrases)
    assert analysis.stems == ("caus", "bad", "pain", "right", "hip", "pelvic", "bone")


def test_synonyms_share_a_stem(analyser):
    lay, formal = analyser.analyse(["Can kids get high blood pressure?", "Can children get hypertension?"])
    assert lay.stems == formal.stems
    assert lay.synonyms == {"kids": "child", "high blood pressure": "hypertens"}


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Why can't I park here?", {"asks:reason", "not"}),
        ("Is 5mg safe for a child?", {"number:5", "who:child"}),
        ("Are two tablets safe before surgery?", {"number:2", "before"}),
        ("How is hepatitis A spread?", {"asks:method", "letter:a"}),
        ("how is hepatitis a spread", {"asks:method", "letter:a"}),
        ("Is B12 fine for a 3-year-old at 1,000 units?", {"number:3", "number:1000", "who:child"}),
        ("whats the address", set()),
        ("How much is a passport?", {"asks:amount"}),
    ],
)
def test_marks(analyser, text, marks):
    assert analyser.analyse([text])[0].marks == marks


@pytest.mark.parametrize(
    ("text", "gist"),
    [
        ("Hi there! Could you please tell me where the depot is? Many thanks 🙏", "where the depot is?"),
        ("Good morning, thank you very much.", ""),
        ("Is hi-vis needed?", "Is hi-vis needed?"),
        ("hi-vis vests", "hi-vis vests"),
        ("History lessons", "History lessons"),
    ],
)
def test_pleasantries_are_left_out(text, gist):
    assert without_pleasantries(text) == gist


def test_the_vector_is_minilms(analyser):
    # The first values of the float model's vector for the example on its model card.
    [analysis] = analyser.analyse(["This is an example sentence"])
    vector = analysis.meanings[ENGLISH].vector
    np.testing.assert_allclose(vector[:4], [0.0677, 0.0635, 0.0487, 0.0793], atol=0.015)
    assert np.linalg.norm(vector) == pytest.approx(1, abs=0.001)


def test_an_analysis_does_not_depend_on_its_batch(analyser):
    question = "When is the clinic open?"
    assert analyser.analyse(["A much longer text. " * 40, question, ""])[1] == analyser.analyse([question])[0]


def test_a_mixed_desk_tells_its_languages_apart_and_links_them():
    texts = ["When is the town hall open?", "Wann ist das Rathaus geöffnet?", "Wo ist der Zahnarzt nicht?"]
    english, german, other = Analyser(["en", "de"]).analyse(texts)
    assert (english.language, german.language) == ("en", "de")
    assert english.similarity(german) > english.similarity(other) + 0.3
    assert "not" in other.marks


def test_a_synonym_is_not_taken_for_a_word_with_its_stem(analyser):
    assert analyser.analyse(["Am I immune?"])[0].synonyms == {}


def test_the_language_is_one_of_the_desks():
    detector = Detector([language(code) for code in ("en", "sr", "id", "gu", "de")])
    texts = {
        "When do you open?": "en",
        "Gde mogu da izvadim pasos?": "sr",
        "Где могу да извадим пасош?": "sr",
        "Bagaimana cara membuat KTP?": "id",
        "દવાખાનું ક્યારે ખુલે છે?": "gu",
        "Was kostet ein Reisepass?": "de",
        "12345": "en",
    }
    assert {text: detector.language_of(text).code for text in texts} == texts


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("hwo is Warfrain taken", "how is Warfarin taken"),
        ("is HPV cured", "is HPV cured"),
        ("my lease", "my lease"),
        ("hypetension", "hypertension"),
        ("hypotension", "hypotension"),
    ],
)
def test_only_typos_are_put_right(typed, read):
    assert respelled(typed, language("en"), {"how", "warfarin", "hiv", "least", "hypertension"}) == read


@pytest.mark.parametrize(
    ("message", "questions"),
    [
        ("Hi! Where is the depot? Thanks.", []),
        ("Are cats and dogs allowed?", []),
        ("I live on St. Mark Road. Where is the depot", ["Where is the depot"]),
        ("Where is the depot and when is it open?", ["Where is the depot?", "when is it open?"]),
        ("Where is the depot? I also need a new bin.", ["Where is the depot?", "I also need a new bin."]),
        ("1. Where is the depot 2. Is it free", ["Where is the depot", "Is it free"]),
        ("1. Where is the depot?\n2. Is parking free?", ["Where is the depot?", "Is parking free?"]),
    ],
)
def test_the_questions_in_a_message(message, questions):
    assert questions_in(message) == questions
