"""A notice in Telegram's terms: parts that fit, entities and a keyboard."""

from collections.abc import Sequence
from typing import Any

from semchunk.semchunk import chunk
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.constants import MessageLimit

from bot.notices.model import Notice

_ENTITY_TYPES = {"bold": MessageEntity.BOLD, "italic": MessageEntity.ITALIC, "quote": MessageEntity.BLOCKQUOTE}


def split(notice: Notice) -> list[Notice]:
    if _utf16_length(notice.text) <= MessageLimit.MAX_TEXT_LENGTH:
        return [notice]
    chunks: Any = chunk(notice.text, MessageLimit.MAX_TEXT_LENGTH, _utf16_length, memoize=False, offsets=True)
    return [notice.cut(start, end) for start, end in chunks[1]]


def entities(notice: Notice) -> Sequence[MessageEntity]:
    spans = [MessageEntity(_ENTITY_TYPES[span.style], span.start, span.end - span.start) for span in notice.spans]
    return MessageEntity.adjust_message_entities_to_utf_16(notice.text, spans)


def keyboard(notice: Notice) -> InlineKeyboardMarkup | None:
    buttons = [InlineKeyboardButton(button.label, callback_data=button.action) for button in notice.buttons]
    return InlineKeyboardMarkup.from_column(buttons) if buttons else None


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
