"""A Telegram update as a desk event, or as None when it is not for the desk."""

import re

import telegram
from telegram.constants import ChatType

from bot.events import (
    AskerWrote,
    Chat,
    ConnectRequested,
    Content,
    Event,
    GroupMoved,
    Message,
    Person,
    RepliedToDesk,
    Tapped,
)

CHANNEL = "telegram"
UPDATE_KINDS = ["message", "edited_message", "callback_query"]

_ADDRESSED_COMMAND = re.compile(r"(?P<command>/\w+)@(?P<bot>\w+)")


def chat(chat_id: int) -> Chat:
    return Chat(CHANNEL, str(chat_id))


def parse(update: telegram.Update, me: telegram.User) -> Event | None:
    if (query := update.callback_query) and query.message and query.data:
        return Tapped(_where(query.message), query.data)
    message = update.message or update.edited_message
    if not message or not (content := _content(message, me, is_edit=update.message is None)):
        return None
    if message.chat.type == ChatType.PRIVATE:
        return AskerWrote(_where(message), content, is_reply=message.reply_to_message is not None)
    return _group_event(message, content, me)


def _group_event(message: telegram.Message, content: Content, me: telegram.User) -> Event | None:
    where = _where(message)
    if message.migrate_to_chat_id:
        return GroupMoved(where, old=where.chat, new=chat(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return GroupMoved(where, old=chat(message.migrate_from_chat_id), new=where.chat)
    if not (author := _author(message)):
        return None
    if content.command == "connect":
        return ConnectRequested(where, author, content.text, is_public=bool(message.chat.username))
    if target := _own_message_replied_to(message, me):
        return RepliedToDesk(where, author, content, *target)
    return None


def _where(message: telegram.MaybeInaccessibleMessage) -> Message:
    return Message(chat(message.chat.id), str(message.message_id))


def _content(message: telegram.Message, me: telegram.User, *, is_edit: bool) -> Content | None:
    text = _with_links_written_out(message).strip()
    if is_edit and not text:  # A live location edits itself all the time.
        return None
    if addressed := _ADDRESSED_COMMAND.match(text):
        if addressed["bot"].lower() != (me.username or "").lower():
            return None
        text = addressed["command"] + text[addressed.end() :]
    return Content.from_text(text, has_file=bool(message.effective_attachment), is_edit=is_edit)


def _with_links_written_out(message: telegram.Message) -> str:
    """The text or caption, where "this form" with a link behind it becomes "this form (https://...)"."""
    units = (message.text or message.caption or "").encode("utf-16-le", "replace")
    for link in reversed([entity for entity in message.entities + message.caption_entities if entity.url]):
        end = 2 * (link.offset + link.length)
        units = units[:end] + f" ({link.url})".encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le", "replace")


def _author(message: telegram.Message) -> Person | None:
    # An anonymous admin's `from` is a stand-in that every group shares.
    if sender := message.sender_chat:
        return Person(str(sender.id), message.author_signature or sender.title or "")
    user = message.from_user
    return Person(str(user.id), user.full_name) if user and not user.is_bot else None


def _own_message_replied_to(message: telegram.Message, me: telegram.User) -> tuple[str, str] | None:
    """The id and text of the bot's message that this one replies to."""
    target, external = message.reply_to_message, message.external_reply
    # In a forum, a message that replies to nothing still names the message that made its topic.
    if target and target.from_user and target.from_user.id == me.id and not target.forum_topic_created:
        return str(target.message_id), target.text or ""
    if external and external.chat and external.chat.id == message.chat.id and external.message_id:
        origin = external.origin
        if isinstance(origin, telegram.MessageOriginUser) and origin.sender_user.id == me.id:
            return str(external.message_id), ""
    return None
