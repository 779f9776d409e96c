"""One process's view of what the desk knows, with model work kept off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import TypeVar

from knowledge.answers.model import Answer
from knowledge.answers.personal import Hold, reason_to_hold
from knowledge.decision.cascade import Decision, Indexes, decide
from knowledge.library.model import Document
from knowledge.search.entries import Offer, Searchable
from knowledge.search.follower import Follower
from knowledge.search.index import Index
from knowledge.store.commit import Store
from nlu.analysis import Analyser

_RECORDS_PER_READ = 1000

S = TypeVar("S", bound=Searchable)
T = TypeVar("T")

log = logging.getLogger(__name__)


class Knowledge:
    def __init__(self, store: Store, analyser: Analyser) -> None:
        self._store = store
        self._analyser = analyser
        self._indexes = Indexes.empty()
        self._follower = Follower(store, [Answer.kind, Document.kind])
        self._catching_up = asyncio.Lock()
        # One thread owns the analyser and the indexes, so they need no locks.
        self._thread = ThreadPoolExecutor(1, "knowledge")

    async def load(self) -> None:
        await self._run(self._analyser.load)
        await self._catch_up()

    async def decide(self, questions: Sequence[str]) -> list[Decision]:
        """Decide on each question with all that any process has stored so far."""
        await self._catch_up()
        return await self._run(lambda: [decide(each, self._indexes) for each in self._analyser.analyse(questions)])

    async def analysed(self, records: Sequence[S]) -> list[S]:
        """The records with current analyses, ready to be written. Those that have them are left as they are."""
        return await self._run(lambda: self._analysed(records))

    async def reason_to_hold(self, question: str, reply: str) -> Hold | None:
        return await self._run(partial(reason_to_hold, self._analyser, question, reply))

    async def still_offers(self, offer: Offer) -> bool:
        """Whether an earlier offer has been neither changed nor withdrawn."""
        kind: type[Searchable] = Answer if offer.tier == "answer" else Document
        record = await self._store.get(kind, offer.id)
        return record is not None and any(current.text == offer.text for current in record.offers())

    async def _catch_up(self) -> None:
        async with self._catching_up:
            changed, position = await self._follower.changed()
            await self._refresh(self._indexes.answers, Answer, changed[Answer.kind])
            await self._refresh(self._indexes.library, Document, changed[Document.kind])
            self._follower.position = position

    async def _refresh(self, index: Index, kind: type[Searchable], ids: Sequence[str]) -> None:
        for start in range(0, len(ids), _RECORDS_PER_READ):
            stored = await self._store.get_many(kind, ids[start : start + _RECORDS_PER_READ])
            await self._run(partial(self._put, index, [record for record in stored if record]))

    def _put(self, index: Index, records: Sequence[Searchable]) -> None:
        if stale := sum(record.analyser != self._analyser.name for record in records):
            log.info("Analysing %d records again, as they were stored with other languages or rules.", stale)
        for record in self._analysed(records):
            index.put(record.id, record.entries())

    def _analysed(self, records: Sequence[S]) -> list[S]:
        name = self._analyser.name
        stale = {record.id: record.texts_to_analyse() for record in records if not record.is_analysed_by(name)}
        if not stale:
            return list(records)
        analyses = iter(self._analyser.analyse([text for texts in stale.values() for text in texts]))
        return [
            record.with_analyses(list(islice(analyses, len(stale[record.id]))), name) if record.id in stale else record
            for record in records
        ]

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
