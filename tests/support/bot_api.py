"""A Bot API server on the loopback address, with the people who use it."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.waiting import until

TOKEN = "4242:loopback-only-token"
BOT = {"id": 4242, "is_bot": True, "first_name": "Desk", "username": "desk_bot"}
GROUP = -1001
EXPERT = 900
_STRING_FIELDS = {"text", "callback_query_id"}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}


@dataclass
class Sent:
    """A message from the bot, as it now stands."""

    message: dict
    request: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        return self.message["text"]

    @property
    def buttons(self):
        rows = self.request.get("reply_markup", {}).get("inline_keyboard", [])
        return {button["text"]: button["callback_data"] for row in rows for button in row}


def user(user_id):
    return {"id": user_id, "is_bot": False, "first_name": f"Firstname{user_id}", "username": f"handle{user_id}"}


class BotApi:
    def __init__(self):
        self.url = None
        self.updates = []
        """Those not yet confirmed."""
        self.sent = defaultdict(list)
        self.public = {}
        self.answered_taps = []
        self.before = self.after = lambda method, request: None
        """Called around each method. Either may raise a `Refusal`."""
        self._ids = itertools.count(1)
        self._news = asyncio.Event()
        self._poll = None

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    # What people do.

    def push(self, **update):
        self.updates.append({"update_id": next(self._ids), **update})
        self._news.set()
        return self.updates[-1]

    def write(self, chat_id, text=None, *, sender=None, **fields):
        message = self._message(chat_id, user(sender or (chat_id if chat_id > 0 else EXPERT)))
        return self.push(message=message | ({"text": text} if text else {}) | fields)["message"]

    def reply(self, target, text=None, **fields):
        return self.write(target.message["chat"]["id"], text, reply_to_message=target.message, **fields)

    def tap(self, target, label):
        chat_id = target.message["chat"]["id"]
        query = {"id": str(next(self._ids)), "from": user(chat_id if chat_id > 0 else EXPERT), "chat_instance": "1"}
        self.push(callback_query=query | {"message": target.message, "data": target.buttons[label]})

    def matching(self, chat_id, words):
        return [sent for sent in self.sent[chat_id] if words in sent.text]

    async def receives(self, chat_id, words):
        """The latest message to the chat with those words, once there is one."""
        found = await until(
            lambda: self.matching(chat_id, words),
            lambda: f"No {words!r} among {[sent.text for sent in self.sent[chat_id]]}",
        )
        return found[-1]

    # What the bot calls.

    async def _handle(self, http):
        method = http.match_info["method"]
        form = await http.post()
        request = {name: value if name in _STRING_FIELDS else json.loads(value) for name, value in form.items()}
        try:
            if http.match_info["token"] != TOKEN:
                raise Refusal(401, "Unauthorized")
            self.before(method, request)
            result = await getattr(self, f"_{method}")(request)
            self.after(method, request)
        except Refusal as refusal:
            return web.json_response(refusal.body, status=refusal.status)
        return web.json_response({"ok": True, "result": result})

    async def _getMe(self, request):
        return BOT

    async def _getChat(self, request):
        return self._chat(request["chat_id"])

    async def _getUpdates(self, request):
        self.updates = [update for update in self.updates if update["update_id"] >= request.get("offset", 0)]
        this_poll = self._poll = object()
        self._news.set()
        self._news = asyncio.Event()
        if not self.updates:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), request["timeout"])
        if self._poll is not this_poll:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:100]

    async def _sendMessage(self, request):
        sent = Sent(self._message(request["chat_id"], BOT) | {"text": _checked_text(request)}, request)
        self.sent[request["chat_id"]].append(sent)
        return sent.message

    async def _editMessageText(self, request):
        for sent in self.sent[request["chat_id"]]:
            if sent.message["message_id"] == request["message_id"]:
                if sent.request == request:
                    raise Refusal(400, "Bad Request: message is not modified")
                sent.message["text"], sent.request = _checked_text(request), request
                return sent.message
        raise Refusal(400, "Bad Request: message to edit not found")

    async def _answerCallbackQuery(self, request):
        self.answered_taps.append(request["callback_query_id"])
        return True

    def _chat(self, chat_id):
        return {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup", **self.public.get(chat_id, {})}

    def _message(self, chat_id, sender):
        return {"message_id": next(self._ids), "date": int(time.time()), "chat": self._chat(chat_id), "from": sender}


def _checked_text(request):
    units = len(request["text"].encode("utf-16-le")) // 2
    if not 0 < units <= 4096:
        raise Refusal(400, "Bad Request: message is too long or empty")
    if any(entity["offset"] + entity["length"] > units for entity in request.get("entities", [])):
        raise Refusal(400, "Bad Request: can't parse entities")
    rows = request.get("reply_markup", {}).get("inline_keyboard", [])
    if any(len(button["callback_data"].encode()) > 64 for row in rows for button in row):
        raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
    return request["text"]
