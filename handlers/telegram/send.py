"""The Telegram channel: sending within its limits, and saying what each failure means."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from telegram import Bot, LinkPreviewOptions, ReplyParameters, error
from telegram.constants import FloodLimit

from bot.events import Chat
from bot.notices.channel import Moved, TryLater, Undeliverable
from bot.notices.model import Notice
from handlers.telegram import markup, parse

_OVERALL = RateLimitItemPerSecond(int(FloodLimit.MESSAGES_PER_SECOND))
_PER_GROUP = RateLimitItemPerMinute(int(FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP))

log = logging.getLogger(__name__)


class TelegramChannel:
    name = parse.CHANNEL
    pause = 1 / FloodLimit.MESSAGES_PER_SECOND_PER_CHAT

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def split(self, notice: Notice) -> list[Notice]:
        return markup.split(notice)

    async def send(self, chat: Chat, notice: Notice) -> str:
        if int(chat.id) < 0 and (wait := self._wait_for(_PER_GROUP, chat.id)):
            raise TryLater(wait)  # Not a sleep: by then an urgent card may be first in the lane.
        while wait := self._wait_for(_OVERALL, "all"):  # noqa: ASYNC110
            await asyncio.sleep(wait)
        content: dict[str, Any] = {
            "chat_id": int(chat.id),
            "text": notice.text,
            "entities": markup.entities(notice) or None,
            "reply_markup": markup.keyboard(notice),
            "link_preview_options": LinkPreviewOptions(is_disabled=True),
        }
        with _failures_named():
            if (old := notice.replaces) and old.chat == chat and await self._edit(int(old.id), content):
                return old.id
            if (target := notice.replies_to) and target.chat == chat:
                content["reply_parameters"] = ReplyParameters(int(target.id), allow_sending_without_reply=True)
            return str((await self._bot.send_message(**content)).message_id)

    async def is_public(self, chat: Chat) -> bool:
        with _failures_named():
            try:
                about = await self._bot.do_api_request("getChat", {"chat_id": int(chat.id)})
            except (error.BadRequest, error.Forbidden, error.EndPointNotFound):
                return False  # A group that the bot cannot see is one that it cannot post to.
        # A channel's readers can open its discussion group, even one that has no public name.
        return bool(about.get("username") or about.get("linked_chat_id"))

    async def _edit(self, message_id: int, content: dict[str, Any]) -> bool:
        try:
            await self._bot.edit_message_text(message_id=message_id, **content)
        except error.BadRequest as refusal:
            return "message is not modified" in refusal.message.lower()
        return True

    def _wait_for(self, limit: RateLimitItem, key: str) -> float:
        """Take a turn and return 0, or return the seconds until there is one."""
        if self._limiter.hit(limit, key):
            return 0
        return max(self._limiter.get_window_stats(limit, key).reset_time - time.time(), 0.01)


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except error.RetryAfter as failure:
        wait = failure.retry_after
        raise TryLater(wait.total_seconds() if isinstance(wait, timedelta) else wait) from failure
    except error.ChatMigrated as failure:
        raise Moved(parse.chat(failure.new_chat_id)) from failure
    except (error.BadRequest, error.Forbidden) as failure:
        raise Undeliverable(failure.message) from failure
    except error.TelegramError as failure:
        log.warning("A call to Telegram failed, and will be tried again: %s", failure)
        raise TryLater from failure
