"""One file gives one result in the app, on the command line, in Python, over MCP and over HTTP."""

import asyncio
import json
import os
import sys

import pytest
import requests
from mcp import Client, StdioServerParameters
from playwright.sync_api import expect

import rankfilter
from rankfilter.support import threads
from rankfilter.support.installed import DATA
from tests.server.serving import Service
from tests.ui.driver import Review, ask, download, upload

RECORDS = [json.loads(line) for line in (DATA / "fixture.jsonl").read_bytes().splitlines()]
QUESTION = RECORDS[0]["question"]
PAGES = [{name: record[name] for name in ("id", "title", "snippet", "url")} for record in RECORDS]
PAPERS = [page | {"url": "", "doi": f"10.1234/{page['id']}", "date": "2004"} for page in PAGES]


def essence(context):
    return context["policy"], [(source["id"], source["score"]) for source in context["sources"]]


async def over_mcp(arguments):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "rankfilter", "mcp"], env=dict(os.environ)
    )
    async with Client(server) as client:
        return (await client.call_tool("filter", arguments)).structured_content


@pytest.mark.parametrize("hits", [PAGES, PAPERS], ids=["pages", "papers"])
def test_every_door_gives_the_same_before_and_after_tuning(hits, page, app, cli, write):
    path, arguments = write("hits.jsonl", hits), {"question": QUESTION, "hits": hits}

    def in_the_app():
        page.get_by_role("button", name="Data").click()
        context = json.loads(download(page, "Kept sources").read_bytes())
        page.keyboard.press("Escape")
        return essence(context)

    def from_programs(service):
        return [
            essence(json.loads(cli("run", QUESTION, "--from", path).stdout)),
            essence(rankfilter.run(QUESTION, files=path).context()),
            essence(threads.start(lambda: asyncio.run(over_mcp(arguments))).result()),
            essence(requests.post(f"{service.url}/v1/filter", json=arguments, timeout=60).json()),
        ]

    page.goto(app.url)
    upload(page, path, "50 scholarly records" if hits is PAPERS else "50 records")
    ask(page, QUESTION)
    expect(page.locator(".rf-heading").get_by_text("Finished")).to_be_visible()
    review = Review(page).open(app)
    with Service() as service:
        before = in_the_app()
        assert from_programs(service) == [before] * 4
        assert (len(before[1]) > 40) == (hits is PAPERS)

        review.slide("Strictness", "ArrowRight", 7 if hits is PAPERS else 1)
        expect(page.get_by_text("You are only trying this")).to_be_visible()
        expect(review.slider("Strictness")).to_have_value("7")
        page.wait_for_url("**min_score=7*")
        page.get_by_role("button", name="Save as policy").click()
        expect(page.get_by_text("its own policy: a score of 7 is needed")).to_be_visible()
        after = from_programs(service)
        assert after == [in_the_app()] * 4 and 0 < len(after[0][1]) < len(before[1])
