"""Test collections and runs in the formats of TREC and FIRE. They look like XML, but seldom parse as it."""

import html
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from knowledge.files.text import read_text
from nlu.errors import OperatorError

log = logging.getLogger(__name__)

_TAG = r"</?[a-z][^<>]*>"
_LABEL = re.compile(r"^(number|topic|description|narrative)\s*:\s*", re.I)
_BODY = re.compile(r"<(text|title|headline)(?:\s[^<>]*)?>(.*?)(?:</\1\s*>|\Z)", re.I | re.S)
_JUDGEMENT = re.compile(r"\s*(\S+)\s+Q?[\d.]+\s+(\S+)\s+(-?\d+)\s*", re.I)

Run = Mapping[str, Sequence[tuple[str, float]]]
"""For each topic, documents with their scores, best first."""


class Topic(NamedTuple):
    title: str
    description: str = ""
    narrative: str = ""


class Collection(NamedTuple):
    documents: dict[str, str]
    topics: dict[str, Topic]
    relevant: dict[str, set[str]]
    """The ids of documents, by topic."""


def read_collection(folder: Path) -> Collection | None:
    """From files of any name, told apart by what they hold. None if they hold neither documents nor topics."""
    found = Collection({}, {}, {})
    skipped = []
    for path in _files(folder):
        try:
            text = read_text(path)
        except OperatorError as error:  # Collections come with archives and PDFs beside them.
            skipped.append(str(error))
            continue
        if not _add(found, path, text):
            skipped.append(f"{path} holds no documents, topics or qrels.")
    if not (found.documents or found.topics):
        return None
    for reason in skipped:
        log.warning("Skipped: %s", reason)
    for part, name in zip(found, ("<DOC> documents", "<top> topics", "qrels with a relevant document"), strict=True):
        if not part:
            raise OperatorError(f"{folder} has no {name}. Put them there, unpacked, in a file of any name.")
    return found


def write_run(path: Path, run: Run, name: str) -> None:
    lines = (
        f"{topic} Q0 {'_'.join(document.split())} {rank} {score:.9g} {name}\n"
        for topic, ranking in run.items()
        for rank, (document, score) in enumerate(ranking, 1)
    )
    try:
        path.write_text("".join(lines), encoding="utf-8")
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}. Name another file with --run.") from error


def _files(folder: Path) -> list[Path]:
    """Without hidden files, and without the runs that earlier experiments left there."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".run")
    return sorted(path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _add(found: Collection, path: Path, text: str) -> bool:
    if documents := list(_records(path, text, "doc", "docno")):
        for name, record in documents:
            if name in found.documents:
                raise OperatorError(f"{path} repeats document {name}. Keep one of the two.")
            found.documents[name] = _plain(" ".join(body for _, body in _BODY.findall(record)))
    elif topics := list(_records(path, text, "top", "num")):
        for name, record in topics:
            if (number := _number(name)) in found.topics:
                raise OperatorError(f"{path} repeats topic {name}. Keep the topics of one language in the folder.")
            found.topics[number] = Topic(*(_field(record, tag) for tag in ("title", "desc", "narr")))
    elif any(map(_JUDGEMENT.fullmatch, text.split("\n"))):
        for number, name in _relevant(path, text):
            found.relevant.setdefault(number, set()).add(name)
    else:
        return False
    return True


def _records(path: Path, text: str, tag: str, name_tag: str) -> Iterator[tuple[str, str]]:
    """Each runs to the next one's start, so that a missing end tag loses nothing."""
    for place, record in enumerate(re.split(rf"<{tag}(?:\s[^<>]*)?>", text, flags=re.I)[1:], 1):
        if not (name := _field(record, name_tag)):
            raise OperatorError(f"{path}: <{tag}> number {place} has no <{name_tag}>. Give it one, or take it out.")
        yield name, record


def _field(record: str, tag: str) -> str:
    """Up to the next tag, which is its own end in FIRE and the next field in TREC."""
    found = re.search(rf"<{tag}(?:\s[^<>]*)?>(.*?)(?={_TAG}|\Z)", record, re.I | re.S)
    return _LABEL.sub("", _plain(found[1])) if found else ""


def _relevant(path: Path, text: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if judgement := _JUDGEMENT.fullmatch(line):
            if int(judgement[3]) > 0:
                yield _number(judgement[1]), judgement[2]
        elif line.strip() and not line.startswith("#"):
            raise OperatorError(
                f"{path}, line {number} is not a judgement. Write topic, 0, document and relevance, as in: 26 0 d7 1"
            )


def _number(topic: str) -> str:
    """TREC's topic 051 is 51 in its qrels."""
    return str(int(topic)) if topic.isdecimal() else topic


def _plain(text: str) -> str:
    return " ".join(html.unescape(re.sub(_TAG, " ", text, flags=re.I)).split())
