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
    """Return the URL if it is safe to click, which only http(s) is, or else None."""
    return url if url.lower().startswith(("http://", "https://")) and _split(url) else None


def domain(url: str) -> str:
    """Return the host that a URL leads to, in lower-case ASCII and without `www.`.

    Return "" if it is not a web address.
    """
    found = _destination(url)
    return found[0] if found else ""


def path(url: str) -> str:
    """Return the path of the page that a URL leads to, or "" if it is not a web address."""
    found = _destination(url)
    return found[1].path if found else ""


def within(host: str, parent: str) -> bool:
    """Return True if the host is that domain or one of its subdomains."""
    return host == parent or host.endswith("." + parent)


def doi(text: str) -> str:
    """Return the DOI that a field or an address holds, in lower case, or else "".

    An arXiv id gives the DOI that arXiv assigns to it.
    """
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
    """Return a URL's keys, of which the first is equal for any two addresses of one page.

    An AMP copy has further keys if its page could be at one of several addresses. A placeholder such as "N/A"
    names no page, and has no key.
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
    """Return a DOI without its version number if it is arXiv's, so that all versions match."""
    return re.sub(r"v\d+$", "", found) if found.startswith(_ARXIV_DOI) else found


def _parameters(parts: SplitResult) -> list[str]:
    """Return the query's parameters, without those that track a visitor or ask for an AMP copy."""
    items = filter(None, parts.query.split("&"))
    return [_unescape(item) for item in items if not _tracks(item) and not redirects.asks_for_amp(item)]


@lru_cache(maxsize=64)  # a hit's DOI, keys and domain are asked for in turn
def _destination(url: str) -> tuple[str, SplitResult] | None:
    """Return the host and parts of the page that a URL leads to, once any redirect wrappers are removed."""
    found = _split(url)
    for _ in range(_MAX_WRAPPERS):
        if not found or not (inner := redirects.target(*found)).startswith("http"):
            break
        found = _split(inner) or found
    return found


def _split(url: str) -> tuple[str, SplitResult] | None:
    """Return a URL's host and parts, or None if it is not a web address."""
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
    """Return the text with one spelling for each escaped character.

    Escaped delimiters stay escaped, since `%2F` does not mean the same as `/`.
    """
    if _PLAIN.fullmatch(part):
        return part
    pieces = []
    for place, piece in enumerate(_ESCAPED_DELIMITER.split(part)):
        if place % 2 == 1:  # `split` puts the delimiters at the odd places
            pieces.append(piece.upper())
        else:
            pieces.append(quote(unquote(piece, errors="surrogateescape"), "/=+;?", errors="surrogateescape"))
    return "".join(pieces)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
