"""Paragraphs and headings in a text that marks neither."""

import re
from collections.abc import Sequence
from itertools import pairwise

from knowledge.files.documents.file import File
from knowledge.files.documents.markdown import markdown_lines
from knowledge.library.articles import article_heading, says_repealed
from knowledge.library.landmarks import division_name, opens_appendix, opens_closing
from knowledge.library.numbering import is_contents_entry, leads_to_citation
from knowledge.library.outline import Line, Outline, could_be_title, ends_sentence

_WRAPPED_WIDTHS = range(55, 101)
_FULL_LINE = 0.8  # Of the usual width, since letters differ in width and lists are indented.
_LONGEST_HEADING = 80
_LONGEST_FIRST_LINE = 120
_ITEM = re.compile(r"\s*(?:[-–•▪●*|\uf0b7]|\(?(?:\d{1,3}[a-z]?|[^\W\d]|[ivxIVX]+)[.)]|\d+(?:\.\d+)+)\s")
_CITED_PARAGRAPH = re.compile(r"\(\d+\) [a-z]")
_NUMBERED = re.compile(r"(\d+(?:\.\d+)+\.?|\d+\.|[IVX]+\.)\s+(.*)")


def read_plain(file: File) -> Outline:
    lines = markdown_lines(file.text())
    if usual_width(lines) in _WRAPPED_WIDTHS:
        lines = reflowed(lines)
    return Outline(lines if any(line.level for line in lines[1:]) else with_headings(lines))


def usual_width(lines: Sequence[Line]) -> int:
    widths = sorted(len(line.text) for line in lines if line.text)
    return widths[len(widths) * 9 // 10] if widths else 0


def reflowed(lines: Sequence[Line]) -> list[Line]:
    """Join the lines that were broken only because the page was full."""
    full = _FULL_LINE * max(usual_width(lines), _WRAPPED_WIDTHS.start)
    joined = list(lines[:1])
    for above, line in pairwise(lines):
        if above.text and line.text and not (above.level or line.level) and _goes_on(above.text, line.text, full):
            space = "" if re.search(r"\w-$", above.text) else " "
            joined[-1] = Line(joined[-1].text + space + line.text.lstrip())
        else:
            joined.append(line)
    return joined


def _goes_on(above: str, line: str, full: float) -> bool:
    line = line.strip()
    if _ITEM.match(line):
        return bool(_CITED_PARAGRAPH.match(line)) and not ends_sentence(above)
    if line[0].islower() or (leads_to_citation(above) and (article_heading(line) or len(above) > full / 2)):
        return True
    if any(_stands_alone(each) for each in (above, line)) or (ends_sentence(above) and not above.endswith(",")):
        return False
    return len(above) + len(line.split()[0]) >= full and above.isupper() == (line.isupper() and could_be_title(line))


def _stands_alone(text: str) -> bool:
    is_landmark = division_name(text) is not None or opens_appendix(text)
    return is_landmark or bool(article_heading(text)) or is_contents_entry(text)


def with_headings(lines: Sequence[Line]) -> list[Line]:
    marked = list(lines)
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    for before, at, after in zip([None, *filled], filled, filled[1:], strict=False):
        text, below = lines[at].text.strip(), lines[after].text.strip()
        if lines[at].level or says_repealed(text) or opens_closing(text):
            continue
        if before is None:
            is_title = (
                after > at + 1 and len(text) <= _LONGEST_FIRST_LINE and could_be_title(text.lstrip("0123456789 "))
            )
            marked[at] = Line(text, 1 if is_title else _level(text, below))
        elif (marked[before].level or at > before + 1) and (text.isupper() or _is_complete(marked[before])):
            marked[at] = Line(lines[at].text, _level(text, below))
    return marked


def _is_complete(line: Line) -> bool:
    """After a colon or a line without a stop, a short line is more likely an item of a list."""
    return bool(line.level) or ": " in line.text or (ends_sentence(line.text) and line.text[-1] not in ":,;")


def _level(text: str, below: str) -> int:
    numbered = _NUMBERED.fullmatch(text)
    if len(text) > _LONGEST_HEADING or not could_be_title(numbered[2] if numbered else text) or ": " in text:
        return 0
    if text.isupper() or division_name(text) is not None:
        return 2
    if numbered and "." in numbered[1].rstrip("."):
        return 3 + numbered[1].rstrip(".").count(".")
    is_over_prose = (ends_sentence(below) or len(below) > _LONGEST_HEADING) and not below[0].islower()
    if numbered:
        return 3 if below.startswith(numbered[1]) or (is_over_prose and not _NUMBERED.match(below)) else 0
    return 9 if is_over_prose and not (article_heading(text) or article_heading(below)) else 0
