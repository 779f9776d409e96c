"""Logs go to standard error, and hold neither the token nor what anyone wrote."""

import logging
import traceback
from types import TracebackType
from urllib.parse import quote

_OWN_PACKAGES = ("handlers", "bot", "knowledge", "nlu")


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._spellings = [token, quote(token)] if token else []

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for spelling in self._spellings:
            text = text.replace(spelling, "<token>")
        return text

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """Where it failed and with what, but not its message, which may quote a question."""
        _, exception, frames = ei
        return "".join(traceback.format_tb(frames)) + type(exception).__name__


def log_to_terminal() -> None:
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    for package in _OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)


def log_as_service(token: str) -> None:
    for handler in logging.getLogger().handlers:
        handler.setFormatter(_Discreet(token.strip()))
