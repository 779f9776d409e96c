"""Documents from JSON Lines, one for each line."""

from collections.abc import Iterator

import msgspec

from knowledge.files.documents.dates import as_date
from knowledge.files.documents.file import File
from knowledge.files.documents.markdown import markdown_lines
from knowledge.files.text import as_json_lines
from knowledge.library.model import Document
from knowledge.library.outline import passages_of
from knowledge.library.statutes import as_article
from nlu.errors import OperatorError


class _Written(msgspec.Struct):
    id: str | int
    text: str
    title: str | None = None
    url: str | None = None
    date: str | int | None = None
    statute: str | None = None


def read_lines(file: File) -> Iterator[tuple[str, Document]]:
    for number, line in as_json_lines(file.text(), file.place, _Written):
        place = f"{file.place}, line {number}"
        document_id, passages = str(line.id).strip(), passages_of(markdown_lines(line.text))
        if not document_id or not passages:
            raise OperatorError(f"{place} has no {'text' if document_id else 'id'}. Fill it in or leave it out.")
        title, url, written_date, statute = (
            str(part or "").strip() for part in (line.title, line.url, line.date, line.statute)
        )
        if not (date := as_date(written_date)) and written_date:
            raise OperatorError(f"{place} has the unclear date '{written_date}'. Write it as YYYY-MM-DD.")
        document = Document(
            id=document_id, title=title, passages=passages, source=file.source, url=url or file.url, date=date
        )
        yield place, as_article(document, statute)
