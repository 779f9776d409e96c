"""A file that was found on disk or on the web, and is yet to be read."""

from collections.abc import Callable
from typing import NamedTuple

from knowledge.files.text import as_text

Skip = Callable[[str], None]
"""Told what is left out, and why."""


class File(NamedTuple):
    id: str
    place: str
    """What messages call it."""
    source: str
    name: str
    suffix: str
    data: bytes
    url: str = ""

    def text(self) -> str:
        return as_text(self.data, self.place)
