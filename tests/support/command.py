"""The installed `askdesk` command, in processes of its own."""

import asyncio
import os
import sys
from pathlib import Path

from tests.support.waiting import until

ASKDESK = Path(sys.executable).with_name("askdesk")


class Running:
    def __init__(self, process):
        self.process = process
        self.stdout = self.stderr = ""
        self._readers = asyncio.gather(self._read("stdout"), self._read("stderr"))

    async def _read(self, name):
        async for line in getattr(self.process, name):
            setattr(self, name, getattr(self, name) + line.decode())

    @property
    def output(self):
        return self.stdout + self.stderr

    async def prints(self, words):
        await until(lambda: words in self.output, lambda: f"No {words!r} in:\n{self.output}")

    async def ended(self):
        await self._readers
        self.status = await self.process.wait()
        return self

    async def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
        return await self.ended()

    def kill(self):
        self.process.kill()


class Command:
    def __init__(self, home):
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("ASKDESK_")}
        self.environment["ASKDESK_HOME"] = str(home)
        self.started = []

    async def start(self, *arguments, lines=(), **settings):
        environment = self.environment | {f"ASKDESK_{name.upper()}": str(value) for name, value in settings.items()}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(ASKDESK, *arguments, env=environment, **pipes)
        if lines is not None:
            process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            process.stdin.close()
        self.started.append(Running(process))
        return self.started[-1]

    async def __call__(self, *arguments, **options):
        return await (await self.start(*arguments, **options)).ended()
