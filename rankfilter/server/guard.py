"""Who may call the HTTP service, and how much. It refuses before any body is parsed."""

import asyncio
import hmac
from collections import Counter
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rankfilter.domain.addresses import is_loopback
from rankfilter.server.connections import Connections

MAX_BYTES = 10_000_000
TOKEN_VARIABLE = "RANKFILTER_TOKEN"
_BODY_SECONDS = 30
_TOO_LARGE = f"The request is larger than the limit of {MAX_BYTES // 10**6} MB; send less."


def refusal(status: int, message: str) -> JSONResponse:
    """Return an error as a JSON response, with the headers that its status calls for."""
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    return JSONResponse({"message": message}, status, headers)


class Guard:
    """A Guard is middleware that refuses calls which are unauthorized, too large, too slow or too many.

    It also counts the calls by their status, for the metrics.
    """

    def __init__(
        self, app: ASGIApp, token: str, at_once: int, statuses: Counter[int], connections: Connections
    ) -> None:
        self._app, self._token, self._at_once, self._statuses = app, token.encode(), at_once, statuses
        self._connections = connections
        self._working = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_call, peer = scope["method"] == "POST", scope["client"] or ("", 0)

        async def counted(message: Message) -> None:
            if is_call and message["type"] == "http.response.start":
                self._statuses[message["status"]] += 1
            await send(message)

        refused = self._refusal(scope, Headers(scope=scope), is_call)
        if is_call and not refused:
            # A call takes its place only once it is all here, so that a stalled one keeps nobody out.
            self._connections.expect(peer, _BODY_SECONDS + 1)
            try:
                receive = await _received(receive)
            except HTTPException as error:
                refused = refusal(error.status_code, error.detail)
        if is_call and not refused and self._working >= self._at_once:
            refused = refusal(
                429, f"The limit of {self._at_once} calls at once is reached; try again shortly."
            )
        takes_a_place = is_call and not refused
        if takes_a_place:
            self._working += 1
        try:
            async with self._connections.answering(peer):
                await (refused or self._app)(scope, receive, counted)
        finally:
            if takes_a_place:
                self._working -= 1
        return None

    def _refusal(self, scope: Scope, headers: Headers, is_call: bool) -> JSONResponse | None:
        """Return the response that refuses a request for its headers, or None if it may go on."""
        if "origin" in headers or headers.get("sec-fetch-site", "none") != "none":
            return refusal(403, "A web page cannot call this service; call it from your server.")
        # A page whose own name was pointed at loopback still sends that name.
        if not self._token and not is_loopback(_host(headers.get("host", ""))):
            return refusal(403, f"Call this service as localhost, or start it with {TOKEN_VARIABLE} set.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        known = scheme.lower() == "bearer" and hmac.compare_digest(
            given.strip().encode("latin-1"), self._token
        )
        if self._token and not known and scope["path"] != "/healthz":
            return refusal(401, f"Send the service's {TOKEN_VARIABLE} as a bearer token.")
        if not is_call:
            return None
        if int(headers.get("content-length", 0)) > MAX_BYTES:
            return refusal(413, _TOO_LARGE)
        if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return refusal(415, "Send JSON, with the header Content-Type: application/json.")
        return None


def _host(header: str) -> str:
    """Return the name in a Host header without its port, or "" if the header is malformed."""
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


async def _received(receive: Receive) -> Receive:
    """Wait for the whole body, and return a `receive` that gives it again."""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise HTTPException(499, "The caller hung up.")
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > MAX_BYTES:  # it may have named no length
                    raise HTTPException(413, _TOO_LARGE)
    except TimeoutError:
        raise HTTPException(408, f"The request did not arrive within {_BODY_SECONDS} s.") from None
    waiting: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again
