"""What a URL says: its domain, whether it may be a link, and which page it names."""

import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

_TRACKING_PREFIXES = ("utm_", "mtm_")
_TRACKING_NAMES = {
    *("gclid", "dclid", "gbraid", "wbraid", "gad_source", "gad_campaignid", "srsltid", "_ga", "_gl"),
    *("fbclid", "igshid", "mibextid", "msclkid", "ttclid", "twclid", "yclid", "li_fat_id"),
    *("mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi", "guccounter", "ncid", "__twitter_impression"),
    *(f"{tool}_{name}" for tool in ("pk", "piwik", "matomo") for name in ("campaign", "kwd", "keyword")),
}
_NO_SCHEME = re.compile(r"(//)?([\w-]+\.)+[\w-]{2,}\.?(:\d+)?([/?#]|$)")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")
_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_ESCAPED_DELIMITER = re.compile(r"(%(?:2[35BF]|26|3[BDF]))", re.IGNORECASE)


def link(url: str) -> str | None:
    """The URL if it is safe to click, which only http(s) is."""
    return url if url.lower().startswith(("http://", "https://")) and domain(url) else None


def domain(url: str) -> str:
    """The host in lower-case ASCII, without `www.`; empty when this is no web address."""
    parts = _split(url)
    return _host(parts) if parts else ""


def within(host: str, parent: str) -> bool:
    return host == parent or host.endswith("." + parent)


def doi(text: str) -> str:
    """The DOI that a field or a doi.org address holds, in lower case; else empty."""
    text = text.strip()
    if "doi.org/" in text.lower() and (parts := _split(text)):
        text = f"{_host(parts)}{unquote(parts.path).rstrip('/')}"
    match = _DOI.fullmatch(text)
    return match[1].lower() if match else ""


def url_key(url: str) -> str:
    """Equal for two addresses of one page. Empty for a placeholder such as "N/A", which names no page."""
    parts = _split(url)
    if parts is None or not (host := _host(parts)):
        return url if re.match(r"(?!https?:)[a-z][a-z0-9+.-]*://.", url, re.IGNORECASE) else ""
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    parameters = [_unescape(item) for item in parts.query.split("&") if item and not _tracks(item)]
    parameters.sort(key=lambda item: item.partition("=")[0])  # stable: repeats of one name keep their order
    query = "?" + "&".join(parameters) if parameters else ""
    route = "#" + parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return host + port + _unescape(parts.path).rstrip("/") + query + route


def _split(url: str) -> SplitResult | None:
    if _NO_SCHEME.match(url):
        url = "https://" + url.removeprefix("//")
    # Browsers end the host at a backslash, and the domain that we check must be the one that they open.
    url = re.sub(r"^(\w+://[^/?#\\]*)\\", r"\1/", url)
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises on a port that is no number
    except ValueError:
        return None
    return parts if parts.scheme in ("http", "https") else None


def _host(parts: SplitResult) -> str:
    try:
        host = unquote(parts.hostname or "").encode("idna").decode().lower().rstrip(".")
    except UnicodeError:
        return ""
    return host.removeprefix("www.") if _HOST.fullmatch(host) else ""


def _tracks(parameter: str) -> bool:
    name = parameter.partition("=")[0].lower()
    return name in _TRACKING_NAMES or name.startswith(_TRACKING_PREFIXES)


def _unescape(part: str) -> str:
    """One spelling for escaped characters. Escaped delimiters stay: `%2F` is not `/`."""
    pieces = _ESCAPED_DELIMITER.split(part)
    return "".join(
        piece.upper()
        if odd % 2
        else quote(unquote(piece, errors="surrogateescape"), "/=+;?", errors="surrogateescape")
        for odd, piece in enumerate(pieces)
    )
