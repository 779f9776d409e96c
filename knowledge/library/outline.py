"""A text as lines and headings, which is what every kind of file is read into."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from knowledge.library.model import HEADING_SEPARATOR, Passage
from knowledge.library.passages import cut_into_passages

_LONGEST_TITLE = 200
_SENTENCE_END = re.compile(r"[.,;:!।][\"'”“’»)*]*$|\([^()]*\d\. [^()]*\)$")  # Or a closing reference in brackets.


class Line(NamedTuple):
    text: str
    level: int = 0
    """1 for an outermost heading, and 0 for what is no heading."""


class Outline(NamedTuple):
    lines: list[Line]
    title: str = ""
    date: str = ""
    """Like the title, only what the file's metadata says."""


def spaced(paragraphs: Iterable[Line]) -> list[Line]:
    """With an empty line after each, as in a text file."""
    return [line for paragraph in paragraphs if paragraph.text.strip() for line in (paragraph, Line(""))]


def text_of(lines: Iterable[Line]) -> str:
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(line.text for line in lines)).strip()


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()))


def could_be_title(text: str) -> bool:
    text = text.strip("*_ \t")
    starts_well = text[:1].isalpha() and not text[0].islower()
    return starts_well and len(text) <= _LONGEST_TITLE and not ends_sentence(text) and " | " not in text


def passages_of(lines: Sequence[Line]) -> tuple[Passage, ...]:
    """Cut each section by itself, so that no passage runs across a heading."""
    passages: list[Passage] = []
    above: list[Line] = []
    section: list[Line] = []
    for line in [*lines, Line("", level=1)]:
        if not line.level:
            section.append(line)
            continue
        if text := text_of(section):
            passages += cut_into_passages(text, _path(above))
        elif above and above[-1].level >= line.level:  # A heading over nothing may be a notice: "CLOSED TODAY".
            passages += cut_into_passages(above[-1].text, _path(above[:-1]))
        above, section = [*(each for each in above if each.level < line.level), line], []
    return tuple(passages)


def _path(headings: Sequence[Line]) -> str:
    return HEADING_SEPARATOR.join(heading.text.strip() for heading in headings)
