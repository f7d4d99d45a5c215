"""Bounds on a whole HTTP exchange, in time and in size.

A timeout on each read never stops a server that drips. urllib3 has no public way to reach a socket before its
headers have come, so `within` wraps the method that opens one.
"""

import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import requests


@contextmanager
def within(seconds: float, session: requests.Session) -> Iterator[None]:
    """Hang up the session's connections once the time is over, and then raise `requests.Timeout`.

    The session must be a new one. It is closed when the block ends.
    """
    sockets: list[socket.socket] = []
    late = threading.Event()

    def hang_up() -> None:
        late.set()
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def watched(get_pool: Any) -> Any:
        def get(*args: Any, **options: Any) -> Any:
            pool = get_pool(*args, **options)

            class Connection(pool.ConnectionCls):  # type: ignore[misc, name-defined]
                def _new_conn(self) -> Any:
                    made = super()._new_conn()
                    # Keep a copy, since TLS takes the socket itself over.
                    sockets.append(stack.enter_context(made.dup()))
                    if late.is_set():
                        hang_up()
                    return made

            pool.ConnectionCls = Connection
            return pool

        return get

    with session, ExitStack() as stack:
        for adapter in session.adapters.values():
            adapter.get_connection_with_tls_context = watched(adapter.get_connection_with_tls_context)  # type: ignore[attr-defined]
        timer = threading.Timer(seconds, hang_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if late.is_set():  # what was read before the hang-up is incomplete
                raise requests.Timeout


def read_at_most(response: requests.Response, max_bytes: int) -> bytes:
    """Return a streamed body. Reading stops just past the limit, so its length shows that it is too long."""
    body = bytearray()
    for part in response.iter_content(65_536):
        body += part
        if len(body) > max_bytes:
            break
    return bytes(body)
