import asyncio


async def until(condition, describe=lambda: "", seconds=45):
    """Wait for something that another process does, and return it."""
    try:
        async with asyncio.timeout(seconds):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise AssertionError(f"Waited in vain. {describe()}") from None
    return found
