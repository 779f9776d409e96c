"""Tables for people."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table

from handlers.terminal.screen import printable


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """Its cells are shown as they are, and never read as markup."""
    made = Table(title=title, title_justify="left", box=box.SIMPLE, show_header=bool(columns), min_width=len(title))
    for column in columns:
        made.add_column(column, overflow="fold")
    for row in rows:
        made.add_row(*map(printable, row))
    return made
