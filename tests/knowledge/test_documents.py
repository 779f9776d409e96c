import ctypes
import gzip
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import docx
import pypdfium2
import pytest

from knowledge.files.documents import read_documents, web
from nlu.errors import OperatorError

PAGE = """<html><head><title>Fees</title><meta property="article:modified_time" content="2024-03-01T10:00:00Z"></head>
<body><nav><a href="/">Home</a></nav><main><h1>Fees</h1><p>Pay <b>5*3</b>
euros.</p><h2>Dogs</h2><ol><li>Lead</li><li>Tag</li></ol>
<table><tr><th>Size</th><th>Fee</th></tr><tr><td>Big</td><td>9</td></tr></table></main><footer>Legal</footer></body></html>"""


def read(*places):
    return read_documents([str(place) for place in places])


def sections(document):
    return [(passage.heading, passage.text) for passage in document.passages]


def pdf_of(*pages):
    """Each page is a list of lines, or None for a scan."""
    pdf, raw, saved = pypdfium2.PdfDocument.new(), pypdfium2.raw, io.BytesIO()
    for lines in pages:
        page = pdf.new_page(595, 842)
        if lines is None:
            image = pypdfium2.PdfImage.new(pdf)
            image.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, raw.FPDFBitmap_BGR))
            page.insert_obj(image)
        for row, line in enumerate(lines or []):
            text = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 11)
            letters = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(text, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 50, 800 - 20 * row)
            raw.FPDFPage_InsertObject(page, text)
        page.gen_content()
    pdf.save(saved)
    return saved.getvalue()


def locked(pdf):
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32)
    return pdf.replace(b"/Root", lock + b"/Root")


def sitemap(*urls, tag="url"):
    entries = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
    root = "urlset" if tag == "url" else "sitemapindex"
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, header, value, body = self.server.pages.get(self.path, (404, "Content-Type", "text/html", b""))
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Site)
        self.pages, self.asked, self.url = {}, [], f"http://127.0.0.1:{self.server_port}"

    def add(self, path, body, content_type="text/plain"):
        self.pages[path] = (200, "Content-Type", content_type, body)
        return self.url + path

    def redirect(self, path, target):
        self.pages[path] = (302, "Location", target, b"")
        return self.url + path


@pytest.fixture
def site():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


other_site = site


def test_a_long_text_is_cut_between_paragraphs_and_loses_nothing(file):
    paragraphs = [f"Rule {number}. " + "Dogs must be led. " * 20 + "End." for number in range(12)]
    [document] = read(file("rules.txt", "# Park rules\n" + "\n\n".join(paragraphs))).documents
    assert (document.id, document.title, len(document.passages)) == ("rules.txt", "Park rules", 6)
    assert "\n\n".join(passage.text for passage in document.passages) == "\n\n".join(paragraphs)


def test_a_text_without_a_title_keeps_its_first_line(file):
    [document] = read(file("dogs.txt", "Dogs\xa0must be led.\n\nCats need not.")).documents
    assert (document.title, document.date) == ("dogs", "")
    assert sections(document) == [("", "Dogs must be led.\n\nCats need not.")]


def test_plain_text_has_headings_by_their_look_and_a_date_by_its_own_word(file):
    text = "Park\n\nLast updated: 3 May 2024\n\nDOGS\n\nBring:\n\nA lead\n\nThat is all.\n\nFees\n\nThere are none."
    [document] = read(file("a.txt", text)).documents
    assert (document.title, document.date) == ("Park", "2024-05-03")
    assert sections(document)[1:] == [("DOGS", "Bring:\n\nA lead\n\nThat is all."), ("DOGS › Fees", "There are none.")]


def test_markdown_passages_follow_its_headings(file):
    text = "---\ntitle: Park\ndate: 2024-05\n---\n## Dogs\n### Leads\n```\n# no heading\n```\n\nCats\n----\nFree."
    [document] = read(file("a.md", text)).documents
    assert (document.title, document.date) == ("Park", "2024-05")
    assert sections(document) == [("Dogs › Leads", "```\n# no heading\n```"), ("Cats", "Free.")]


def test_a_web_page_keeps_its_main_text(file):
    [document] = read(file("a.html", PAGE)).documents
    assert (document.title, document.date) == ("Fees", "2024-03-01")
    assert sections(document) == [("", "Pay 5*3 euros."), ("Dogs", "1. Lead\n2. Tag\n\nSize | Fee\nBig | 9")]


def test_word_has_heading_styles_and_tables(tmp_path):
    word = docx.Document()
    word.add_heading("Fees", 0)
    word.add_heading("Dogs", 1)
    word.add_paragraph("Pay yearly.")
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["Big", "9"], strict=True):
        cell.text = text
    word.save(tmp_path / "a.docx")
    [document] = read(tmp_path / "a.docx").documents
    assert (document.title, document.date, sections(document)) == ("Fees", "", [("Dogs", "Pay yearly.\n\nBig | 9")])


def test_a_pdf_is_reflowed_without_its_margins_and_its_scans_are_named(file):
    start, end = "Every dog that is kept in the town must be entered in the", "Register of Dogs within a month."
    pages = [
        ["Town guide 1", "Pets", "DOGS", start, "- 1 -"],
        ["Town guide 2", end, "CATS", "Cats are free.", "- 2 -"],
        None,
    ]
    [document], [skipped] = read(file("a.pdf", pdf_of(*pages)))
    assert sections(document) == [("DOGS", f"{start} {end}"), ("CATS", "Cats are free.")]
    assert document.title == "Pets"
    assert "a.pdf was read without its scanned page 3" in skipped


def test_a_json_line_stays_one_document(file):
    line = '{"id": 7, "text": "# Article 1\\nOne.\\n# Article 2\\nTwo.", "url": "u", "date": "03.05.2024"}'
    [document] = read(file("a.jsonl", line)).documents
    assert (document.id, document.url, document.date) == ("7", "u", "2024-05-03")
    assert sections(document) == [("Article 1", "One."), ("Article 2", "Two.")]


def test_a_folder_is_read_to_its_depth_and_each_file_once(file, tmp_path):
    for name in ("a.txt", "in/a.txt", ".hidden.txt", ".git/a.txt", "~$a.docx", "a.png"):
        file(name, "Dogs are led.")
    documents, [skipped] = read(tmp_path, tmp_path / "in/a.txt")
    assert [(each.id, each.source) for each in documents] == [(n, str(tmp_path / n)) for n in ("a.txt", "in/a.txt")]
    assert "a.png is not a PDF" in skipped


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("d.jsonl", '{"id": 1, "text": "A"}\n\n{"id": 2', "line 3"),
        ("d.jsonl", '{"id": 1}', "`text`"),
        ("d.jsonl", '{"id": 1, "text": " "}', "line 1 has no text"),
        ("d.jsonl", '{"id": 1, "text": "A", "date": "01/02/2024"}', "line 1 has the unclear date"),
        ("d.txt", " \n", "has no text"),
        ("d.html", "<html><body></body></html>", "has no text"),
        ("d.docx", "x", "encrypted or broken"),
        ("d.xml", "<a>", "not a readable sitemap"),
        ("d.pdf", "", "has no text"),
        ("d.pdf", "x", "is broken"),
        pytest.param("d.pdf", pdf_of(None), "may be a scan", id="scan"),
        pytest.param("d.pdf", locked(pdf_of(["Secret."])), "is encrypted", id="encrypted"),
    ],
)
def test_a_faulty_file_is_named_and_the_rest_is_read(file, name, content, cause):
    [document], [skipped] = read(file(name, content), file("good.txt", "Fine."))
    assert document.id == "good.txt"
    assert name in skipped
    assert cause in skipped


def test_two_documents_with_one_id_are_refused(file):
    with pytest.raises(OperatorError, match=r"line 2 and .*line 1 are both named '1'"):
        read(file("d.jsonl", '{"id": 1, "text": "A"}\n{"id": "1", "text": "B"}'))


def test_a_url_is_read_by_its_content_type_and_failures_are_named(site):
    url = site.add("/get?id=1", pdf_of(["Dogs are led."]), "application/pdf")
    [document], [gone, loop] = read(url, site.url + "/gone", site.redirect("/loop", "/loop"))
    assert (document.id, document.source, document.url) == (url, url, url)
    assert "/gone answered 404" in gone
    assert "redirects" in loop


def test_a_sitemap_is_followed_only_on_its_own_host(site, other_site):
    page, outside = site.add("/fees", PAGE.encode(), "text/html"), other_site.add("/a", b"Other.")
    listed = sitemap(page, outside, site.redirect("/moved", outside))
    inner = site.add("/pages.xml.gz", gzip.compress(listed), "application/gzip")
    index = site.add("/sitemap.xml", sitemap(inner, site.url + "/sitemap.xml", tag="sitemap"))
    [document], skipped = read(index)
    assert (document.id, other_site.asked) == (page, [])
    assert ["leads away" in each for each in skipped] == [True, True]


def test_a_sitemap_on_disk_is_read_up_to_the_limits(site, file, monkeypatch):
    monkeypatch.setattr(web, "MAX_PAGES", 2)
    monkeypatch.setattr(web, "MAX_DOWNLOAD_MEGABYTES", 0.001)
    urls = [site.add("/a", b"Fine."), site.add("/big", b"x" * 2000), site.add("/c", b"Late.")]
    [document], [big, rest] = read(file("sitemap.xml", sitemap(*urls)))
    assert document.id == urls[0]
    assert "/big is larger than" in big
    assert "past the limit of 2" in rest


def test_struck_out_and_hidden_text_is_left_out(file, tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("It costs ")
    paragraph.add_run("30 ").font.strike = True
    paragraph.add_run("45 euros.").font.strike = False
    word.save(tmp_path / "a.docx")
    page = "<html><body><p>It costs <del>30 </del>45 euros.</p><p hidden>It is free.</p></body></html>"
    paths = [tmp_path / "a.docx", file("a.html", page), file("a.md", "It costs ~~30~~ 45 euros.<!-- draft -->")]
    documents = read_documents(list(map(str, paths))).documents
    assert [[each.text for each in document.passages] for document in documents] == [["It costs 45 euros."]] * 3
