"""The size of a request, limited as it arrives. Django would first write the whole of it to disk."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection
from django.http.cookie import parse_cookie

from sangar.web.refusals import storage_fault

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

UPLOAD_LIMIT = 64 * 2**20
_LINGERING_SECONDS = 5


class _TooLarge(Exception):
    pass


def limiting_bodies(application: Application) -> Application:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        body = _Body(scope, receive)
        try:
            await body.check(body.declared)
            await application(scope, body.receive, send)
        except _TooLarge as error:
            await body.refuse(send, 413, str(error))
        except (OSError, DatabaseError) as error:
            if not (fault := storage_fault(error)):
                raise
            await body.refuse(send, *fault)

    return limited


class _Body:
    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._scope, self._receive = scope, receive
        self._headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        self._limit, self._size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 0
        length = self._headers.get(b"content-length", "")
        self.declared = int(length) if length.isdecimal() else 0
        self.whole = False

    async def receive(self) -> Mapping[str, Any]:
        message = await self._receive()
        if message["type"] == "http.request":
            self._size += len(message.get("body", b""))
            self.whole = not message.get("more_body")
            await self.check(self._size)
            if self.whole and self._size != self.declared:  # it came in chunks, and Django goes by this header
                others = [header for header in self._scope["headers"] if header[0] != b"content-length"]
                self._scope["headers"] = [*others, (b"content-length", b"%d" % self._size)]
        return message

    async def check(self, size: int) -> None:
        """Only files may pass the ordinary limit, and only from someone who has been let in."""
        if size <= self._limit:
            return
        if self._headers.get(b"content-type", "").lower().startswith("multipart/form-data"):
            if settings.LOGIN_REQUIRED and not await sync_to_async(self._has_session)():
                raise _TooLarge("sign in before sending a file as large as this")
            self._limit = UPLOAD_LIMIT
        if size > self._limit:
            raise _TooLarge(f"larger than the limit of {self._limit // 2**20} MB")

    def _has_session(self) -> bool:
        key = parse_cookie(self._headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
        try:
            return bool(SessionStore(key).keys())
        finally:
            connection.close()

    async def refuse(self, send: Send, status: int, sentence: str) -> None:
        """The rest is thrown away for a while. A sender that is cut off shows an error of its own, and not this one."""
        content = json.dumps({"error": sentence}).encode()
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGERING_SECONDS):
                while not self.whole:
                    self.whole = not (await self._receive()).get("more_body")
        await send({"type": "http.response.body"})
