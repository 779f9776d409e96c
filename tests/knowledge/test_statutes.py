import json

import pytest

from knowledge.files.documents import read_documents
from knowledge.library.statutes import article_number, articles_named


@pytest.fixture
def read(file):
    def documents(text, name="law.txt"):
        harvest = read_documents([str(file(name, text))])
        assert not harvest.skipped
        return {document.id.partition("#")[2]: document for document in harvest.documents}

    return documents


def text_of(document):
    return "\n\n".join(passage.text for passage in document.passages)


def summary(documents):
    return [(each.article, each.title, text_of(each)) for each in documents.values() if each.article]


@pytest.mark.parametrize("word", ["Article", "Art.", "§", "Section", "Члан", "Član", "Clan", "Pasal", "Artikel", "કલમ"])
@pytest.mark.parametrize("layout", ["{0}. {1}\n{2}", "{0}\n{1}\n{2}", "{1}\n\n{0}.\n\n{2}", "## {0} – {1}\n{2}"])
def test_each_article_is_a_document_with_its_title(read, word, layout):
    articles = [(f"{word} 1", "Scope", "All dogs."), (f"{word} 1a", "Leads", "Use one."), (f"{word} 2", "Fees", "Pay.")]
    documents = read("Dog Act\n\n" + "\n\n".join(layout.format(*each) for each in articles))
    assert summary(documents) == articles
    assert [(each.id, each.statute) for each in documents.values()] == [
        (f"law.txt#{number}", "Dog Act") for number in ("1", "1a", "2")
    ]


def test_only_its_own_text_is_part_of_an_article(read):
    documents = read(
        "Dog Act\n\nContents\nArticle 1 Scope\nArticle 2 Fees\nArticle 3 Start\n\nThe council has decided this.\n\n"
        "CHAPTER I\nGENERAL\n\nArticle 1 Scope\nArticle 3 applies to all dogs named in\nArticle 2.\n\n"
        "Chapter II\nMoney matters\n\nArticle 2 Fees\nPay yearly.\n\n*Official Gazette 4/2020\n\n"
        "Article 3 Start\nIt starts today.\n\nDone at Bern, 3 May 2024.\n\nThe Mayor"
    )
    assert summary(documents) == [
        ("Article 1", "Scope", "Article 3 applies to all dogs named in\nArticle 2."),
        ("Article 2", "Fees", "Pay yearly."),
        ("Article 3", "Start", "It starts today."),
    ]
    assert documents["1"].date == "2024-05-03"
    assert "The council has decided" in text_of(documents[""])


def test_serbian_numbers_are_latin_and_a_stray_latin_letter_does_no_harm(read):
    documents = read("Члaн 12.\nПрво.\n\nЧлан 12ж\nДруго.\n\nЧлан 12з\nТреће.", "zakon-o_psima.txt")
    assert {number: each.article for number, each in documents.items()} == {
        "12": "Члан 12",
        "12z": "Члан 12ж",
        "12з": "Члан 12з",
    }
    assert documents["12"].statute == "Zakon o psima"


def test_an_elucidation_never_passes_for_an_article(read):
    documents = read(
        "Pasal 1\nAnjing didaftar.\nPasal 2\nBiaya dibayar.\nDisahkan di Bogor\npada tanggal 2 Mei 2020\n"
        "PENJELASAN\nPasal 1\nCukup jelas.\nPasal 2\nAyat (1)\nBiaya adalah tarif.\nAyat (2)\nCukup jelas."
    )
    assert summary(documents) == [("Pasal 1", "", "Anjing didaftar."), ("Pasal 2", "", "Biaya dibayar.")]
    last = documents[""].passages[-1]
    assert (last.heading, last.text) == ("PENJELASAN › Pasal 2 › Ayat (1)", "Biaya adalah tarif.")
    assert "Cukup" not in text_of(documents[""])
    assert documents["1"].date == "2020-05-02"


def test_an_article_that_an_amendment_quotes_stays_in_the_amendment(read):
    documents = read("Article 1\nInsert this:\nArticle 45\nDogs swim.\nArticle 2\nIt starts.\nArticle 3\nIt ends.")
    assert list(documents) == ["1", "2", "3"]
    assert "Dogs swim." in text_of(documents["1"])


def test_a_handbook_with_sections_is_no_statute(read):
    assert list(read("Handbook\n\nSection 1 Hello\nWelcome.\n\nSection 2 Lunch\nAt noon.")) == [""]


@pytest.mark.parametrize(
    ("text", "is_repealed"),
    [
        ("[Repealed]", True),
        ("Repealed by Act 4 of 2020.", True),
        ("Брисан је (види члан 3. Закона)", True),
        ("Престао да важи", True),
        ("(weggefallen)", True),
        ("Dihapus.", True),
        ("રદ કરેલ છે.", True),
        ("(1) Dogs are led.\n(2) Repealed.", False),
        ("(1) Repealed.\n(2) Dogs are led.", False),
        ("Repealed by Act 4.\n(2) Dogs are led.", False),
        ("The Cat Act is repealed.", False),
        ("Deleted records are kept for a year.", False),
    ],
)
def test_an_article_is_repealed_if_it_says_only_that(read, text, is_repealed):
    documents = read(f"§ 1\nFirst.\n\n§ 2\n{text}\n\n§ 3 (weggefallen)\n\n§ 4\nLast.")
    assert [each.is_repealed for each in documents.values()] == [False, is_repealed, True, False]


def test_a_json_line_is_an_article_by_its_title(read):
    line = {"id": "kz", "title": "Члан 50. Новчана казна", "text": "Брисан је", "statute": "КЗ"}
    [document] = read(json.dumps(line), "a.jsonl").values()
    assert (document.id, document.article, document.title) == ("kz", "Члан 50", "Новчана казна")
    assert (document.statute, document.is_repealed) == ("КЗ", True)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("see Article 122", ["122"]),
        ("prema članu 122.", ["122"]),
        ("по члану 344а", ["344a"]),
        ("§ 573c BGB", ["573c"]),
        ("§§ 12, 13", ["12", "13"]),
        ("Pasal 5 ayat 2", ["5"]),
        ("Articles 5(1) and 7, and Art. 5", ["5", "7"]),
        ("čl. 8. i 9. zakona", ["8", "9"]),
        ("કલમ ૩૦૨ની સજા", ["302"]),
        ("under Article 5, 30 days", ["5"]),
        ("I start 3 May, part 2", []),
    ],
)
def test_citations_are_found(text, numbers):
    assert articles_named(text) == numbers


def test_a_number_has_one_spelling():
    assert {article_number(each) for each in ("Члан 344а", "Art. 344A", "§344a", "344-a")} == {"344a"}
