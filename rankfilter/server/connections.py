"""Closing the connections that stall, which uvicorn would wait on for ever."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADER_SECONDS, REPLY_SECONDS = 10, 20
# asyncio accepts this many connections in one go, before any that stalls can be closed to make room.
ACCEPTED_AT_ONCE = 12

Peer = tuple[str, int]


class Listener(socket.socket):
    def listen(self, _backlog: int = 0, /) -> None:
        """Let the system queue a burst of connections, however few asyncio takes from it at once."""
        super().listen(socket.SOMAXCONN)


class Connections:
    """Connections gives a deadline to every connection that is not in a call.

    If too many are waiting, the oldest is closed.
    """

    def __init__(self) -> None:
        descriptors = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else 512
        self._most_waiting = min(descriptors // 6, 200)
        self._transports: dict[Peer, asyncio.Transport] = {}
        # Two queues, oldest first, so that stalled strangers cannot push out a client between two calls.
        self._arriving: dict[Peer, asyncio.TimerHandle] = {}
        self._resting: dict[Peer, asyncio.TimerHandle] = {}

    def protocol(self) -> type[asyncio.Protocol]:
        """Return uvicorn's protocol, made to report each connection here."""
        connections = self

        class Watched(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self._peer: Peer = (transport.get_extra_info("peername") or ("", id(self)))[:2]
                connections._transports[self._peer] = transport
                connections.expect(self._peer, HEADER_SECONDS)

            def connection_lost(self, exc: Exception | None) -> None:
                connections._stop_waiting(self._peer)
                connections._transports.pop(self._peer, None)
                super().connection_lost(exc)

        return Watched

    def expect(self, peer: Peer, seconds: float) -> None:
        """Give a request this long to arrive."""
        self._wait(self._arriving, peer, seconds)

    @asynccontextmanager
    async def answering(self, peer: Peer) -> AsyncIterator[None]:
        """Hold a connection open for a request's work, and then until its reply has been taken."""
        self._stop_waiting(peer)
        try:
            yield
        finally:
            self._wait(self._resting, peer, REPLY_SECONDS)
        while (transport := self._transports.get(peer)) and transport.get_write_buffer_size():
            await asyncio.sleep(0.05)

    def _wait(self, queue: dict[Peer, asyncio.TimerHandle], peer: Peer, seconds: float) -> None:
        """Move a connection to a queue, with a new deadline. If the queue overflows, close its oldest."""
        self._stop_waiting(peer)
        if peer in self._transports:
            queue[peer] = asyncio.get_running_loop().call_later(seconds, self._close, peer)
        if len(queue) > self._most_waiting:
            self._close(next(iter(queue)))

    def _stop_waiting(self, peer: Peer) -> None:
        for queue in (self._arriving, self._resting):
            if timer := queue.pop(peer, None):
                timer.cancel()

    def _close(self, peer: Peer) -> None:
        self._stop_waiting(peer)
        self._transports[peer].abort()
