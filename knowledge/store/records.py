"""The base of all that is stored."""

import hashlib
from datetime import timedelta
from typing import ClassVar, Self

import msgspec

from knowledge.store import keys
from nlu.words import caseless


def id_from(text: str) -> str:
    """The same for the same words, whatever their case and spacing."""
    return hashlib.sha256(caseless(text).encode()).hexdigest()[:12]


class Record(msgspec.Struct, frozen=True, kw_only=True):
    id: str

    kind: ClassVar[str]
    lifetime: ClassVar[timedelta | None] = None
    """How long it is kept after its last write, if not for good."""
    is_followed: ClassVar[bool] = False
    """Whether it is listed under its kind and its writes appear in the change stream."""

    @classmethod
    def key(cls, record_id: str) -> str:
        return keys.record(cls.kind, record_id)

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(data, type=cls)

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)
