"""Taking out of use what depends on documents that are about to change."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.desk import Desk
from knowledge.answers.model import Answer
from knowledge.answers.proposals import Proposal, propose
from knowledge.library.model import Document
from knowledge.store.commit import Changes

Coming = Mapping[str, Document | None]
"""By id, what each document is about to be, or None if it is about to go."""


async def withhold(desk: Desk, stored: Sequence[Document], coming: Coming) -> tuple[list[str], list[str]]:
    """Returns the ids of the answers that were held, and of the translations that were withdrawn."""
    translations = _outdated_translations(stored, coming)
    coming = {**coming, **{each.id: each for each in translations}}
    ids = [answer.id for answer in await desk.store.get_all(Answer) if _changed_bases(answer, coming)]

    async def rule(changes: Changes) -> None:
        for translation in translations:
            changes.write(translation)
        for answer in filter(None, await changes.read_many(Answer, ids)):
            changes.write(replace(answer, state="held"))
            for document_id in _changed_bases(answer, coming):
                propose(changes, Proposal.that(answer.id, "outlasts the change to", document_id))

    await desk.store.transact(rule)
    return ids, [each.id for each in translations]


def _changed_bases(answer: Answer, coming: Coming) -> list[str]:
    bases = [basis for basis in answer.bases if basis.document in coming and answer.state == "live"]
    return [basis.document for basis in bases if not basis.stands_in(coming[basis.document])]


def _outdated_translations(stored: Sequence[Document], coming: Coming) -> list[Document]:
    """A translation that is brought up to date in the same run is back once it is loaded."""
    changed = {each.id for each in stored if each.id in coming and not _reads_the_same(each, coming[each.id])}
    return [replace(each, is_outdated=True) for each in stored if each.translation_of in changed]


def _reads_the_same(old: Document, new: Document | None) -> bool:
    return new is not None and (old.passages, old.is_repealed) == (new.passages, new.is_repealed)
