"""A notice is plain text with styled spans, so nobody's words are ever read as markup."""

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec

from bot.events import Message

Style = Literal["bold", "italic", "quote"]

_QUOTE_WIDTH = 200


class Span(msgspec.Struct, frozen=True):
    start: int
    end: int
    style: Style


class Button(msgspec.Struct, frozen=True):
    label: str
    action: str
    """Comes back in `Tapped`. Keep it short: Telegram carries 64 bytes."""


class Notice(msgspec.Struct, frozen=True):
    text: str
    spans: tuple[Span, ...] = ()
    buttons: tuple[Button, ...] = ()
    replies_to: Message | None = None
    replaces: Message | None = None

    def cut(self, start: int, end: int) -> "Notice":
        """That part of the text with its spans. The buttons go with the last part."""
        spans = [Span(max(span.start, start) - start, min(span.end, end) - start, span.style) for span in self.spans]
        buttons = () if self.text[end:].strip() else self.buttons
        kept = tuple(span for span in spans if span.start < span.end)
        return msgspec.structs.replace(self, text=self.text[start:end], spans=kept, buttons=buttons)


class Styled(NamedTuple):
    style: Style
    text: str


def compose(
    *paragraphs: str | Styled,
    buttons: Sequence[Button] = (),
    replies_to: Message | None = None,
    replaces: Message | None = None,
) -> Notice:
    """A notice of the paragraphs that are not empty."""
    text, spans = "", []
    for paragraph in filter(None, paragraphs):
        start = len(text)
        text += paragraph if isinstance(paragraph, str) else paragraph.text
        if isinstance(paragraph, Styled):
            spans.append(Span(start, len(text), paragraph.style))
        text += "\n\n"
    return Notice(text.removesuffix("\n\n"), tuple(spans), tuple(buttons), replies_to, replaces)


def quoted(question: str) -> Styled:
    """Enough of a question to know it by."""
    return Styled("quote", opening(question, _QUOTE_WIDTH))


def opening(text: str, width: int) -> str:
    """The start of a text, on one line."""
    first, *rest = textwrap.wrap(" ".join(text.split())[: 2 * width], width) or [""]
    return f"{first}…" if rest else first
