"""Has a tab's requests take turns.

Streamlit stops a page's script whenever the browser sends anything, and the click that the script was
handling goes with it. Turning `runner.fastReruns` off does not change that. So requests wait here, which
takes two private attributes of the session; hence the narrow range of Streamlit in pyproject.toml.
"""

import asyncio
import time
from dataclasses import dataclass

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession

PATIENCE_SECONDS = 3.0  # how long a slow page may hold back someone who wants to leave it
_POLL_SECONDS = 0.005

_start = AppSession.request_rerun


@dataclass
class _Request:
    state: ClientState
    leaves_page: bool

    def is_covered_by(self, later: ClientState) -> bool:
        """Every request holds all values. Only a click is sent just once."""
        clicks = any("trigger" in str(each.WhichOneof("value")) for each in self.state.widget_states.widgets)
        moves = self.leaves_page or self.state.is_history_navigation
        return not (clicks or moves) and later.fragment_id in ("", self.state.fragment_id)


class _Line:
    def __init__(self, session: AppSession) -> None:
        self.session = session
        self.waiting: list[_Request] = []
        self.task = asyncio.create_task(self._serve())

    def join(self, state: ClientState) -> None:
        bound_for = [self.session._client_state, *(r.state for r in self.waiting if r.leaves_page)][-1]
        elsewhere = state.page_script_hash != bound_for.page_script_hash
        self.waiting = [request for request in self.waiting if not request.is_covered_by(state)]
        self.waiting.append(_Request(state, leaves_page=elsewhere and not state.fragment_id))

    async def _serve(self) -> None:
        try:
            while self.waiting:
                request = self.waiting.pop(0)
                page = self.session._client_state.page_script_hash
                # What was asked of a page that has gone would bring it back. Edits are sent again.
                if request.leaves_page or request.state.page_script_hash == page:
                    _start(self.session, request.state)
                    await self._finish(request.state)
        finally:
            del _lines[self.session]

    async def _finish(self, asked: ClientState) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.session._scriptrunner:
            if time.monotonic() > deadline and (leaving := [r for r in self.waiting if r.leaves_page]):
                self.waiting = leaving
                return
            await asyncio.sleep(_POLL_SECONDS)
        # Those that wait were sent before the page changed its address, and would change it back.
        now = self.session._client_state
        for state in (request.state for request in self.waiting):
            if (state.page_script_hash, state.query_string) == (now.page_script_hash, asked.query_string):
                state.query_string = now.query_string


_lines: dict[AppSession, _Line] = {}


def request_rerun(session: AppSession, state: ClientState | None) -> None:
    if state is None:  # not from a browser
        return _start(session, state)
    if session not in _lines:
        _lines[session] = _Line(session)
    return _lines[session].join(state)


def install() -> None:
    AppSession.request_rerun = request_rerun  # type: ignore[method-assign, assignment]
