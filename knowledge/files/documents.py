"""Documents from JSON Lines and text files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from knowledge.files.text import read_json_lines, read_text, source_of
from knowledge.library.model import Document
from knowledge.library.passages import cut_into_passages
from nlu.errors import OperatorError

_LONGEST_TITLE_LINE = 120


class _Written(msgspec.Struct):
    id: str | int
    text: str
    title: str | None = None
    url: str | None = None


def read_documents(paths: Sequence[Path]) -> list[Document]:
    documents = []
    places: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        source = source_of(path)
        for place, written in _read(path):
            document_id, title, url = (
                str(part).strip() for part in (written.id, written.title or "", written.url or "")
            )
            if not document_id or not written.text.strip():
                raise OperatorError(f"{place} has no {'text' if document_id else 'id'}. Fill it in or leave it out.")
            if (first := places.setdefault(document_id, place)) != place:
                raise OperatorError(f"{place} and {first} are both named '{document_id}'. Rename one of them.")
            passages = cut_into_passages(written.text)
            documents.append(Document(id=document_id, title=title, url=url, passages=passages, source=source))
    if not documents:
        raise OperatorError(f"There are no documents in {', '.join(map(str, paths))}. Check the path.")
    return documents


def _read(path: Path) -> Iterator[tuple[str, _Written]]:
    match path.suffix.lower():
        case ".jsonl" | ".ndjson":
            yield from ((f"{path}, line {number}", line) for number, line in read_json_lines(path, _Written))
        case ".txt" | ".md":
            yield str(path), _from_text(path)
        case _:
            raise OperatorError(f"{path} is not a .jsonl, .txt or .md file. Name files of those kinds.")


def _from_text(path: Path) -> _Written:
    """The first line is the title if it looks like one, and else the file's name is."""
    text = read_text(path).strip()
    first_line, _, rest = text.partition("\n")
    stands_apart = first_line.startswith("#") or not rest.partition("\n")[0].strip()
    if rest and stands_apart and len(first_line) <= _LONGEST_TITLE_LINE and not first_line.rstrip().endswith("."):
        return _Written(path.name, rest, first_line.lstrip("# "))
    return _Written(path.name, text, path.stem)
