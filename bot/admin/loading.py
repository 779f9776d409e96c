"""Loading answers, documents, examples and synonyms from files.

A file is checked whole before anything is written, and loading it again changes only what differs.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from msgspec.structs import replace

from bot.desk import Desk
from knowledge.answers.model import Answer, within_limit
from knowledge.answers.proposals import Proposal, propose
from knowledge.answers.rivals import rivals_by_wording
from knowledge.files.documents import read_documents
from knowledge.files.examples import read_examples
from knowledge.files.sheets import read_answers
from knowledge.files.synonyms import read_synonyms
from knowledge.files.text import source_of
from knowledge.library.model import Document
from knowledge.search.entries import Searchable
from knowledge.store.commit import Changes
from knowledge.teaching.examples import Example
from knowledge.teaching.synonyms import Dictionary, Skipped, sift
from nlu.errors import OperatorError

# Small enough that a commit never keeps Redis from a running bot for long.
_RECORDS_PER_COMMIT = 200

S = TypeVar("S", bound=Searchable)
Tally = Counter[Literal["new", "changed", "unchanged"]]
Progress = Callable[[int, int], None]
"""Told how many are done, and of how many."""


async def import_answers(desk: Desk, path: Path, progress: Progress) -> Tally:
    return await _load(desk, Answer, read_answers(path), _updated_answer, progress)


async def ingest_documents(desk: Desk, paths: Sequence[Path], progress: Progress) -> Tally:
    return await _load(desk, Document, read_documents(paths), _updated_document, progress)


async def teach_examples(desk: Desk, path: Path, progress: Progress) -> Tally:
    return await _load(desk, Example, read_examples(path), Example.updated, progress)


async def import_synonyms(desk: Desk, path: Path) -> tuple[Dictionary, list[Skipped]]:
    """It replaces the dictionary from any earlier file of that name."""
    groups, skipped = sift(read_synonyms(path))
    changes = Changes(desk.store)
    changes.write(dictionary := Dictionary(id=path.name, groups=groups))
    await desk.store.commit(changes)
    return dictionary, skipped


async def propose_rivals(desk: Desk, path: Path) -> list[Proposal]:
    """Put up for review each answer from a file that duplicates or contradicts another."""
    source = source_of(path)
    stored = filter(None, await desk.store.get_many(Answer, await desk.store.listing(Answer.kind)))
    rivals = rivals_by_wording(sorted(stored, key=lambda answer: answer.source == source))
    proposals = [Proposal.that(answer.id, rival.claim, rival.id) for answer, rival in rivals if answer.source == source]
    changes = Changes(desk.store)
    for proposal in proposals[:_RECORDS_PER_COMMIT]:
        propose(changes, proposal)
    await desk.store.commit(changes)
    return proposals[:_RECORDS_PER_COMMIT]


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


def _updated_answer(old: Answer, new: Answer) -> Answer:
    if old.text == new.text:
        return replace(
            old,
            phrasings=within_limit(tuple(dict.fromkeys(old.phrasings + new.phrasings))),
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
