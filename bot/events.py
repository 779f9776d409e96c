"""What can happen to the desk, in terms that no channel owns."""

import re

import msgspec

_COMMAND = re.compile(r"/(\w+)\s*(.*)", re.DOTALL)


class Chat(msgspec.Struct, frozen=True):
    channel: str
    id: str

    def __str__(self) -> str:
        return f"{self.channel}:{self.id}"


class Message(msgspec.Struct, frozen=True):
    """Where a message is. Its id is unique only within its chat."""

    chat: Chat
    id: str

    def __str__(self) -> str:
        return f"{self.chat}:{self.id}"


class Person(msgspec.Struct, frozen=True):
    id: str
    name: str


class Content(msgspec.Struct, frozen=True):
    text: str
    """Without the command, if there is one."""
    command: str | None = None
    has_file: bool = False
    is_edit: bool = False

    @classmethod
    def from_text(cls, text: str, *, has_file: bool = False, is_edit: bool = False) -> "Content":
        command = _COMMAND.fullmatch(text)
        return cls(command[2], command[1].lower(), has_file, is_edit) if command else cls(text, None, has_file, is_edit)


class _Event(msgspec.Struct, frozen=True, tag=True):
    message: Message


class AskerWrote(_Event, frozen=True):
    content: Content
    is_reply: bool = False


class RepliedToDesk(_Event, frozen=True):
    """Someone in a group replied to a message of the desk's."""

    author: Person
    content: Content
    target_id: str
    target_text: str


class Tapped(_Event, frozen=True):
    action: str


class AnswerChosen(_Event, frozen=True):
    """An expert picked a stored answer as the reply to a ticket."""

    ticket: str
    answer: str


class ProposalSettled(_Event, frozen=True):
    proposal: str
    is_confirmed: bool


class ConnectRequested(_Event, frozen=True):
    author: Person
    code: str
    is_public: bool


class GroupMoved(_Event, frozen=True):
    old: Chat
    new: Chat


Event = AskerWrote | RepliedToDesk | Tapped | AnswerChosen | ProposalSettled | ConnectRequested | GroupMoved
