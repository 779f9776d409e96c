"""The text of a PDF, without what is printed on every page."""

import re
from collections import Counter
from collections.abc import Sequence

from knowledge.files.documents.file import File, Skip
from knowledge.files.documents.plain import reflowed, with_headings
from knowledge.library.articles import article_heading
from knowledge.library.outline import Line, Outline, spaced
from nlu.errors import OperatorError

_MARGIN_LINES = 3
_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:(?:page|seite|strana|страна|halaman) )?\d{1,3}(?: ?(?:/|of|von) ?\d+)?[-– ]*", re.I
)
_BREAK_IN_WORD = re.compile(r"[\x02\ufffe](.?)")  # PDFium's sign for a hyphen at the end of a line.


def read_pdf(file: File, skip: Skip) -> Outline:
    """The dates in the metadata are not used: they tell when the file was made, often years after the text."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(file.data) as pdf:
            title = pdf.get_metadata_value("Title")
            pages = [_lines(page.get_textpage().get_text_bounded()) for page in pdf]
            pages = _without_margins(pages)
            scans = [
                str(at + 1)
                for at, lines in enumerate(pages)
                if not lines and any(pdf[at].get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            ]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise OperatorError(f"{file.place} is encrypted. Save a copy without a password.") from error
        raise OperatorError(f"{file.place} is broken, or is not a PDF. Get a new copy.") from error
    if not any(pages):
        raise OperatorError(f"{file.place} has no text, so it may be a scan. Run it through OCR.")
    if scans:
        which = f"page {scans[0]}" if len(scans) == 1 else f"pages {', '.join(scans)}"
        skip(f"{file.place} was read without its scanned {which}. Run it through OCR.")
    return Outline(with_headings(spaced(reflowed([Line(text) for page in pages for text in page]))), title)


def _lines(text: str) -> list[str]:
    text = _BREAK_IN_WORD.sub(lambda found: found[1] if found[1].islower() else f"-{found[1]}", text)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _without_margins(pages: Sequence[list[str]]) -> list[list[str]]:
    """A running header or footer is at the same place on most pages, and differs only in the page's number."""
    counts = Counter(
        key for number, page in enumerate(pages) for at in _margin(page) for key in _keys(page, at, number)
    )
    often = max(2, sum(map(bool, pages)) * 0.4)  # Left and right pages may differ.

    def is_running(page: list[str], at: int, number: int) -> bool:
        is_page_number = at in (0, -1) and bool(_PAGE_NUMBER.fullmatch(page[at]))
        repeats = any(counts[key] >= often for key in _keys(page, at, number))
        return is_page_number or (repeats and not article_heading(page[at]))

    kept = []
    for number, page in enumerate(pages):
        start, end = 0, len(page)
        while start < min(_MARGIN_LINES, end) and is_running(page, start, number):
            start += 1
        while end > max(len(page) - _MARGIN_LINES, start) and is_running(page, end - 1 - len(page), number):
            end -= 1
        kept.append(page[start:end])
    return kept if any(kept) else list(pages)


def _margin(page: Sequence[str]) -> range:
    lines = min(_MARGIN_LINES, len(page))
    return range(-lines, lines)


def _keys(page: Sequence[str], at: int, number: int) -> set[tuple[int, str]]:
    """The line as it is, and with each of its numbers in turn counted from the page's."""
    text = page[at]
    counted = (f"{text[: n.start()]}<{int(n[0]) - number}>{text[n.end() :]}" for n in re.finditer(r"\d{1,4}", text))
    return {(at, each) for each in (text, *counted)}
