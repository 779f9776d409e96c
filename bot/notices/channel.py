"""What the outbox needs of a channel, and the ways in which a send fails."""

from typing import Protocol

from bot.events import Chat
from bot.notices.model import Notice


class TryLater(Exception):
    """A passing failure, after which the notice may or may not have arrived."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds
        """How long to wait, if the channel knows."""


class Undeliverable(Exception):
    """The chat does not take the notice. The message says why."""


class Moved(Exception):
    def __init__(self, chat: Chat) -> None:
        self.chat = chat


class Channel(Protocol):
    name: str
    pause: float
    """Seconds to leave between two messages to one chat."""

    def split(self, notice: Notice) -> list[Notice]:
        """The notice in parts that each fit one message."""

    async def send(self, chat: Chat, notice: Notice) -> str:
        """Send one message and return its id."""

    async def is_public(self, chat: Chat) -> bool:
        """Whether people can read the group without being let in."""
