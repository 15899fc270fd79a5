"""Listening on a port."""

import re
import socket

import uvicorn
from fastapi import FastAPI

from querist.errors import QueristError, UsageError
from querist.web.guard import is_loopback


def listen(host: str, port: int, token: str | None) -> tuple[socket.socket, str]:
    """A socket that already takes connections, and the address of the page on it."""
    if token is None and not is_loopback(host):
        raise UsageError(
            f"Other computers could reach {host or 'that address'}, so it needs a token: "
            "set QUERIST_TOKEN or give --token."
        )
    if token is not None and not re.fullmatch(r"[\w.~+/=-]{16,}", token, re.ASCII):
        raise UsageError("A token is 16 or more letters, digits or any of - _ . ~ + / =")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise QueristError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    # asyncio sets this only on sockets of its own making. Without it, a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    # A fragment is never sent, so the token stays out of logs.
    fragment = f"#token={token}" if token else ""
    return listener, f"http://{name}:{listener.getsockname()[1]}/{fragment}"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
