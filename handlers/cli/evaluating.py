"""`eval`: the figures, the worst mistakes, and what another tolerance would bring."""

import json
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from bot.admin.evaluating import evaluate
from bot.notices.model import opening
from bot.settings import load_settings
from handlers.cli.progress import progress_bar
from handlers.cli.tables import table
from knowledge.evaluation.figures import figures, trade_off
from knowledge.evaluation.mistakes import worst_mistakes

_MEANINGS = {
    "answered": "of questions with an answer got it instantly",
    "wrong": "of instant answers were wrong",
    "sent": "instant answers in all",
    "reached": "of questions with an answer got it instantly or as a choice",
    "detour": "of questions without an answer were offered choices",
    "top1": "of questions with an answer had it ranked first",
    "mrr": "mean reciprocal rank",
    "area": "average precision, by confidence",
    "caught": "of emergencies were noticed",
    "false_alarms": "of other questions were taken for emergencies",
    "routed": "of questions were given the right topic",
}
_WIDTH = 200


async def evaluate_folder(folder: Path, *, as_json: bool) -> None:
    settings = load_settings()
    with progress_bar("Evaluating") as progress:
        cases = await evaluate(settings, folder, progress)
    found, mistakes, tolerances = figures(cases), worst_mistakes(cases), trade_off(cases)
    if as_json:
        report = {"figures": found, "mistakes": [each._asdict() for each in mistakes], "trade_off": tolerances}
        print(json.dumps(report, ensure_ascii=False))
        return
    console = Console(highlight=False)
    console.print(
        table(
            f"{len(cases):,} questions",
            (),
            [(name, _shown(name, value), _MEANINGS[name]) for name, value in found.items()],
        )
    )
    if mistakes:
        rows: Sequence[Sequence[str]] = [[opening(cell, _WIDTH) for cell in mistake] for mistake in mistakes]
        console.print(table("The worst mistakes", ("question", "got", "should get"), rows))
    if tolerances:
        rows = [[_shown(*figure) for figure in row.items()] for row in tolerances]
        title = f"By ASKDESK_TOLERATED_WRONG, now {settings.tolerated_wrong:g}"
        console.print(table(title, tuple(tolerances[0]), rows))


def _shown(name: str, value: float) -> str:
    return {"sent": f"{value:,}", "tolerated": f"{value:g}", "mrr": f"{value:.3f}", "area": f"{value:.3f}"}.get(
        name, f"{value:.1%}"
    )
