"""Questions to try, from JSON Lines."""

from pathlib import Path

import msgspec

from knowledge.files.text import read_json_lines
from nlu.errors import OperatorError

MAX_QUESTION_CHARACTERS = 20_000


class _Line(msgspec.Struct):
    question: str


def checked_question(text: str, place: str) -> str:
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise OperatorError(f"{place}: the question is over {MAX_QUESTION_CHARACTERS:,} characters long. Shorten it.")
    return text


def read_questions(path: Path) -> list[str]:
    return [checked_question(line.question, f"{path}, line {number}") for number, line in read_json_lines(path, _Line)]
