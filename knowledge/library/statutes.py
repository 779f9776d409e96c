"""A statute as one document for each article, and one for what stands around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from knowledge.library.articles import Heading, article_heading, article_number, articles_named, says_repealed
from knowledge.library.landmarks import division_name, is_editors_note, names_a_law, opens_appendix, opens_closing
from knowledge.library.model import Document, Passage
from knowledge.library.numbering import Mark, find_marks, is_contents_entry, runs_of
from knowledge.library.outline import Line, could_be_title, ends_sentence, passages_of, spaced, text_of
from nlu.serbian import in_one_script
from nlu.words import fold

__all__ = ["article_number", "articles_named", "as_article", "split_statute"]

_LINES_AT_THE_TOP = 12
_MOST_WORDS_IN_DOTTED_TITLE = 8
_JOINS_NAME = r"(?:nomor|no|tentang|o|of|on|uber|über|zur)\b"
_NEEDS_NO_EXPLAINING = re.compile(r"\W*(?:cukup ?jelas|self-explanatory)\W*", re.IGNORECASE)
_EXPLAINED_PART = re.compile(r"(ayat|angka|huruf) \(?\w{1,3}\)?\.?", re.IGNORECASE)
_PART_LEVELS = {"ayat": 21, "angka": 22, "huruf": 23}
_EXPLAINED_ARTICLE_LEVEL = 20


class _Article(NamedTuple):
    heading: Heading
    title: str
    lines: list[Line]


def split_statute(whole: Document, lines: Sequence[Line], name: str, fallback_name: str) -> list[Document]:
    """The documents of a statute, or none if the lines are no statute. `name` is what the metadata calls it."""
    lines = [line for line in lines if not is_editors_note(line.text)]
    marks = find_marks(lines)
    name = name or _name_at_the_top(lines[: marks[0].at] if marks else [])
    kinds = {mark.heading.kind for mark in marks}
    if kinds != {"section"} or not names_a_law(name or fallback_name):
        kinds.discard("section")  # Handbooks have sections too, and so have the chapters of a statute.
    found = (_first_run(lines, [mark for mark in marks if mark.heading.kind == kind]) for kind in sorted(kinds))
    articles, start, end = max(found, key=lambda each: len(each[0]), default=([], 0, 0))
    if not articles:
        return []
    name = name or fallback_name
    documents: dict[str, Document] = {}
    for article in articles:
        number = article_number(article.heading.number)
        number = article.heading.number if number in documents else number  # 12ж and 12з are both 12z.
        documents[number] = _document(replace(whole, id=f"{whole.id}#{number}", statute=name), article)
    around = (*_preamble(lines[:start]), *_appendices(lines[end:]))
    return [*documents.values(), *([replace(whole, title=name, passages=around)] if around else [])]


def as_article(document: Document, statute: str) -> Document:
    """The document as an article, if its title opens with an article's heading."""
    heading = article_heading(document.title)
    if not heading or (heading.kind == "section" and not statute):
        return document
    is_repealed = _is_repealed(heading.rest, "\n\n".join(each.text for each in document.passages))
    return replace(document, article=heading.article, title=heading.rest, statute=statute, is_repealed=is_repealed)


def _is_repealed(title: str, text: str) -> bool:
    """A heading such as "Barking (repealed)" may stand over the old text."""
    return says_repealed(text) or any(map(says_repealed, re.split(r"[(\[]| [-–—] ", title)))


def _document(blank: Document, article: _Article) -> Document:
    passages = passages_of(article.lines) or (Passage(article.title or article.heading.article),)
    is_repealed = _is_repealed(article.title, text_of(article.lines))
    return replace(
        blank, article=article.heading.article, title=article.title, passages=passages, is_repealed=is_repealed
    )


def _first_run(lines: Sequence[Line], marks: Sequence[Mark]) -> tuple[list[_Article], int, int]:
    """The first run that is no table of contents, and the lines at which it starts and ends."""
    for run, restart in runs_of(marks):
        stop = restart or len(lines)
        ends = (at for at in range(run[-1].at + 1, stop) if _ends_statute(lines[at]))
        end = next(ends, stop)
        articles = list(_articles(lines[:end], run))
        with_text = sum(_has_text(article) for article in articles)
        if len(run) >= (2 if run[0].heading.order == (1,) else 3) and with_text * 2 > len(run):
            return articles, run[0].at, end
    return [], 0, 0


def _ends_statute(line: Line) -> bool:
    return opens_closing(line.text) or opens_appendix(line.text)


def _has_text(article: _Article) -> bool:
    return any(ends_sentence(line.text) or says_repealed(line.text) for line in article.lines)


def _articles(lines: Sequence[Line], run: Sequence[Mark]) -> Iterator[_Article]:
    _, above = _without_trailing_headings(lines[: run[0].at], or_title=True)
    above = above if len(above) > 1 else []  # A single line is the name of the law.
    for (at, heading), (end, following) in pairwise([*run, Mark(len(lines), run[-1].heading)]):
        lacks_title = end < len(lines) and not following.rest
        body, below = _without_trailing_headings(lines[at + 1 : end], or_title=lacks_title)
        yield _titled(heading, body, above)
        above = below


def _without_trailing_headings(lines: Sequence[Line], *, or_title: bool = False) -> tuple[list[Line], list[str]]:
    """The headings at the end of an article belong to what follows it, and so may an unmarked title."""
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    cut = len(lines)
    if or_title and len(filled) > 1 and could_be_title(lines[filled[-1]].text):
        before = lines[filled[-2]]
        cut = filled[-1] if before.level or before.text.rstrip().endswith((".", ")")) else cut
    for at in reversed(filled):
        text = lines[at].text
        if lines[at].level or division_name(text) is not None:
            cut = at
        elif ends_sentence(text) or says_repealed(text):
            break
    return list(lines[:cut]), [line.text.strip("* ") for line in lines[cut:] if line.text.strip()]


def _titled(heading: Heading, body: list[Line], above: Sequence[str]) -> _Article:
    """The title is on the heading's line, else on the line below, else on the line above."""
    body = list(dropwhile(lambda line: not line.text.strip(), body))
    rest = heading.rest
    if rest:
        is_short = len(rest.split()) <= _MOST_WORDS_IN_DOTTED_TITLE and rest.endswith(".") and rest[0].isalpha()
        if could_be_title(rest.strip("()[]")) or (is_short and body):
            return _Article(heading, rest.rstrip("."), body)
        return _Article(heading, "", body if says_repealed(text_of(body)) else [Line(rest), Line(""), *body])
    if body and could_be_title(body[0].text.strip("()")) and (text := text_of(body[1:])) and not text[0].islower():
        return _Article(heading, body[0].text.strip("*() "), body[1:])
    is_own = above and could_be_title(above[-1]) and not above[-1].isupper() and division_name(above[-1]) is None
    names_division = len(above) > 1 and division_name(above[-2]) == ""
    return _Article(heading, above[-1] if is_own and not names_division else "", body)


def _name_at_the_top(lines: Sequence[Line]) -> str:
    top = [fold(line.text).strip("*") for line in lines if line.text.strip()][:_LINES_AT_THE_TOP]
    top = list(dropwhile(lambda text: not (could_be_title(text) and names_a_law(text)), top))
    if not top:
        return next((line.text for line in lines if line.level == 1 and division_name(line.text) is None), "")
    name = top[0]
    for text in top[1:]:  # "ZAKON", then "O RADU".
        if not re.search(rf"\b{_JOINS_NAME}\n|\n{_JOINS_NAME}", in_one_script(f"{name}\n{text}")):
            break
        name += f" {text}"
    return name


def _preamble(lines: Sequence[Line]) -> tuple[Passage, ...]:
    body, _ = _without_trailing_headings(lines)
    body = [line for line in body if not (article_heading(line.text) or is_contents_entry(line.text))]
    return _without_bare_headings(body) if any(ends_sentence(line.text) for line in body) else ()


def _appendices(lines: Sequence[Line]) -> tuple[Passage, ...]:
    """Signatures, annexes and elucidations. In them, an article's number is only a heading."""
    kept: list[Line] = []
    for line in (line for line in lines if line.text.strip() and not _NEEDS_NO_EXPLAINING.fullmatch(line.text)):
        if opens_appendix(line.text):
            kept.append(Line(line.text, 1))
        elif (heading := article_heading(line.text)) and (not heading.rest or could_be_title(heading.rest)):
            kept.append(Line(line.text, _EXPLAINED_ARTICLE_LEVEL))
        elif part := _EXPLAINED_PART.fullmatch(line.text.strip()):
            kept.append(Line(line.text, _PART_LEVELS[part[1].lower()]))
        else:
            kept.append(Line(line.text, line.level and line.level + 1))
    return _without_bare_headings(spaced(kept))


def _without_bare_headings(lines: Sequence[Line]) -> tuple[Passage, ...]:
    headings = {line.text.strip() for line in lines if line.level}
    return tuple(each for each in passages_of(lines) if each.text not in headings and not each.text.isupper())
