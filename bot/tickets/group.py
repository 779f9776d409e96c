"""Which group is the experts': named in the settings, or connected by a one-time code."""

from msgspec.structs import replace

from bot.codes import random_code
from bot.desk import Desk
from bot.events import Chat, ConnectRequested
from bot.notices import wording
from bot.notices.model import compose
from bot.queue import outbox
from bot.tickets.model import ExpertsGroup, Ticket, open_tickets
from knowledge.store.commit import Changes


async def experts_chat(changes: Changes, channel: str) -> Chat | None:
    return (await _group(changes, channel)).chat


async def is_experts_group(changes: Changes, chat: Chat) -> bool:
    return await experts_chat(changes, chat.channel) == chat


async def configure(desk: Desk, chat: Chat) -> None:
    """Use the group that the settings name, or the one that it has since moved to."""

    async def rule(changes: Changes) -> None:
        group = await _group(changes, chat.channel)
        if group.configured != chat:
            await _settle_in(desk, changes, ExpertsGroup(id=group.id, chat=chat, configured=chat))

    await desk.store.transact(rule)


async def connection_code(desk: Desk, channel: str, *, even_if_connected: bool) -> str | None:
    """The code for /connect, or None if there is a group already."""

    async def rule(changes: Changes) -> str | None:
        group = await _group(changes, channel)
        is_needed = even_if_connected or not group.chat
        code = (group.code if group.code and not group.code_holder else random_code(8)) if is_needed else None
        changes.write(replace(group, code=code, code_holder=None))
        return code

    return await desk.store.transact(rule)


async def on_connect(desk: Desk, changes: Changes, event: ConnectRequested) -> None:
    chat = event.message.chat
    group = await _group(changes, chat.channel)
    if event.code.upper() != group.code or group.code_holder not in (None, event.author.id):
        outbox.send(changes, chat, compose(desk.say(wording.WRONG_CODE)))
    elif event.is_public:
        changes.write(replace(group, code_holder=event.author.id))
        outbox.send(changes, chat, compose(desk.say(wording.PUBLIC_GROUP)))
    else:
        outbox.send_to_experts(changes, chat.channel, compose(desk.say(wording.CONNECTED)))
        await _settle_in(desk, changes, ExpertsGroup(id=group.id, chat=chat))


async def on_moved(desk: Desk, changes: Changes, old: Chat, new: Chat) -> None:
    group = await _group(changes, old.channel)
    if group.chat == old:
        await _settle_in(desk, changes, replace(group, chat=new))


async def _group(changes: Changes, channel: str) -> ExpertsGroup:
    return await changes.read(ExpertsGroup, channel) or ExpertsGroup(id=channel)


async def _settle_in(desk: Desk, changes: Changes, group: ExpertsGroup) -> None:
    """Cards in the group before can no longer be answered, so open tickets get new ones."""
    changes.write(group)
    tickets = await desk.store.get_many(Ticket, await desk.store.listing(open_tickets(group.id)))
    for ticket in sorted(filter(None, tickets), key=lambda ticket: ticket.opened):
        outbox.post_card(changes, ticket)
