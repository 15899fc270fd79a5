"""What every request must pass before any of its body is read."""

import asyncio
import ipaddress
import re
import secrets
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from querist.readers.limits import MB

MAX_JSON, MAX_UPLOAD = 10 * MB, 200 * MB
UPLOADS = "/api/uploads/"

_LINGER_SECONDS = 5
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(name: str) -> bool:
    """By its spelling alone: any site can make its own name resolve to this computer."""
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name.lower() == "localhost"


class Guard:
    """Without a token, only a loopback name is served. With one, `/api` answers only its bearer."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        upload = scope["path"].startswith(UPLOADS)
        exchange = _Exchange(receive, send, MAX_UPLOAD if upload else MAX_JSON)
        headers = MutableHeaders(scope=scope)
        try:
            self._admit(headers, scope["path"])
            exchange.check_size(int(headers.get("content-length", 0)))
        except HTTPException as error:
            refusal = JSONResponse({"detail": error.detail}, error.status_code, error.headers)
            await refusal(scope, receive, exchange.send)
            return
        if not upload:
            # `curl -d` calls its JSON a form. Other sites' forms were refused by their Origin.
            headers["content-type"] = "application/json"
        await self._app(scope, exchange.receive, exchange.send)

    def _admit(self, headers: Headers, path: str) -> None:
        host = headers.get("host", "")
        if not self._token and not is_loopback(re.sub(r":\d{1,5}$", "", host)):
            raise HTTPException(403, "The Host header must name localhost or a loopback address.")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "The Origin header names another site.")
        if self._token and path.startswith("/api/"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = secrets.compare_digest(given.encode(), self._token.encode())
            if scheme.lower() != "bearer" or not right:
                raise HTTPException(
                    401,
                    "This server needs its token. Open the address that it printed, "
                    "or send the header 'Authorization: Bearer TOKEN'.",
                    {"WWW-Authenticate": "Bearer"},
                )


class _Exchange:
    """One request's body, held to a limit, and its response, with our headers."""

    def __init__(self, receive: Receive, send: Send, limit: int) -> None:
        self._receive, self._send, self._limit = receive, send, limit
        self._received, self._unread = 0, False

    def check_size(self, size: int) -> None:
        if size > self._limit:
            raise HTTPException(413, f"The request is over the limit of {self._limit // MB} MB.")

    async def receive(self) -> Message:
        message = await self._receive()
        self._received += len(message.get("body", b""))
        self._unread = message.get("more_body", False)
        self.check_size(self._received)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
            self._unread = message["status"] == 413 and (self._unread or not self._received)
        elif self._unread:
            # Hanging up on a client that is still sending would cost it the answer.
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_SECONDS):
                    while (await self._receive()).get("more_body"):
                        pass
            message = {"type": "http.response.body"}
        await self._send(message)
