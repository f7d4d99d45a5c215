"""Refusing a connection that another site's page opens to the app."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class RefuseOtherOrigins:
    """Streamlit refuses these too, but only after asking an outside service for this computer's address."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_allowed(Headers(scope=scope)):
            await WebSocketClose()(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def _is_allowed(headers: Headers) -> bool:
    if "origin" not in headers or not st.get_option("server.enableCORS"):
        return True
    origin = urlsplit(headers["origin"])
    allowed = ["localhost", "127.0.0.1", st.get_option("browser.serverAddress")]
    for address in st.get_option("server.corsAllowedOrigins"):
        allowed.append(urlsplit(address).hostname or address)
    return origin.netloc == headers.get("host") or origin.hostname in allowed
