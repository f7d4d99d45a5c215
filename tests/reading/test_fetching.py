"""We contact only our own server. Other addresses come from a fake resolver, and get no connection."""

import gzip
import socket
import time

import pytest

from rankfilter.reading.fetch import Fetcher, PageError
from rankfilter.reading.main_text import main_text
from rankfilter.workspace.settings import ReadingSettings
from tests.fake_site import BEES, article, pdf


@pytest.fixture(autouse=True)
def names(monkeypatch, site):
    known, resolve, connect = {"site.test": "127.0.0.1"}, socket.getaddrinfo, socket.socket.connect

    def fake_resolve(host, port, *rest, **options):
        return resolve(known.get(host, host), port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)

    def connect_to_our_site(self, address):
        assert f"http://{address[0]}:{address[1]}" == site.address, "the guard let a connection through"
        connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", fake_resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_to_our_site)
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
    return known


def fetcher(**settings):
    return Fetcher(ReadingSettings.checked({"reach": "loopback"} | settings), ["blocked.test"], "")


def read(site, page, **settings):
    return main_text(fetcher(**settings).fetch(site.hit("/page", page)["url"]))


def test_loopback_is_refused_by_default_under_any_name(site):
    for host in ("127.0.0.1", "site.test", "2130706433"):
        with pytest.raises(PageError, match="private address"):
            Fetcher(ReadingSettings(), [], "").fetch(site.address.replace("127.0.0.1", host))
    assert site.requests == []


@pytest.mark.parametrize("address", ["10.0.0.5", "192.168.1.5", "169.254.10.10", "100.64.0.5"])
@pytest.mark.parametrize("path", ["/page", "/robots.txt"])
def test_every_redirect_is_checked(site, names, address, path):
    names["inner.test"] = address
    site.pages[path] = (302, {"Location": "http://inner.test/"}, b"")
    with pytest.raises(PageError, match="private address"):
        fetcher().fetch(f"{site.address}/page")


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ((302, {"Location": "ftp://site.test/a"}, b""), "not lead to a web address"),
        ((302, {"Location": "http://www.blocked.test/"}, b""), "blocked domain"),
        ((302, {"Location": "http://unknown.test/"}, b""), "could not be reached"),
        ((302, {"Location": "/page"}, b""), "redirects too often"),
        ((403, {}, b"No"), "answered 403"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(20_000_000))), "larger than 1 MB"),
        ((200, {}, (time.sleep(0.2) or b"a" for _ in range(100))), "within 1 s"),
        ((200, {"Content-Type": "image/png"}, b"png"), "neither a web page"),
        ((200, {}, b""), "no text"),
        (
            article(
                "To go on reading, please enable JavaScript in your browser, "
                "and then load this page once more."
            ),
            "turned us away",
        ),
        (pdf(""), "no text"),
        ((200, {}, b"%PDF-1.4 damaged"), "PDF is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_cannot_be_read_says_why(site, page, words):
    with pytest.raises(PageError, match=words):
        read(site, page, max_megabytes=1, timeout_seconds=1)


@pytest.mark.parametrize("robots", [(200, {}, b"User-agent: rankfilter\nDisallow: /secret"), (503, {}, b"")])
def test_robots_txt_is_obeyed_after_a_redirect_too(site, robots):
    site.pages |= {"/robots.txt": robots, "/secret": article(BEES)}
    with pytest.raises(PageError, match=r"robots\.txt"):
        read(site, (302, {"Location": "/secret"}, b""))
    assert "/secret" not in dict(site.requests)


def test_it_names_itself_sends_no_stored_password_and_spares_a_host(site, write, monkeypatch):
    monkeypatch.setenv("NETRC", str(write("netrc", "default login me password secret")))
    url, sparing = site.hit("/page", article(BEES))["url"], fetcher(requests_per_host=2)
    sparing.fetch(url), sparing.fetch(url)
    with pytest.raises(PageError, match="as often as one run may"):
        sparing.fetch(url)
    assert [path for path, _ in site.requests] == ["/robots.txt", "/page", "/page"]
    for _, headers in site.requests:
        assert headers["User-Agent"].startswith("rankfilter/") and "Authorization" not in headers


def test_the_main_text_comes_with_the_page_s_own_address_and_date(site):
    head = (
        '<link rel="canonical" href="https://a.example/x"><meta property="article:published_time" '
        'content="2024-05-06">'
    )
    page = read(site, article(BEES, "Пчёлы делают мёд из нектара. " * 9, head=head))
    assert (page.url, page.date) == ("https://a.example/x", "2024-05-06")
    assert page.text.startswith(f"{BEES}\nПчёлы") and "Home" not in page.text
    assert read(site, article(BEES * 4)).date == ""  # the footer's year is no date
    assert (read(site, pdf(BEES)).text, read(site, pdf(BEES)).date) == (BEES, "2019-03-04")
