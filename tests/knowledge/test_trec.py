import pytest

from knowledge.files.trec import Topic, read_collection
from nlu.errors import OperatorError

DOCUMENT = "<DOC>\n<DOCNO> d1 </DOCNO>\n<DATE>1988</DATE>\n<TEXT><P>Fees &amp; fines</P> if a < b</TEXT>\n</DOC>\n"
FIRE = """<topics><top lang="en">
<num>51</num><title>Fees</title><desc>What is due?</desc><narr>Fines count.</narr>
</top></topics>"""
TREC = """<top>
<num> Number: 051
<dom> Domain: Law
<title> Topic: Fees
<desc> Description:
What is
due?
<narr> Narrative:
Fines count.
<con> Concept(s): money
</top>"""


@pytest.fixture
def read(file, tmp_path):
    def collection(**changed):
        for name, text in ({"a": DOCUMENT, "b": FIRE, "c": "51 0 d1 1\n51\tQ0\td2\t0\n"} | changed).items():
            file(name, text)
        return read_collection(tmp_path)

    return collection


@pytest.mark.parametrize("topics", [FIRE, TREC, TREC.lower().encode("utf-16")])
def test_closed_and_open_tags_give_the_same_topic(read, topics):
    found = read(b=topics)
    assert [field.lower() for field in found.topics["51"]] == ["fees", "what is due?", "fines count."]
    assert found.documents == {"d1": "Fees & fines if a < b"}
    assert found.relevant == {"51": {"d1"}}


def test_documents_come_from_subfolders_and_need_no_end_tags(read, file):
    file("news/1", "<doc><docno>d2</docno><text>One<doc><docno>d3</docno><title>Two</title><text>three</text></doc>")
    found = read()
    assert (found.documents["d2"], found.documents["d3"]) == ("One", "Two three")
    assert found.topics == {"51": Topic("Fees", "What is due?", "Fines count.")}


def test_other_files_are_named_and_runs_are_not_taken_for_qrels(read, caplog):
    assert read(readme="FIRE Gujarati collection 2011", old="51 Q0 d9 1 2 bm25").relevant == {"51": {"d1"}}
    assert "readme holds no documents" in caplog.text


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"d": DOCUMENT}, "repeats document d1"),
        ({"d": TREC}, "repeats topic 051"),
        ({"a": DOCUMENT + "<DOC><TEXT>x</TEXT></DOC>"}, "number 2 has no <docno>"),
        ({"c": "51 0 d1 1\n51 d2 1"}, "line 2 is not a judgement"),
        ({"c": ""}, "has no qrels"),
    ],
)
def test_a_broken_collection_is_refused_with_the_cause(read, changed, message):
    with pytest.raises(OperatorError, match=message):
        read(**changed)
