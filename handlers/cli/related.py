"""`related`: the terms that go with a word, and where they meet."""

import json

from rich.console import Console

from bot.admin.related import related_terms
from bot.desk import build_desk
from bot.settings import load_settings
from handlers.cli.tables import table

_MOST_ARTICLES = 8


async def list_related(word: str, support: float | None, confidence: float, *, as_json: bool) -> None:
    async with build_desk(load_settings()) as desk:
        forms, related = await related_terms(desk, word, support, confidence)
    if as_json:
        print(json.dumps({"words": forms, "related": [each._asdict() for each in related]}, ensure_ascii=False))
    elif related:
        rows = [(it.term, f"{it.support:.2%}", f"{it.confidence:.0%}", _some(it.articles)) for it in related]
        title = f"Related to {', '.join(forms)}"
        Console(highlight=False).print(table(title, ("term", "support", "confidence", "articles"), rows))
    else:
        print(f"No rule for {', '.join(forms)} passes. Try a lower --support or --confidence.")


def _some(articles: list[str]) -> str:
    more = len(articles) - _MOST_ARTICLES
    return ", ".join(articles[:_MOST_ARTICLES]) + (f" and {more:,} more" if more > 0 else "")
