"""`search`: the library's passages, best first."""

import json

from rich.console import Console

from bot.desk import build_desk
from bot.notices.model import opening
from bot.settings import load_settings
from handlers.cli.tables import table
from knowledge.files.questions import checked_question

_WIDTH = 300


async def search(words: str, limit: int, *, as_json: bool) -> None:
    async with build_desk(load_settings()) as desk:
        hits = await desk.knowledge.search(checked_question(words, "The command line"), limit)
    if as_json:
        for hit in hits:
            print(
                json.dumps(
                    {"id": hit.offer.id, "score": round(hit.score, 4), "label": hit.offer.label, "text": hit.offer.text}
                )
            )
    elif hits:
        rows = [
            (f"{hit.score:.2f}", f"{opening(hit.offer.label, 80)}\n{hit.offer.id}", opening(hit.offer.text, _WIDTH))
            for hit in hits
        ]
        Console(highlight=False).print(table("Passages, best first", ("score", "source", "text"), rows))
    else:
        print("The library is empty. Load it with `askdesk ingest`.")
