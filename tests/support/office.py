"""A desk in the test's own process, with a channel that records what it is given."""

import itertools
from collections import defaultdict

from bot.events import AskerWrote, Chat, Content, Message, Person, RepliedToDesk, Tapped
from bot.queue import courier, inbox

EXPERTS = Chat("test", "experts")


class Office:
    name = "test"
    pause = 0

    def __init__(self, desk):
        self.desk = desk
        self.received = defaultdict(list)
        self.order = []
        self._messages = {}
        self._ids = map(str, itertools.count())

    def split(self, notice):
        return [notice]

    async def is_public(self, chat):
        return False

    async def send(self, chat, notice):
        self.received[chat.id].append(notice)
        self.order.append(chat)
        message = self._messages[id(notice)] = Message(chat, next(self._ids))
        return message.id

    def message(self, chat_id):
        return Message(Chat(self.name, chat_id), next(self._ids))

    async def handle(self, event):
        """Returns the last notice that the event led to in its own chat, if any."""
        seen = self.received[event.message.chat.id]
        before = len(seen)
        await inbox.accept(self.desk.store, next(self._ids), event)
        await inbox.worker(self.desk, self.name).drain()
        await courier.worker(self.desk, self).drain()
        return seen[-1] if len(seen) > before else None

    async def ask(self, asker, text, *, is_reply=False, **content):
        return await self.handle(AskerWrote(self.message(asker), Content.from_text(text, **content), is_reply))

    async def park(self, asker, text, **options):
        """Ask a question that goes to the experts, and return its card."""
        assert "passed your question to an expert" in (await self.ask(asker, text, **options)).text
        return self.received["experts"][-1]

    async def ask_expert(self, asker, text):
        """Likewise, past any choices."""
        if (notice := await self.ask(asker, text)).buttons:
            await self.tap(notice, "None of these")
        return self.received["experts"][-1]

    async def reply(self, target, text, *, message=None, **content):
        author, target_id = Person("1", "Expert"), self._messages[id(target)].id
        content = Content.from_text(text, **content)
        return await self.handle(
            RepliedToDesk(message or self.message("experts"), author, content, target_id, target.text)
        )

    async def tap(self, notice, label, *, chat_id=None):
        [action] = [button.action for button in notice.buttons if button.label == label]
        return await self.handle(Tapped(self.message(chat_id) if chat_id else self._messages[id(notice)], action))
