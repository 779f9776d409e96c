"""`import` and `ingest`."""

from collections.abc import Sequence
from pathlib import Path

from bot.admin.loading import Tally, import_answers, ingest_documents
from bot.desk import build_desk
from bot.settings import load_settings
from handlers.cli.progress import progress_bar


async def import_file(path: Path) -> None:
    async with build_desk(load_settings()) as desk:
        with progress_bar("Importing") as progress:
            tally = await import_answers(desk, path, progress)
    _report("Answers", tally)


async def ingest_files(paths: Sequence[Path]) -> None:
    async with build_desk(load_settings()) as desk:
        with progress_bar("Ingesting") as progress:
            tally = await ingest_documents(desk, paths, progress)
    _report("Documents", tally)


def _report(what: str, tally: Tally) -> None:
    print(f"{what}: {tally['new']:,} new, {tally['changed']:,} changed, {tally['unchanged']:,} unchanged.")
