import asyncio
from contextlib import suppress

from handlers.stopping import run_until


async def test_a_job_that_swallows_a_cancellation_is_still_stopped():
    stop, ended = asyncio.Event(), asyncio.Event()

    async def stubborn():
        stop.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        try:
            await asyncio.Future()
        finally:
            ended.set()

    await run_until(stop, stubborn())
    assert ended.is_set()
