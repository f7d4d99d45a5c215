"""What a URL says: its domain, whether it may be a link, and which page it names."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import SplitResult, quote, unquote, urlsplit

from rankfilter.domain import redirects

_TRACKING_PREFIXES = ("utm_", "mtm_")
_TRACKING_NAMES = {
    *("gclid", "dclid", "gbraid", "wbraid", "gad_source", "gad_campaignid", "srsltid", "_ga", "_gl"),
    *("fbclid", "igshid", "mibextid", "msclkid", "ttclid", "twclid", "yclid", "li_fat_id"),
    *("mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi", "guccounter", "ncid", "__twitter_impression"),
    *(f"{tool}_{name}" for tool in ("pk", "piwik", "matomo") for name in ("campaign", "kwd", "keyword")),
}
_NO_SCHEME = re.compile(r"(//)?([\w-]+\.)+[\w-]{2,}\.?(:\d+)?([/?#]|$)")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")
_DOI = re.compile(
    r"(?:(?:urn:|info:)?doi[:/]?\s*)?(10\.\d{4,9}(?:/|%2f)\S*?[^\s.,;])[.,;]*+(?:\s*+\[doi\])?",
    re.IGNORECASE,
)
_RESOLVER = re.compile(r"(dx[.-])?doi[.-]org(\.|$)")  # a library's proxy puts its own name behind
_PROXIED = re.compile(r"(?:doi:?\s*|https?://[^/?]+/login\?q?url=)(https?(?::|%3A)\S{1,500})", re.IGNORECASE)
_PUBLISHER_DOI = re.compile(
    r"/(?:doi(?:/abs|/full|/e?pdf)?|articles?|chapter|content/pdf)/(10\.\d{4,9}/\S+?)(?:/abstract|/full|[/.]pdf)?"
)
_ARXIV = re.compile(
    r"(?:arxiv:\s*|/(?:abs|pdf|html)/)(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?(?:\.pdf)?", re.IGNORECASE
)
_ARXIV_DOI = "10.48550/arxiv."
_MAX_WRAPPERS = 4
_PLAIN = re.compile(r"[\w./=+~-]*", re.ASCII)
_ESCAPED_DELIMITER = re.compile(r"(%(?:2[35BF]|26|3[BDF]))", re.IGNORECASE)


def link(url: str) -> str | None:
    """The URL if it is safe to click, which only http(s) is."""
    return url if url.lower().startswith(("http://", "https://")) and _split(url) else None


def domain(url: str) -> str:
    """The host that it leads to, in lower-case ASCII, without `www.`; empty if it is no web address."""
    found = _destination(url)
    return found[0] if found else ""


def path(url: str) -> str:
    """Of the page that it leads to."""
    found = _destination(url)
    return found[1].path if found else ""


def within(host: str, parent: str) -> bool:
    return host == parent or host.endswith("." + parent)


def doi(text: str) -> str:
    """The DOI that a field or an address holds, in lower case; else empty. An arXiv id gives its DOI."""
    text = text.strip()
    if match := _DOI.fullmatch(text):
        name = unquote(match[1]).lower()
        return _any_version(name[:-1] if name.endswith(")") and "(" not in name else name)
    if proxied := _PROXIED.fullmatch(text):
        return doi(unquote(proxied[1]))
    if match := _ARXIV.fullmatch(text):
        return f"{_ARXIV_DOI}{match[1].lower()}"
    if ("10." in text or "arxiv" in text) and (found := _destination(text)):
        host, path = found[0], unquote(found[1].path).rstrip("/")
        if within(host, "doi.org") or _RESOLVER.match(host):
            return doi(path[1:]) if _DOI.fullmatch(path[1:]) else ""
        if within(host, "arxiv.org") and (match := _ARXIV.fullmatch(path)):
            return f"{_ARXIV_DOI}{match[1].lower()}"
        if not _parameters(found[1]) and (match := _PUBLISHER_DOI.fullmatch(path)):
            return match[1].lower()
    return ""


def url_keys(url: str) -> list[str]:
    """The first is equal for two addresses of one page. An AMP copy has more, where its page could be either.

    There is none for a placeholder such as "N/A", which names no page.
    """
    if (found := _destination(url)) is None:
        return [url] if re.match(r"(?!https?:)[a-z][a-z0-9+.-]*://.", url, re.IGNORECASE) else []
    host, parts = found
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    # The sort is stable: repeats of one name keep their order.
    parameters = sorted(_parameters(parts), key=lambda item: item.partition("=")[0])
    query = "?" + "&".join(parameters) if parameters else ""
    route = "#" + parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    pages = redirects.without_amp(host, _unescape(parts.path).rstrip("/"))
    keys = [f"{host}{port}{path}{query}{route}" for host, path in pages]
    return [redirects.at_usual_address(keys[0]), *keys[1:]]


def _any_version(found: str) -> str:
    return re.sub(r"v\d+$", "", found) if found.startswith(_ARXIV_DOI) else found


def _parameters(parts: SplitResult) -> list[str]:
    items = filter(None, parts.query.split("&"))
    return [_unescape(item) for item in items if not _tracks(item) and not redirects.asks_for_amp(item)]


@lru_cache(maxsize=64)  # a hit's DOI, keys and domain are asked for in turn
def _destination(url: str) -> tuple[str, SplitResult] | None:
    found = _split(url)
    for _ in range(_MAX_WRAPPERS):
        if not found or not (inner := redirects.target(*found)).startswith("http"):
            break
        found = _split(inner) or found
    return found


def _split(url: str) -> tuple[str, SplitResult] | None:
    if _NO_SCHEME.match(url):
        url = "https://" + url.removeprefix("//")
    if "\\" in url:  # browsers end the host there, and the domain that we check must be the one they open
        url = re.sub(r"^(\w+://[^/?#\\]*)\\", r"\1/", url)
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises on a port that is no number
        host = unquote(parts.hostname or "").encode("idna").decode().lower().rstrip(".")
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not _HOST.fullmatch(host):
        return None
    return host.removeprefix("www."), parts


def _tracks(parameter: str) -> bool:
    name = parameter.partition("=")[0].lower()
    return name in _TRACKING_NAMES or name.startswith(_TRACKING_PREFIXES)


def _unescape(part: str) -> str:
    """One spelling for escaped characters. Escaped delimiters stay: `%2F` is not `/`."""
    if _PLAIN.fullmatch(part):
        return part
    pieces = _ESCAPED_DELIMITER.split(part)
    return "".join(
        piece.upper()
        if odd % 2
        else quote(unquote(piece, errors="surrogateescape"), "/=+;?", errors="surrogateescape")
        for odd, piece in enumerate(pieces)
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
