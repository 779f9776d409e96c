"""Delivering the outbox through a channel, at least once."""

import logging
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.desk import Desk
from bot.events import Chat, Message
from bot.notices import wording
from bot.notices.cards import card
from bot.notices.channel import Channel, Moved, TryLater, Undeliverable
from bot.notices.model import Notice, compose
from bot.queue import outbox
from bot.queue.lanes import Claim
from bot.queue.outbox import Parcel
from bot.queue.worker import Worker
from bot.tickets import group
from bot.tickets.model import CardReceipt, Ticket
from knowledge.store.commit import Changes

_LONGEST_BACKOFF_SECONDS = 30
_AWAIT_GROUP_SECONDS = 1

log = logging.getLogger(__name__)


def worker(desk: Desk, channel: Channel) -> Worker:
    return Worker(desk.store, outbox.queue(channel.name), lambda claim: _Delivery(desk, channel, claim).attempt())


class _Delivery:
    """One attempt at a parcel. Each `_on` method is the rule for one way in which it ends."""

    def __init__(self, desk: Desk, channel: Channel, claim: Claim) -> None:
        self._desk = desk
        self._channel = channel
        self._claim = claim
        self._parcel = msgspec.msgpack.decode(claim.item, type=Parcel)

    async def attempt(self) -> None:
        commit = self._claim.commit
        if not (chat := self._parcel.chat or await group.experts_chat(Changes(self._desk.store), self._channel.name)):
            return await commit(partial(self._on_try_later, _AWAIT_GROUP_SECONDS))
        if not (notice := self._parcel.notice or await self._card_unless_needless(chat)):
            return await commit(self._on_needless)
        parts = self._channel.split(notice)[self._parcel.parts_sent :]
        try:
            if not self._parcel.notice and await self._channel.is_public(chat):
                raise Undeliverable("it has become public, so anyone could read the questions")
            message = Message(chat, await self._channel.send(chat, parts[0]))
        except TryLater as failure:
            await commit(partial(self._on_try_later, failure.seconds))
        except Moved as failure:
            await commit(partial(self._on_moved, chat, failure.chat))
        except Undeliverable as failure:
            await commit(partial(self._on_undeliverable, str(failure)))
        else:
            await commit(partial(self._on_sent, message, len(parts) == 1))

    async def _card_unless_needless(self, chat: Chat) -> Notice | None:
        ticket = await self._desk.store.get(Ticket, self._parcel.ticket or "")
        return card(self._desk.say, ticket) if ticket and ticket.is_open and ticket.card_in != chat else None

    async def _on_sent(self, message: Message, is_last_part: bool, changes: Changes) -> None:
        parcel = self._parcel
        if not parcel.notice and (ticket := await changes.read(Ticket, parcel.ticket or "")):
            changes.write(CardReceipt(id=str(message), ticket=ticket.id))
            if is_last_part:
                changes.write(replace(ticket, card_in=message.chat))
        if is_last_part:
            self._claim.finish(changes, self._channel.pause)
        else:
            rest = replace(parcel, parts_sent=parcel.parts_sent + 1, failures=0)
            self._claim.retry(changes, rest.pack(), self._channel.pause)

    async def _on_needless(self, changes: Changes) -> None:
        self._claim.finish(changes)

    async def _on_try_later(self, seconds: float | None, changes: Changes) -> None:
        parcel = self._parcel
        if seconds is None:
            seconds = min(2**parcel.failures, _LONGEST_BACKOFF_SECONDS)
            parcel = replace(parcel, failures=parcel.failures + 1)
        self._claim.retry(changes, parcel.pack(), seconds)

    async def _on_moved(self, old: Chat, new: Chat, changes: Changes) -> None:
        await group.on_moved(self._desk, changes, old, new)
        self._claim.retry(changes, replace(self._parcel, chat=self._parcel.chat and new).pack(), 0)

    async def _on_undeliverable(self, reason: str, changes: Changes) -> None:
        parcel = self._parcel
        if not parcel.chat:
            log.error(
                "Cards are waiting, as the experts' group cannot take them: %s. Keep the group private with the bot "
                "in it and allowed to post, or connect another with `askdesk run --reconnect`.",
                reason,
            )
            await self._on_try_later(None, changes)
            return
        log.warning("A message could not be delivered: %s.", reason)
        if parcel.ticket:
            report = self._desk.say(wording.NOT_DELIVERED, code=parcel.ticket, reason=reason)
            outbox.send_to_experts(changes, self._channel.name, compose(report))
        self._claim.finish(changes)
