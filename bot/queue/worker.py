"""Working through a queue: several lanes at once, each under a lease that is kept fresh."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis import RedisError

from bot.queue.lanes import LEASE_SECONDS, Claim, claim_next
from knowledge.store import keys
from knowledge.store.commit import Store

_LANES_AT_ONCE = 16
_DRAIN_SECONDS = 5

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, store: Store, queue: str, handle: Callable[[Claim], Awaitable[None]]) -> None:
        self._store = store
        self._queue = queue
        self._handle = handle
        self._working: set[asyncio.Task[None]] = set()

    async def serve(self) -> None:
        """Work until cancelled, and then give what is in hand a moment to finish."""
        try:
            while True:
                try:
                    await self._dispatch()
                except RedisError:  # Whoever receives events tells the operator.
                    await asyncio.sleep(1)
        finally:
            if self._working:
                await asyncio.wait(self._working, timeout=_DRAIN_SECONDS)

    async def drain(self) -> None:
        """Work through all that is due, one item at a time."""
        while isinstance(claim := await claim_next(self._store, self._queue), Claim):
            await self._work(claim)

    async def _dispatch(self) -> None:
        async with self._store.redis.pubsub() as wake_ups:
            await wake_ups.subscribe(keys.due_lanes(self._queue))
            while True:
                if len(self._working) >= _LANES_AT_ONCE:
                    await asyncio.wait(self._working, return_when=asyncio.FIRST_COMPLETED)
                while await wake_ups.get_message(timeout=0):
                    pass  # The look below serves them all.
                if isinstance(found := await claim_next(self._store, self._queue), Claim):
                    task = asyncio.create_task(self._work(found))
                    self._working.add(task)
                    task.add_done_callback(self._working.discard)
                else:
                    await wake_ups.get_message(timeout=found)

    async def _work(self, claim: Claim) -> None:
        renewing = asyncio.create_task(_keep_lease(claim))
        try:
            await self._handle(claim)
        except RedisError as error:
            log.warning("Redis failed during an item of %s, which will be tried again: %s", self._queue, error)
        except Exception:
            log.exception("An item of %s failed, and will be tried again.", self._queue)
        finally:
            renewing.cancel()


async def _keep_lease(claim: Claim) -> None:
    while True:
        await asyncio.sleep(LEASE_SECONDS / 4)
        with suppress(RedisError):
            await claim.renew()
