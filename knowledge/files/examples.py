"""Examples to teach, from JSON Lines."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from knowledge.files.questions import checked_question
from knowledge.files.text import read_json_lines
from knowledge.store.records import id_from
from knowledge.teaching.examples import Example
from nlu.errors import OperatorError
from nlu.words import fold


class _Line(msgspec.Struct):
    question: str = ""
    text: str = ""
    """An outside text, in place of a question."""
    documents: tuple[str | int, ...] = ()
    topic: str | None = None
    urgent: bool | None = None


def read_examples(path: Path) -> list[Example]:
    examples: dict[str, Example] = {}
    for number, line in read_json_lines(path, _Line):
        place = f"{path}, line {number}"
        if not (question := checked_question(line.question.strip() or line.text.strip(), place)):
            raise OperatorError(f"{place} has no question. Fill it in or remove the line.")
        topic = fold(line.topic or "") or None
        documents = tuple(dict.fromkeys(str(each).strip() for each in line.documents))
        if topic is None and line.urgent is None and not documents:
            raise OperatorError(
                f'{place} teaches nothing. Give it "documents", a "topic", or "urgent" as true or false.'
            )
        example = Example(
            id=id_from(question), question=question, topic=topic, is_urgent=line.urgent, documents=documents
        )
        earlier = examples.get(example.id, example)
        examples[example.id] = replace(
            earlier.updated(example), documents=tuple(dict.fromkeys(earlier.documents + documents))
        )
    if not examples:
        raise OperatorError(f"There are no examples in {path}. Check the path.")
    return list(examples.values())
