"""The middleware that decides who may connect to Streamlit, and which routes need no sign-in."""

import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rankfilter.support.installed import APP_SCRIPT
from rankfilter.ui.shell import access
from rankfilter.ui.shell.rerun_queue import RerunQueue

_PAGE = "|".join(page.stem for page in (APP_SCRIPT.parent / "pages").glob("*.py"))
# These are the routes that the sign-in page needs. Every other route is closed, including any new one.
_PUBLIC = re.compile(
    rf"/(({_PAGE})/?)?|/static/[\w./-]+|/(favicon\.png|manifest\.json)|/auth/(login|logout)|/oauth2callback"
    rf"|(/({_PAGE}))?/_stcore/(health|host-config)"
)
_STREAM = "/_stcore/stream"  # the pages themselves check who is at its other end


def app_options() -> dict[str, Any]:
    """Return the options for `st.App`."""
    middleware = [Middleware(_GuardSockets), Middleware(RerunQueue)]
    if access.is_shared():
        middleware.append(Middleware(BaseHTTPMiddleware, dispatch=_guard_routes))
    return {"secrets": access.secrets(), "middleware": middleware}


async def _guard_routes(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    """Refuse whoever has not signed in. Streamlit would serve a download to anyone who has its link."""
    base = "/" + st.get_option("server.baseUrlPath").strip("/")
    path = "/" + request.url.path.removeprefix(base).lstrip("/")
    if not _PUBLIC.fullmatch(path) and not access.has_been_admitted(request.cookies, request.headers):
        if path.count("/") == 1 and "text/html" in request.headers.get("accept", ""):
            return RedirectResponse(base)  # a mistyped page
        return PlainTextResponse("Sign in first.", 403)
    response = await proceed(request)
    if path == "/oauth2callback" and not access.signs_in(response.headers.getlist("set-cookie")):
        response.headers["location"] = f"{base}?{access.SIGN_IN_FAILED}=1"
    return response


class _GuardSockets:
    """Middleware that refuses a websocket that is not the app's, or that another site's page opens.

    Streamlit refuses the latter too, but only after asking an outside service for this computer's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or (
            scope["path"].endswith(_STREAM) and _is_allowed(Headers(scope=scope))
        ):
            await self._app(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)


def _is_allowed(headers: Headers) -> bool:
    """Return True if a websocket with these headers may connect, going by its origin."""
    if "origin" not in headers or not st.get_option("server.enableCORS"):
        return True
    origin = urlsplit(headers["origin"])
    allowed = ["localhost", "127.0.0.1", st.get_option("browser.serverAddress")]
    for address in st.get_option("server.corsAllowedOrigins"):
        allowed.append(urlsplit(address).hostname or address)
    return origin.netloc == headers.get("host") or origin.hostname in allowed
