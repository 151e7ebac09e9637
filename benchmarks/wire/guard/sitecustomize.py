"""On the bot's PYTHONPATH: aims discord.py at $DISCORD_STANDIN and keeps Python's sockets on loopback.

If $WRONG_CLOCK names a file, `time.time` is wrong by the seconds that it holds.
"""

import ipaddress
import os
import socket
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def require_loopback(host: object) -> None:
    """Raise unless `host` is "localhost" or a literal loopback address. Never looks anything up."""
    name = host.decode(errors="replace") if isinstance(host, bytes) else str(host)
    try:
        allowed = name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        raise PermissionError(f"the stand-in's guard refused the address {host!r}")


def _guard(owner: object, name: str, target: Callable[..., Any]) -> None:
    """Wrap `owner.name`; `target` picks the host or (host, port) out of its arguments, or None if there is none."""
    real = getattr(owner, name)

    def guarded(*args: Any, **kwargs: Any) -> Any:
        if (address := target(*args, **kwargs)) is not None:
            require_loopback(address[0] if isinstance(address, tuple) else address)
        return real(*args, **kwargs)

    setattr(owner, name, guarded)


def _install(base: str) -> None:
    # Wrappers, not an audit hook: a hook taxes every id() call, and connect() resolves names before it fires.
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr", "getnameinfo"):
        _guard(socket, name, lambda host, *_, **__: host)
    for name in ("connect", "connect_ex", "sendto"):
        _guard(socket.socket, name, lambda *args: args[-1])
    if sys.platform == "win32":  # There the event loop connects and sends without those methods.
        from asyncio.windows_events import IocpProactor

        _guard(IocpProactor, "connect", lambda _self, _socket, address: address)
        _guard(IocpProactor, "sendto", lambda _self, _socket, _data, flags=0, addr=None: addr)
    else:
        _guard(socket.socket, "sendmsg", lambda *args: args[4] if len(args) > 4 else None)
    for name in ("aiodns", "pycares", "uvloop"):  # These reach the network from C, past the wrappers.
        sys.modules[name] = None  # type: ignore[assignment]
    if find_spec("discord") is None:  # The Windows launcher and its pip run before anything is installed.
        return

    import discord
    import yarl

    require_loopback(yarl.URL(base).host)
    discord.http.Route.BASE = f"{base}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(base).with_scheme("ws")
    if file := os.environ.get("WRONG_CLOCK"):
        true_time = time.time
        time.time = lambda: true_time() + int(Path(file).read_text())


if __name__ == "sitecustomize":
    try:
        _install(os.environ["DISCORD_STANDIN"])
    except Exception as error:  # Python would print it and carry on, aimed at the real Discord.
        print(f"Cannot aim discord.py at the stand-in: {error!r}", file=sys.stderr, flush=True)
        os._exit(70)
