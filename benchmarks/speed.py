"""The time of an import, a cold start and one question, on desks of made-up answers."""

import asyncio
import csv
import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

from bot.desk import build_desk
from bot.settings import Settings

SIZES = (1_000, 10_000)
QUESTIONS = 500
STARTS = 5

_OPENINGS = ("How do I", "Where can I", "When should I", "Why must I", "Is it possible to", "What does it cost to")
_VERBS = ("apply for", "renew", "cancel", "pay for", "replace", "transfer", "appeal", "collect", "extend", "correct")
_KINDS = ("parking", "fishing", "building", "market", "travel", "housing", "dental", "school", "garden", "business")
_THINGS = ("permit", "licence", "grant", "certificate", "card", "allowance", "inspection")
_ENDINGS = ("", " online", " for a relative", " after moving house", " at the weekend", " without an appointment")


def made_up_questions(count: int) -> list[str]:
    """All different, and the same on every run."""
    parts = list(itertools.product(_OPENINGS, _VERBS, _KINDS, _THINGS, _ENDINGS))
    return ["{} {} a {} {}{}?".format(*chosen) for chosen in random.Random(1).sample(parts, count)]


def command_seconds(home: Path, *arguments: str | Path) -> float:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ASKDESK_")}
    command = [Path(sys.executable).with_name("askdesk"), *arguments]
    started = time.perf_counter()
    subprocess.run(command, env=environment | {"ASKDESK_HOME": str(home)}, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


async def question_milliseconds(home: Path, questions: list[str]) -> list[float]:
    async with build_desk(Settings.model_construct(home=home)) as desk:
        await desk.knowledge.load()
        times = []
        for question in questions:
            started = time.perf_counter()
            await desk.knowledge.decide([question])
            times.append(1000 * (time.perf_counter() - started))
        return times


def measure(size: int, folder: Path) -> list[str]:
    questions = made_up_questions(size + QUESTIONS)
    home, sheet = folder / "home", folder / "answers.csv"
    with sheet.open("w", newline="") as file:
        rows = ((question, f"Approved text {number}.") for number, question in enumerate(questions[:size]))
        csv.writer(file).writerows([("question", "answer"), *rows])
    command_seconds(home, "setup")
    importing = command_seconds(home, "import", sheet)
    start = statistics.median(command_seconds(home, "ask", questions[0]) for _ in range(STARTS))
    percentiles = statistics.quantiles(asyncio.run(question_milliseconds(home, questions[size:])), n=100)
    return [
        f"{size:,}",
        f"{percentiles[49]:.1f} ms",
        f"{percentiles[98]:.1f} ms",
        f"{importing:.1f} s",
        f"{start:.2f} s",
    ]


def main() -> None:
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    table = Table("answers", "question, median", "question, p99", "import", "cold start", caption=machine)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            table.add_row(*measure(size, Path(folder)))
    Console().print(table)


if __name__ == "__main__":
    main()
