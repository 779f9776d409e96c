"""Loading answers and documents from files.

A file is checked whole before anything is written, and loading it again changes only what differs.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from msgspec.structs import replace

from bot.desk import Desk
from knowledge.answers.model import MAX_PHRASINGS, Answer, Phrasing, Revision
from knowledge.files.documents import read_documents
from knowledge.files.sheets import SheetAnswer, read_answers
from knowledge.library.model import Document
from knowledge.search.entries import Searchable
from knowledge.store.commit import Changes
from nlu.errors import OperatorError

# Small enough that a commit never keeps Redis from a running bot for long.
_RECORDS_PER_COMMIT = 200

S = TypeVar("S", bound=Searchable)
Tally = Counter[Literal["new", "changed", "unchanged"]]
Progress = Callable[[int, int], None]
"""Told how many are done, and of how many."""


async def import_answers(desk: Desk, path: Path, progress: Progress) -> Tally:
    now = datetime.now(UTC)
    answers = [_from_sheet(row, path, now) for row in read_answers(path)]
    return await _load(desk, Answer, answers, _updated_answer, progress)


async def ingest_documents(desk: Desk, paths: Sequence[Path], progress: Progress) -> Tally:
    return await _load(desk, Document, read_documents(paths), _updated_document, progress)


async def _load(
    desk: Desk, kind: type[S], records: Sequence[S], updated: Callable[[S, S], S], progress: Progress
) -> Tally:
    async def merge(batch: Sequence[S], changes: Changes) -> tuple[list[S | None], list[S]]:
        stored = await changes.read_many(kind, [record.id for record in batch])
        return stored, [updated(old, new) if old else new for old, new in zip(stored, batch, strict=True)]

    async def write(batch: Sequence[S], changes: Changes) -> Tally:
        stored, merged = await merge(batch, changes)
        tally = Tally()
        for old, new in zip(stored, await desk.knowledge.analysed(merged), strict=True):
            tally["unchanged" if new == old else "changed" if old else "new"] += 1
            if new != old:
                changes.write(new)
        return tally

    batches = [records[start : start + _RECORDS_PER_COMMIT] for start in range(0, len(records), _RECORDS_PER_COMMIT)]
    for batch in batches:  # A dry run, so that a clash in the last batch stops the first.
        await merge(batch, Changes(desk.store))
    total = Tally()
    for batch in batches:
        progress(total.total(), len(records))
        total += await desk.store.transact(partial(write, batch))
    return total


def _from_sheet(row: SheetAnswer, path: Path, now: datetime) -> Answer:
    return Answer(
        id=row.id,
        history=(Revision(row.text, path.name, now),),
        phrasings=tuple(map(Phrasing, dict.fromkeys(row.questions))),
        topic=row.topic or None,
        source=str(path.resolve()),
    )


def _updated_answer(old: Answer, new: Answer) -> Answer:
    if old.text == new.text:
        return replace(
            old,
            phrasings=tuple(dict.fromkeys(old.phrasings + new.phrasings))[-MAX_PHRASINGS:],
            topic=new.topic or old.topic,
        )
    if old.source != new.source and set(old.phrasings).isdisjoint(new.phrasings):
        raise _clash(new.id, new.source, old.source)
    # The old phrasings were approved for the old text.
    return replace(old.revised(new.history[-1]), phrasings=new.phrasings, topic=new.topic, source=new.source)


def _updated_document(old: Document, new: Document) -> Document:
    is_same_work = (new.title and new.title == old.title) or set(old.passages) & set(new.passages)
    if old.source != new.source and not is_same_work:
        raise _clash(new.id, new.source, old.source)
    return new.with_analyses(old.analyses, old.analyser)


def _clash(record_id: str, source: str, earlier_source: str) -> OperatorError:
    return OperatorError(
        f"{source} would overwrite '{record_id}', which is something else from {earlier_source or 'an expert'}. "
        "Give the new one another id or file name, or make the change in the earlier file."
    )
