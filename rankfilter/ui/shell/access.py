"""Who is using the app, and what they may do."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import streamlit as st

from rankfilter.domain.policy import Policy
from rankfilter.errors import RankfilterError
from rankfilter.review import policies
from rankfilter.support.text import digest
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.session import own_name, workspace
from rankfilter.workspace.settings import TeamSettings
from rankfilter.workspace.sign_in import Person, auth_secrets, owner, signed_in, verified_address

SIGN_IN_FAILED = "sign_in_failed"  # a query parameter in the page's address
_SIGN_IN_COOKIE = "_streamlit_user"  # a long cookie comes in numbered parts

_WATCH_SECONDS = 2

_admitted: dict[str, tuple[str, str]] = {}  # email address and session, by a digest of the sign-in cookie


@cache
def _at_start() -> TeamSettings:
    """Return the team settings as they were when the app started.

    The way of identifying people is fixed then, so that an edit to the settings cannot open the app.
    """
    return workspace().settings().team


def is_shared() -> bool:
    """Return True if people must sign in, through OIDC or through a proxy."""
    return bool(_at_start().oidc_url or _at_start().proxy_header)


def secrets() -> dict[str, Any] | None:
    """Return the secrets with which Streamlit signs people in, if it does."""
    return {"auth": auth_secrets(workspace())} if _at_start().oidc_url else None


def admit() -> bool:
    """Return True if this visitor may use the app. Otherwise show how to sign in, or why they cannot."""
    if not is_shared() or signed_in(workspace(), address := _address()):
        if _at_start().oidc_url and (cookie := _cookie(st.context.cookies)):
            _admitted[cookie] = (address, _session())
        return True
    st.title("rankfilter", anchor=False)
    if address or (st.user.get("is_logged_in") and not _has_signed_out()):
        who = address or "An account without a verified address"
        markup.notice("error", f"{who} may not use this workspace; ask an admin to allow it.")
        sign_out_button()
    elif _at_start().oidc_url:
        if SIGN_IN_FAILED in st.query_params:
            markup.notice(
                "error", "The sign-in did not go through. Try again; if it fails again, ask an admin."
            )
        st.write("Sign in to use this workspace.")
        st.button("Sign in", type="primary", on_click=st.login)
    else:
        markup.notice("error", "The proxy did not say who you are; open the app through it.")
    return False


def sign_out_button() -> None:
    if _at_start().oidc_url:
        st.button("Sign out", on_click=_sign_out)


def watch_session() -> None:
    """Poll the sign-in, so that this tab's page is cleared once another tab has signed out."""

    @st.fragment(run_every=_WATCH_SECONDS)
    def watch() -> None:
        if _has_signed_out():
            st.rerun()

    if _at_start().oidc_url:
        watch()


def has_own_name() -> bool:
    """Return True if this tab names its own reviewer, by a sign-in or in its address.

    Otherwise its labels go by the workspace's reviewer name.
    """
    return is_shared() or bool(own_name())


def _sign_out() -> None:
    workspace().store.people.end_session(_session())
    st.logout()


def _session() -> str:
    """Return an id for this sign-in.

    It is a digest of the claims, since each sign-in has its own, such as its nonce, however its cookie is
    spelled.
    """
    return digest(sorted((name, str(value)) for name, value in st.user.to_dict().items()))


def _has_signed_out() -> bool:
    return bool(_at_start().oidc_url) and workspace().store.people.has_ended(_session())


def person() -> Person:
    """Return the person who is using this tab. Raise RankfilterError if they are no longer signed in."""
    if is_shared():
        if found := signed_in(workspace(), _address()):
            return found
        raise RankfilterError("You are no longer signed in, so nothing was changed; sign in again.")
    return owner(workspace(), own_name())


def reviewer() -> str:
    """Return the name that this tab's labels are stored under."""
    return person().name


def is_admin() -> bool:
    return person().is_admin


def activate(policy: Policy) -> None:
    """Make this the shared policy, on behalf of the person who is using this tab."""
    policies.activate(workspace().store, policy, person())


def _address() -> str:
    """Return the visitor's email address, from the sign-in or the proxy, or "" if there is none."""
    if _at_start().oidc_url:
        return "" if _has_signed_out() else verified_address(st.user.to_dict())
    return _from_proxy(st.context.headers)


def _from_proxy(headers: Mapping[str, str]) -> str:
    return headers.get(_at_start().proxy_header, "").strip().lower()


def _cookie(cookies: Mapping[str, str]) -> str:
    """Return a digest of all the parts of the sign-in cookie, or "" if there is no such cookie."""
    parts = sorted(item for item in cookies.items() if re.fullmatch(rf"{_SIGN_IN_COOKIE}(_\d+)?", item[0]))
    return digest(parts) if parts else ""


def has_been_admitted(cookies: Mapping[str, str], headers: Mapping[str, str]) -> bool:
    """Return True if a request comes from someone whom a page has let in, and who has not signed out."""
    address, sign_in = _admitted.get(_cookie(cookies), ("", ""))
    if not _at_start().oidc_url:
        address = _from_proxy(headers)
    return bool(signed_in(workspace(), address)) and not workspace().store.people.has_ended(sign_in)


def signs_in(set_cookies: list[str]) -> bool:
    """Return True if these headers give the browser a sign-in, and do not merely clear one."""
    return any(re.match(rf'{_SIGN_IN_COOKIE}=(?!"")[^;]', header) for header in set_cookies)
