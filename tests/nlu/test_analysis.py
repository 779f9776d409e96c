import numpy as np
import pytest

from nlu.analysis import Analyser
from nlu.pleasantries import without_pleasantries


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
        ("Is 5mg safe for a child?", {"number:5 mg", "who:child"}),
        ("Are two tablets safe before surgery?", {"number:2 tablet", "before"}),
        ("How is hepatitis A spread?", {"asks:method", "letter:a"}),
        ("whats the fee", set()),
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
    np.testing.assert_allclose(analysis.vector[:4], [0.0677, 0.0635, 0.0487, 0.0793], atol=0.015)
    assert np.linalg.norm(analysis.vector) == pytest.approx(1, abs=0.001)


def test_an_analysis_does_not_depend_on_its_batch(analyser):
    question = "When is the clinic open?"
    assert analyser.analyse(["A much longer text. " * 40, question, ""])[1] == analyser.analyse([question])[0]


def test_a_mixed_desk_tells_its_languages_apart_and_links_them():
    texts = ["When is the town hall open?", "Wann ist das Rathaus geöffnet?", "Wo ist der Zahnarzt nicht?"]
    english, german, other = Analyser(["en", "de"]).analyse(texts)
    assert (english.language, german.language) == ("en", "de")
    assert english.vector @ german.vector > english.vector @ other.vector + 0.3
    assert "nicht" in other.marks
