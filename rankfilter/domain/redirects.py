"""Addresses that stand for another: redirect wrappers, AMP copies, and a site's other hosts."""

import base64
import re
from urllib.parse import SplitResult, unquote

_GOOGLE = re.compile(r"google(\.com?)?\.[a-z]{2,3}")
_WRAPPERS = (  # host, path, and the parameter that holds the target
    (_GOOGLE, "/url", "q|url"),
    (re.compile(r"scholar\.google\.[a-z.]{2,6}"), "/scholar_url", "url"),
    (re.compile(r"(html\.)?duckduckgo\.com"), "/l", "uddg"),
    (re.compile(r"lm?\.facebook\.com"), "/l.php", "u"),
    (re.compile(r"youtube\.com"), "/redirect", "q"),
    (re.compile(r"\w+\.safelinks\.protection\.outlook\.com"), "", "url"),
)
_AMP_CACHE = re.compile(r"/(?:amp|c|v)/(s/)?([^/]+\..+)")
_AMP_PARAMETER = re.compile(
    r"(_|hs_|is_?)?amp(-content)?(=(|1|y|yes|true|amp))?|(output(type)?|mode|format|view)=amp|(usqp|amp_\w+)=.*",
    re.IGNORECASE,
)
_AMP_SEGMENT = re.compile(r"/(?:platform/amp|google-amp|\.?amp)(?=/|$)")
_AMP_ENDING = re.compile(r"\.amp(?=(\.html?)?$)")
# "amp" is also a word. Only beside a headline or an article's number does it mark an AMP copy.
_ARTICLE = re.compile(r"[^/_-]+[-_][^/_-]+[-_][^/_-]|\d{5}|\.html?|/(19|20)\d\d/")
# One publishing system writes /amp/ where the page itself has /article/.
_ARTICLE_OR_AMP = re.compile(r"/amp(?=/[^/]+-\d+\.php$)")
_OTHER_ADDRESSES = {  # these match an address's key, whose parameters are sorted
    re.compile(r"youtu\.be/([\w-]+)(\?.*)?"): r"youtube.com/watch?v=\1",
    re.compile(
        r"(?:m\.)?youtube\.com/watch\?(?:(?:feature|si|t)=[^&]*&)*v=([\w-]+)"
    ): r"youtube.com/watch?v=\1",
    re.compile(r"([\w-]+)\.m\.(wik\w+\.org(?:/.*)?)"): r"\1.\2",
    re.compile(r"ncbi\.nlm\.nih\.gov/(?:m/)?pubmed/(\d+)(\?dopt=\w+)?"): r"pubmed.ncbi.nlm.nih.gov/\1",
    re.compile(r"ncbi\.nlm\.nih\.gov/(?:labs/)?pmc/(articles/PMC\d+.*)"): r"pmc.ncbi.nlm.nih.gov/\1",
}


def at_usual_address(key: str) -> str:
    """Return the key that a page has under its site's usual host."""
    for other, usual in _OTHER_ADDRESSES.items():
        if found := other.fullmatch(key):
            return found.expand(usual)
    return key


def target(host: str, parts: SplitResult) -> str:
    """Return the address that this one only forwards to, or else ""."""
    if _GOOGLE.fullmatch(host) or host.endswith(".cdn.ampproject.org") or host == "cdn.ampproject.org":
        if cached := _AMP_CACHE.fullmatch(parts.path):
            return f"https://{cached[2]}?{parts.query}"
    elif host == "bing.com" and parts.path == "/ck/a":
        try:
            return base64.urlsafe_b64decode(_parameter(parts, "u").removeprefix("a1") + "==").decode()
        except ValueError:
            return ""
    elif host.endswith(".search.yahoo.com") and (found := re.search(r"/RU=(.+?)/RK=", parts.path)):
        return unquote(found[1])
    for hosts, path, names in _WRAPPERS:
        if parts.path.rstrip("/") == path and hosts.fullmatch(host):
            return _parameter(parts, names)
    return ""


def asks_for_amp(parameter: str) -> bool:
    return bool(_AMP_PARAMETER.fullmatch(parameter))


def without_amp(host: str, path: str) -> list[tuple[str, str]]:
    """Return the possible hosts and paths of the page that this is an AMP copy of, likeliest first.

    If it is not an AMP copy, the list holds just the given host and path.
    """
    on_amp_host = host.startswith("amp.") and host.count(".") > 1
    plain = path
    if "amp" in path and _ARTICLE.search(path):
        plain = _AMP_ENDING.sub("", _AMP_SEGMENT.sub("", _ARTICLE_OR_AMP.sub("/article", path), count=1))
    if plain == path and not on_amp_host:
        return [(host, path)]
    host = re.sub(r"^(amp|m|mobile)\.(?=.+\.)", "", host)
    pages = [(host, plain)]
    if path.endswith(("/amp", ".amp")) and not plain.endswith(".html"):
        pages.append((host, f"{plain}.html"))  # the marker may have taken the ending's place
    if on_amp_host and plain.startswith(site := f"/{host.partition('.')[0]}/"):
        pages.append((host, plain[len(site) - 1 :]))  # an AMP host may file pages under the site's name
    return pages


def _parameter(parts: SplitResult, names: str) -> str:
    found = re.search(rf"(?:^|&)(?:{names})=([^&]+)", parts.query)
    return unquote(found[1]) if found else ""
