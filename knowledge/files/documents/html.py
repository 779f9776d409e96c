"""The main text of a web page, without its menus and footers."""

import warnings
from collections.abc import Iterator
from typing import Any

from knowledge.files.documents.dates import as_date
from knowledge.files.documents.file import File
from knowledge.library.outline import Line, Outline, spaced

# Only what a page declares. A date guessed from its text may be that of any event.
_DATE_NAMES = ("article:modified_time", "dcterms.modified", "article:published_time", "dcterms.date", "dc.date", "date")


def read_html(file: File) -> Outline:
    with warnings.catch_warnings(action="ignore"):  # It warns that its own downloader, unused here, lacks SOCKS.
        import trafilatura
        from trafilatura.settings import Extractor

    if (page := trafilatura.load_html(file.text())) is None:
        return Outline([])
    declared = {
        (meta.get("property") or meta.get("name") or "").lower(): meta.get("content") for meta in page.iter("meta")
    }
    date = next(filter(None, (as_date(declared.get(name) or "") for name in _DATE_NAMES)), "")
    title = trafilatura.extract_metadata(page, extensive=False).title or ""
    for withdrawn in page.xpath("//body//*[@hidden or self::del or self::s or self::strike]"):
        withdrawn.drop_tree()
    options = Extractor(comments=False, recall=True)
    options.min_extracted_size = 1  # Else a short page loses its headings and keeps its menu.
    main: Any = trafilatura.bare_extraction(page, options=options)
    return Outline(spaced(_lines(main.body)) if main else [], title, date)


def _lines(parent: Any) -> Iterator[Line]:
    for element in parent:
        match element.tag:
            case "head":
                rank = element.get("rend", "")[1:]
                yield Line(" ".join(_text(element).split()), int(rank) if rank.isdigit() else 6)
            case "table":
                rows = ([" ".join(_text(cell).split()) for cell in row] for row in element.iter("row"))
                yield Line("\n".join(" | ".join(cells) for cells in rows if any(cells)))
            case "list":
                is_numbered = element.get("rend") == "ol"
                items = (f"{f'{n}.' if is_numbered else '-'} {_text(item)}" for n, item in enumerate(element, 1))
                yield Line("\n".join(items))
            case _:
                yield from map(Line, _text(element).split("\n"))
        yield Line(" ".join((element.tail or "").split()))


def _text(element: Any) -> str:
    """Only the page's own line breaks count, and not those of its source."""
    for each in element.iterdescendants("lb", "p", "item"):
        each.text = f"\u2028{each.text or ''}"
    parts = (" ".join(part.split()) for part in "".join(element.itertext()).split("\u2028"))
    return "\n".join(filter(None, parts))
