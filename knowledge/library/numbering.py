"""Which of the lines that look like article headings number a statute."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from knowledge.library.articles import Heading, article_heading
from knowledge.library.outline import Line
from nlu.serbian import in_one_script

_LEADS_TO_CITATION = re.compile(
    r"(?:\b(?:in|of|to|under|by|with|see|and|or|nach|gemäß|des|und|iz|u|dalam|pada|dengan|dan|atau)|[a-z\d],)$"
)
_CONTENTS_ENTRY = re.compile(r"(?:\.{3}|…|(?:\. ){3}|\w\t)[. ]*\d+$|^\W*\[.*\]\(#.*\)$")


class Mark(NamedTuple):
    at: int
    heading: Heading


def leads_to_citation(line: str) -> bool:
    """Whether a line breaks off so that an "Article 5" below it can only go on with the sentence."""
    return not line.isupper() and bool(_LEADS_TO_CITATION.search(in_one_script(line.rstrip()[-20:])))


def is_contents_entry(line: str) -> bool:
    return bool(_CONTENTS_ENTRY.search(line.rstrip())) and not re.fullmatch(r"\S+\t\d+", line.strip())


def find_marks(lines: Sequence[Line]) -> list[Mark]:
    return [
        Mark(at, heading)
        for at, line in enumerate(lines)
        if (heading := article_heading(line.text)) and not is_contents_entry(line.text)
        if line.level or not at or not leads_to_citation(lines[at - 1].text)
    ]


def runs_of(marks: Sequence[Mark]) -> Iterator[tuple[list[Mark], int | None]]:
    """Each run of rising numbers, and the line at which the next begins. Quoted and cited articles are in none."""
    run: list[Mark] = []
    for index, mark in enumerate(marks):
        later = marks[index + 1 :]
        if not run or _follows(mark, run):
            if not _jumps_ahead(mark, run, later):
                run.append(mark)
        elif mark.heading.order <= run[0].heading.order and not (later and _follows(later[0], run)):
            yield run, mark.at
            run = [mark]
    if run:
        yield run, None


def _follows(mark: Mark, run: Sequence[Mark]) -> bool:
    if mark.heading.order == run[-1].heading.order:
        return all(each.heading.number != mark.heading.number for each in run)
    return mark.heading.order > run[-1].heading.order


def _jumps_ahead(mark: Mark, run: Sequence[Mark], later: Sequence[Mark]) -> bool:
    """Whether a number that it would pass over is still to come."""
    if not run:
        return bool(later) and later[0].heading.order < mark.heading.order
    rising = takewhile(lambda each: each.heading.order > run[-1].heading.order, later)
    return any(each.heading.order < mark.heading.order for each in rising)
