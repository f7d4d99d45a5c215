"""The proxy that the environment names."""

import os
import re
from urllib.parse import urlsplit
from urllib.request import proxy_bypass


def is_local(url: str) -> bool:
    """A proxy would look for it on its own machine, so none is used."""
    return bool(re.fullmatch(r"localhost|127(\.\d+){3}|::1", urlsplit(url).hostname or ""))


def through(url: str) -> str:
    """As in " through the proxy in HTTPS_PROXY". Its address may hold a password, and is not shown."""
    parts = urlsplit(url)
    names = (f"{scheme}_proxy" for scheme in (parts.scheme, "all"))
    found = next((name for each in names for name in (each, each.upper()) if os.environ.get(name)), "")
    used = found and not is_local(url) and not proxy_bypass(parts.hostname or "")
    return f" through the proxy in {found}" if used else ""
