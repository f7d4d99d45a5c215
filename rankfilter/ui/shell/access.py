"""Who is using the app, and what they may do."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

from rankfilter.domain.policy import Policy
from rankfilter.errors import RankfilterError
from rankfilter.support.text import one_line
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.session import workspace
from rankfilter.workspace.settings import TeamSettings
from rankfilter.workspace.sign_in import auth_secrets

_FILES = ("/media/", "/_stcore/upload_file/")


@cache
def _at_start() -> TeamSettings:
    """How people are known is fixed at the start, so that an edit to the settings cannot open the app."""
    return workspace().settings().team


def is_shared() -> bool:
    return bool(_at_start().oidc_url or _at_start().proxy_header)


def app_options() -> dict[str, Any]:
    secrets = {"auth": auth_secrets(workspace())} if _at_start().oidc_url else None
    return {
        "secrets": secrets,
        "middleware": [Middleware(BaseHTTPMiddleware, dispatch=_guard_files)] * is_shared(),
    }


def admit() -> bool:
    """Shows the way in to whoever has not come through it."""
    if not is_shared() or workspace().settings().team.allows(address := _signed_in()):
        return True
    st.title("rankfilter", anchor=False)
    if address or st.user.get("is_logged_in"):
        who = address or "An account without a verified address"
        markup.notice("error", f"{who} may not use this workspace; ask an admin to allow it.")
        sign_out_button()
    elif _at_start().oidc_url:
        st.write("Sign in to use this workspace.")
        st.button("Sign in", type="primary", on_click=st.login)
    else:
        markup.notice("error", "The proxy did not say who you are; open the app through it.")
    return False


def sign_out_button() -> None:
    if _at_start().oidc_url:
        st.button("Sign out", on_click=st.logout)


def reviewer() -> str:
    if is_shared():
        return _signed_in()
    # A name in the address lets two people share one computer's app. It stays there, for a reload.
    if name := one_line(st.query_params.get("reviewer") or st.session_state.get("reviewer", ""))[:80]:
        st.session_state["reviewer"] = name
        if st.query_params.get("reviewer") != name:
            st.query_params["reviewer"] = name
    return name or workspace().settings().reviewer_name


def is_admin() -> bool:
    return not is_shared() or workspace().settings().team.is_admin(_signed_in())


def activate(policy: Policy) -> None:
    if not is_admin():
        raise RankfilterError("Only an admin can change the policy; ask one of them.")
    workspace().store.policies.activate(policy, reviewer())


def _signed_in() -> str:
    return _address(st.user.to_dict(), st.context.headers)


def _address(claims: Mapping[str, Any], headers: Mapping[str, str]) -> str:
    if not _at_start().oidc_url:
        return headers.get(_at_start().proxy_header, "").strip().lower()
    unverified = str(claims.get("email_verified")).lower() == "false"
    return "" if unverified or not claims.get("is_logged_in") else str(claims.get("email") or "").lower()


async def _guard_files(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    """Streamlit serves a download to anyone who has its link."""
    if any(part in request.url.path for part in _FILES):
        claims = json.loads(_get_signed_cookie_with_chunks(request.cookies, USER_COOKIE_NAME) or "{}")
        if not workspace().settings().team.allows(_address(claims, request.headers)):
            return PlainTextResponse("Sign in first.", 403)
    return await proceed(request)
