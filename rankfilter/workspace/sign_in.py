"""Who is acting, and what OIDC sign-in needs from the settings and the environment."""

from collections.abc import Mapping
from typing import NamedTuple

from rankfilter.errors import RankfilterError
from rankfilter.workspace import Workspace

_MIN_COOKIE_SECRET = 32


class Person(NamedTuple):
    name: str
    is_admin: bool


def owner(workspace: Workspace, name: str = "") -> Person:
    """Return the person who reaches the folder without signing in, and who may do everything."""
    return Person(name or workspace.settings().reviewer_name, True)


def signed_in(workspace: Workspace, address: str) -> Person | None:
    """Return the person with this e-mail address, or None if they may not use the workspace."""
    team = workspace.settings().team
    is_admin = address in map(str.lower, team.admins)
    if address and (is_admin or address in map(str.lower, team.allowed)):
        return Person(address, is_admin)
    return None


def verified_address(claims: Mapping[str, object]) -> str:
    """Return the signed-in e-mail address in lower case, or "" if it is missing or marked unverified."""
    unverified = str(claims.get("email_verified")).lower() == "false"
    if unverified or not claims.get("is_logged_in"):
        return ""
    return str(claims.get("email") or "").lower()


def auth_secrets(workspace: Workspace) -> dict[str, str]:
    """Return what Streamlit needs for OIDC sign-in. Raise RankfilterError if any of it is not set up."""
    team = workspace.settings().team
    client_secret = workspace.variables.get("RANKFILTER_CLIENT_SECRET")
    cookie_secret = workspace.variables.get("RANKFILTER_COOKIE_SECRET")
    for present, cure in (
        (team.client_id, "set team.client_id in rankfilter.toml"),
        (team.public_url, "set team.public_url in rankfilter.toml"),
        (team.allowed or team.admins, "list addresses as team.allowed or team.admins in rankfilter.toml"),
        (client_secret, "set RANKFILTER_CLIENT_SECRET"),
        (
            len(cookie_secret) >= _MIN_COOKIE_SECRET,
            "set RANKFILTER_COOKIE_SECRET to 32 or more random characters",
        ),
    ):
        if not present:
            raise RankfilterError(f"Sign-in is only partly set up; {cure}.")
    return {
        "server_metadata_url": team.oidc_url,
        "client_id": team.client_id,
        "client_secret": client_secret,
        "cookie_secret": cookie_secret,
        "redirect_uri": f"{team.public_url.rstrip('/')}/oauth2callback",
    }
