"""Passing a tab's requests on to Streamlit one at a time, so that no click is lost to the next.

Streamlit stops a page's script whenever the browser sends anything. If that comes before the first
request's callbacks have run, its click is lost, whatever `runner.fastReruns` says. Labels survive that in
the outbox, but a button's click is sent only once. So this middleware holds a request back on the
websocket until the script has finished. It reads the messages that pass, and changes nothing in Streamlit.
"""

import asyncio
import time
from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_PATIENCE_SECONDS = 3.0  # how long a slow page may hold back someone who wants to leave it
_START_SECONDS = 0.5  # Streamlit silently ignores a request to a fragment that has gone
_POLL_SECONDS = 0.005


class RerunQueue:
    """Middleware that gives each websocket its own queue of requests to run the script."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        tab = _Tab(receive, send)
        try:
            await self._app(scope, tab.receive, tab.send)
        finally:
            tab.close()


@dataclass
class _Request:
    message: BackMsg
    leaves_page: bool

    def is_covered_by(self, later: BackMsg) -> bool:
        """Return True if the later request makes this one unnecessary.

        Every request holds the values of all widgets, but a click is sent only once.
        """
        state = self.message.rerun_script
        clicks = any("trigger" in str(each.WhichOneof("value")) for each in state.widget_states.widgets)
        moves = self.leaves_page or state.is_history_navigation
        return not (clicks or moves) and later.rerun_script.fragment_id in ("", state.fragment_id)


@dataclass
class _Running:
    request: _Request
    since: float
    has_started: bool = False


class _Tab:
    """One browser tab's connection, with the request that is running and those that wait."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._arriving: asyncio.Future[Message] | None = None
        self._waiting: list[_Request] = []
        self._running: _Running | None = None
        self._page = ""

    def close(self) -> None:
        if self._arriving:
            self._arriving.cancel()

    async def receive(self) -> Message:
        """Return the next message for Streamlit. Only requests to run the script ever wait."""
        while True:
            if request := self._next():
                self._running = _Running(request, time.monotonic())
                return {"type": "websocket.receive", "bytes": request.message.SerializeToString()}
            self._arriving = self._arriving or asyncio.ensure_future(self._receive())
            await asyncio.wait([self._arriving], timeout=_POLL_SECONDS if self._waiting else None)
            if self._arriving.done():
                arrived = self._arriving.result()
                self._arriving = None
                message = BackMsg.FromString(arrived.get("bytes") or b"")
                if not message.HasField("rerun_script"):
                    return arrived
                self._join(message)

    async def send(self, sent: Message) -> None:
        """Pass a message on to the browser, and note what it says of the script."""
        message = ForwardMsg.FromString(sent.get("bytes") or b"")
        kind = message.WhichOneof("type")
        running = self._running
        if kind == "navigation":
            self._page = message.navigation.page_script_hash
        elif running and kind == "new_session":
            running.has_started = True
        elif running and kind == "page_info_changed":
            self._follow_address(running.request, message.page_info_changed.query_string)
        elif running and running.has_started and kind == "script_finished":
            goes_on = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self._running = running if goes_on else None
        await self._send(sent)

    def _join(self, message: BackMsg) -> None:
        """Add a request to the queue, and drop the waiting ones that it makes unnecessary."""
        state = message.rerun_script
        ahead = [self._running.request, *self._waiting] if self._running else self._waiting
        pages = [
            self._page,
            *(each.message.rerun_script.page_script_hash for each in ahead if each.leaves_page),
        ]
        leaves_page = state.page_script_hash != pages[-1] and not state.fragment_id
        self._waiting = [each for each in self._waiting if not each.is_covered_by(message)]
        self._waiting.append(_Request(message, leaves_page))

    def _next(self) -> _Request | None:
        """Take the next request from the queue and return it, or return None if none may run yet."""
        if running := self._running:
            seconds = time.monotonic() - running.since
            leaving = [each for each in self._waiting if each.leaves_page]
            may_be_ignored = running.request.message.rerun_script.fragment_id and not running.has_started
            if leaving and seconds > _PATIENCE_SECONDS:
                self._waiting = leaving
            elif not (may_be_ignored and seconds > _START_SECONDS):
                return None
        while self._waiting:
            request = self._waiting.pop(0)
            # Skip a request to a page that was left, as it would bring the page back. Edits are sent again.
            if request.leaves_page or request.message.rerun_script.page_script_hash == self._page:
                return request
        return None

    def _follow_address(self, cause: _Request, query: str) -> None:
        """Update the requests that were sent before the page changed its address, or they would undo that."""
        asked = cause.message.rerun_script
        before = (self._page, asked.query_string)
        for state in (each.message.rerun_script for each in self._waiting):
            if (state.page_script_hash, state.query_string) == before:
                state.query_string = query
        asked.query_string = query
