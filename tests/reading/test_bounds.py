"""Servers and pages that would hold on to a thread or to memory."""

import socket
import time

import pytest

import rankfilter
from rankfilter.reading.fetch import Download, Fetcher, PageError
from rankfilter.reading.main_text import _opening, main_text
from rankfilter.sources.providers import registry
from rankfilter.support import threads

ARTICLE = "<p>" + "Bees dry nectar in the comb, and cap it with wax when it is ripe. " * 6 + "</p>"


@pytest.fixture
def dripping():
    """Its address, and a future that ends when the client hangs up."""

    def drip():
        with server.accept()[0] as client, pytest.raises(OSError):
            client.sendall(b"HTTP/1.1 200 OK\r\nX-Drip: ")
            for _ in range(300):
                client.sendall(b"a")
                time.sleep(0.1)

    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}", threads.start(drip)


def test_a_site_that_drips_its_headers_is_hung_up_on(workspace, dripping):
    settings = workspace.settings().changed(reading={"reach": "loopback", "timeout_seconds": 1}).reading
    with pytest.raises(PageError, match="within 1 s"):
        Fetcher(settings, (), "").fetch(dripping[0])
    dripping[1].result()


def test_so_is_a_provider(workspace, dripping, monkeypatch):
    workspace.save_settings(workspace.settings().changed(search={"timeout_seconds": 1}))
    monkeypatch.setenv(registry.address_variable("wikipedia"), dripping[0])
    with pytest.raises(rankfilter.RankfilterError, match="timed out"):
        rankfilter.run("Honey", providers="wikipedia")
    dripping[1].result()


def test_only_the_opening_of_a_huge_page_is_parsed_and_scripts_do_not_use_it_up():
    script, rest = f"<script>{'var a;' * 500_000}</script>", f"<!-- {'x' * 90} -->" * 50_000
    html = f"<html><head>{script}</head><body><article>{ARTICLE}</article>{rest}</body></html>".encode()
    assert len(_opening(html)) < 1_000_000
    assert main_text(Download("https://a.example", 200, {}, html)).text.startswith("Bees dry nectar")
