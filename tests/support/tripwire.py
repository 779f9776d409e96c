"""A proxy in front of a real Redis that lets a test act just before, or just after, a chosen commit."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Tripwire:
    def __init__(self, socket):
        self._socket = socket
        self.before = self.after = lambda command: False
        """Given the bytes of a command. If one returns True, the connection is cut there."""

    @asynccontextmanager
    async def serving(self):
        async with await asyncio.start_server(self._relay, "127.0.0.1", 0) as server:
            yield f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, from_client, to_client):
        from_redis, to_redis = await asyncio.open_unix_connection(self._socket)
        command = b""

        async def pass_commands():
            nonlocal command
            while (command := await from_client.read(2**16)) and not self.before(command):
                to_redis.write(command)

        async def pass_replies():
            while (reply := await from_redis.read(2**16)) and not (reply == b":1\r\n" and self.after(command)):
                to_client.write(reply)

        async def relay(direction):
            with suppress(ConnectionError):
                await direction()
            to_client.close()
            to_redis.close()

        await asyncio.gather(relay(pass_commands), relay(pass_replies))
