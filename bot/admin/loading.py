"""Loading answers, examples and synonyms. A file is checked whole before anything is written."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bot.admin.batches import RECORDS_PER_COMMIT, Progress, Tally, check, clash, load
from bot.desk import Desk
from knowledge.answers.basis import Basis
from knowledge.answers.model import Answer, within_limit
from knowledge.answers.proposals import Proposal, propose
from knowledge.answers.rivals import rivals_by_wording
from knowledge.files.examples import read_examples
from knowledge.files.sheets import read_answers
from knowledge.files.synonyms import read_synonyms
from knowledge.files.text import source_of
from knowledge.library.model import Document
from knowledge.store.commit import Changes
from knowledge.teaching.examples import Example
from knowledge.teaching.synonyms import Dictionary, Skipped, sift
from nlu.errors import OperatorError


async def import_answers(desk: Desk, path: Path, progress: Progress) -> Tally:
    answers = [await _with_bases(desk, answer, path) for answer in read_answers(path)]
    await _check_originals(desk, answers, path)
    await check(desk, Answer, answers, _updated_answer)
    return await load(desk, Answer, answers, _updated_answer, progress)


async def teach_examples(desk: Desk, path: Path, progress: Progress) -> tuple[Tally, list[str]]:
    """Also returns the ids that they cite and the library lacks. Those count once they are ingested."""
    examples = read_examples(path)
    cited = {document for example in examples for document in example.documents}
    missing = sorted(cited.difference(await desk.store.listing(Document.kind)))
    return await load(desk, Example, examples, Example.updated, progress), missing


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
    rivals = rivals_by_wording(sorted(await desk.store.get_all(Answer), key=lambda answer: answer.source == source))
    proposals = [Proposal.that(answer.id, rival.claim, rival.id) for answer, rival in rivals if answer.source == source]
    changes = Changes(desk.store)
    for proposal in proposals[:RECORDS_PER_COMMIT]:
        propose(changes, proposal)
    await desk.store.commit(changes)
    return proposals[:RECORDS_PER_COMMIT]


async def _with_bases(desk: Desk, answer: Answer, path: Path) -> Answer:
    bases = []
    for basis in answer.bases:
        if not (document := await desk.store.get(Document, basis.document)) or document.is_repealed:
            raise OperatorError(
                f"{path}: '{answer.id}' is based on '{basis.document}', which is repealed or not in the library. "
                "Ingest it first, or correct the cell. In a statute, name the article, as in code.pdf#4."
            )
        bases.append(Basis.within(document, answer.phrasings[0].text, answer.text))
    return replace(answer, bases=tuple(bases))


async def _check_originals(desk: Desk, answers: Sequence[Answer], path: Path) -> None:
    known = {*(answer.id for answer in answers), *await desk.store.listing(Answer.kind)}
    if lost := next((each for each in answers if each.translation_of and each.translation_of not in known), None):
        raise OperatorError(f"{path}: '{lost.id}' translates '{lost.translation_of}', but no answer has that id.")


def _updated_answer(old: Answer, new: Answer) -> Answer:
    old = replace(old, translation_of=new.translation_of or old.translation_of)
    if old.text == new.text:
        return replace(
            old,
            phrasings=within_limit(tuple(dict.fromkeys(old.phrasings + new.phrasings))),
            topic=new.topic or old.topic,
            bases=(old.state == "live" and new.bases) or old.bases,
        )
    if old.source != new.source and set(old.phrasings).isdisjoint(new.phrasings):
        raise clash(new.id, new.source, old.source)
    # The old phrasings were approved for the old text.
    revised = old.revised(new.history[-1])
    return replace(revised, phrasings=new.phrasings, topic=new.topic, source=new.source, bases=new.bases, state="live")
