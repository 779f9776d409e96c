"""Loading documents into the library, in place of what the same files and addresses gave before."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bot.admin.batches import Progress, Tally, check, clash, in_batches, load
from bot.desk import Desk
from knowledge.answers.model import Answer
from knowledge.answers.proposals import Proposal, propose
from knowledge.files.documents import read_documents
from knowledge.files.text import source_of
from knowledge.library.model import Document
from knowledge.store.commit import Changes
from nlu.errors import OperatorError


class Ingested(NamedTuple):
    tally: Tally
    skipped: list[str]
    held: list[str]
    """The ids of the answers that relied on what changed."""


async def ingest_documents(
    desk: Desk, places: Sequence[str | Path], progress: Progress, *, translation_of: str | None = None
) -> Ingested:
    documents, skipped = read_documents(list(map(str, places)))
    stored = await desk.store.get_all(Document)
    if translation_of:
        documents = _as_translations(documents, translation_of, stored)
    await check(desk, Document, documents, _updated)
    gone = _gone(stored, documents, places)
    # Answers go first: should the rest be cut short, none is left relying on a text that has changed.
    held = await _hold_answers(desk, dict.fromkeys(gone) | {each.id: each for each in documents})
    tally = await load(desk, Document, documents, _updated, progress)
    for batch in in_batches(gone):
        changes = Changes(desk.store)
        for document_id in batch:
            changes.delete(Document, document_id)
        await desk.store.commit(changes)
    tally["removed"] = len(gone)
    return Ingested(+tally, skipped, held)


def _as_translations(documents: Sequence[Document], original: str, stored: Sequence[Document]) -> list[Document]:
    """A statute's articles are paired by their numbers."""
    if len({each.source for each in documents}) > 1 or len({each.id.partition("#")[0] for each in documents}) > 1:
        raise OperatorError("--translation-of links one document or statute to another. Name just one file.")
    if not any(original in (each.id, each.id.partition("#")[0]) for each in stored):
        raise OperatorError(
            f"No document has the id '{original}'. Ingest the original first; its id is its file's name."
        )
    return [replace(each, translation_of=original + "".join(each.id.partition("#")[1:])) for each in documents]


def _gone(stored: Sequence[Document], read: Sequence[Document], places: Sequence[str | Path]) -> list[str]:
    """What has left a file that was read again, and the files that have left a folder."""
    ids = {each.id for each in read}
    # A JSON Lines file with none of its earlier documents is a new batch under an old name.
    continued = {each.source for each in stored if each.id in ids} & {each.source for each in read}
    continued |= {each.source for each in read if not each.source.lower().endswith((".jsonl", ".ndjson"))}
    folders = [source_of(Path(place)) for place in places if Path(place).is_dir()]

    def has_left_folder(source: Path) -> bool:
        return any(map(source.is_relative_to, folders)) and not source.exists()

    return [
        each.id
        for each in stored
        if each.id not in ids and (each.source in continued or has_left_folder(Path(each.source)))
    ]


async def _hold_answers(desk: Desk, documents: dict[str, Document | None]) -> list[str]:
    def outdated(answer: Answer) -> list[str]:
        bases = [basis for basis in answer.bases if basis.document in documents and answer.state == "live"]
        return [basis.document for basis in bases if not basis.stands_in(documents[basis.document])]

    async def hold(changes: Changes) -> None:
        for answer in filter(None, await changes.read_many(Answer, ids)):
            changes.write(replace(answer, state="held"))
            for document_id in outdated(answer):
                propose(changes, Proposal.that(answer.id, "outlasts the change to", document_id))

    ids = [answer.id for answer in await desk.store.get_all(Answer) if outdated(answer)]
    await desk.store.transact(hold)
    return ids


def _updated(old: Document, new: Document) -> Document:
    is_same_title = (new.title or new.statute) and (new.title, new.statute) == (old.title, old.statute)
    is_same_work = (
        is_same_title or (new.statute and new.statute == old.statute) or set(old.passages) & set(new.passages)
    )
    if old.source != new.source and not is_same_work:
        raise clash(new.id, new.source, old.source)
    linked = replace(new, translation_of=new.translation_of or old.translation_of)
    return linked.with_analyses(old.analyses, old.analyser)
