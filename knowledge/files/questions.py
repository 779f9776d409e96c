"""Questions to try, and questions with what the desk should do with them."""

from pathlib import Path

import msgspec

from knowledge.files.text import read_json_lines
from nlu.errors import OperatorError

MAX_QUESTION_CHARACTERS = 20_000


class _Line(msgspec.Struct):
    question: str


class Labelled(_Line):
    expected: list[str] | None = None
    """The ids of the answers or documents that are right. With none, it belongs with an expert."""
    urgent: bool | None = None
    topic: str | None = None


def checked_question(text: str, place: str) -> str:
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise OperatorError(f"{place}: the question is over {MAX_QUESTION_CHARACTERS:,} characters long. Shorten it.")
    return text


def read_questions(path: Path) -> list[str]:
    return [checked_question(line.question, f"{path}, line {number}") for number, line in read_json_lines(path, _Line)]


def read_labelled(path: Path) -> list[Labelled]:
    labelled = []
    for number, line in read_json_lines(path, Labelled):
        place = f"{path}, line {number}"
        checked_question(line.question, place)
        if line.expected is None and line.urgent is None and not line.topic:
            raise OperatorError(f'{place} has no label. Give it "expected", "urgent" or "topic".')
        labelled.append(line)
    if not labelled:
        raise OperatorError(f"There are no questions in {path}. Check the path.")
    return labelled
