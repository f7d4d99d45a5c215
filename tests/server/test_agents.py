import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from mcp import Client, StdioServerParameters

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.tools import Tools
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, label, run_hits, wait_until


def test_a_real_client_calls_every_tool_over_stdio(services, workspace):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "rankfilter", "mcp"], env=dict(os.environ)
    )
    hits = [*bee_hits(2), {"title": "Short", "url": "https://a.example/short"}]

    async def talk():
        async with Client(server) as client:
            hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
            assert list(hints) == ["search", "filter", "explain", "read", "brief"]
            assert [name for name in hints if hints[name].read_only_hint] == ["explain", "brief"]
            assert all(each.destructive_hint is False for each in hints.values())
            return [
                await client.call_tool("search", {"question": QUESTION}),
                await client.call_tool("filter", {"question": QUESTION, "hits": hits}),
                await client.call_tool("explain", {"run": 2, "url": "http://www.a.example/short/"}),
                await client.call_tool("search", {"question": " "}),
                await client.call_tool("search", {"question": QUESTION, "noStore": True}),
                await client.call_tool("brief", {"question": QUESTION}),
            ]

    searched, filtered, explained, refused, unknown, brief = asyncio.run(talk())
    assert unknown.is_error and "no argument noStore" in unknown.content[0].text
    assert brief.content[0].text.startswith(f"# {QUESTION}")
    assert [p["count"] for p in searched.structured_content["providers"]] == [20, 20]
    assert filtered.structured_content["count"] == 2
    assert "drop: embedding" in explained.structured_content["explanation"]
    assert refused.is_error and "question is empty" in refused.content[0].text

    label(workspace, load(workspace.store, 2).findings.candidates[0], "drop")
    assert [run.origin for run in workspace.store.runs.all()] == ["agent"] * 2
    assert json.loads(workspace.store.deliveries.of_run(2).context) == filtered.structured_content


def test_a_long_reply_is_cut_by_default_and_says_so(workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    hits = [hit | {"snippet": f"{hit['id']} {hit['snippet']} " * 25} for hit in bee_hits(100)]
    reply = Tools().filter(QUESTION, hits)
    assert len(json.dumps(reply)) < 50_000
    assert reply["warnings"][0].startswith(f"{100 - reply['count']} more kept sources were cut")
    assert Tools().filter(QUESTION, hits, only_new=True, max_tokens=0)["count"] == 100 - reply["count"]
    brief = Tools().brief(QUESTION)
    assert (
        brief["count"] == 100 and len(brief["markdown"]) <= 36_000 and "Only the first" in brief["markdown"]
    )


def test_threads_share_the_tools(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    tools = Tools()
    with ThreadPoolExecutor(8) as pool:
        contexts = list(pool.map(lambda n: tools.filter(f"{QUESTION} {n}", bee_hits(n)), range(1, 9)))
    assert [context["count"] for context in contexts] == list(range(1, 9))
    assert len({context["run"] for context in contexts}) == 8


def test_a_call_that_fits_the_schema_runs_and_any_other_gets_an_error_to_read(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    tools, arguments = Tools(), {"question": QUESTION, "hits": bee_hits(1)}
    schema = {each["function"]["name"]: each["function"]["parameters"] for each in tools.schemas()}["filter"]
    jsonschema.validate(arguments, schema)
    assert schema["required"] == ["question", "hits"]
    assert tools.call("filter", json.dumps(arguments))["count"] == 1
    for name, wrong in (
        ("schemas", {}),
        ("filter", "{"),
        ("filter", "[]"),
        ("filter", arguments | {"files": "a"}),
        ("explain", {"run": 9, "url": ""}),
    ):
        assert list(tools.call(name, wrong)) == ["error"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (
            "https://hive0.example/notes/0?utm_source=x",
            "hits returned it, and the decision is keep: score",
        ),
        ("a COPY", "grouped under “Honey note 000” (same address)"),
        ("https://hive0.example/notes/9", "No source returned it (hits: 2 hits)"),
        ("", "No source returned it"),
        ("honey.com", "No source returned it (hits: 2 hits)."),
        ("https://hive0.example/?p=999", "No source returned it (hits: 2 hits). These are near it"),
        ("Honeycomb notebook", "No source returned it (hits: 2 hits). These are near it"),
    ],
)
def test_explain_finds_a_source_by_address_or_title(workspace, wanted, words):
    [hit] = bee_hits(1)
    run_hits(workspace, [hit, {"title": "A copy", "url": hit["url"]}])
    explained = rankfilter.explain(1, wanted)
    assert words in explained["explanation"]
    assert explained["found"] == bool(explained["candidates"]) == ("No source" not in words)


def test_an_mcp_call_reports_its_progress_and_a_cancelled_one_delivers_nothing(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "rankfilter", "mcp"], env=dict(os.environ)
    )
    llm.hold_after, told = 0, []

    async def hear(progress, total, message):
        told.append((progress, message))

    async def talk():
        async with Client(server) as client:
            arguments = {"question": QUESTION, "hits": bee_hits(2), "top_n": 1}
            call = asyncio.create_task(client.call_tool("filter", arguments, progress_callback=hear))
            await asyncio.to_thread(wait_until, lambda: llm.requests and "Judging" in told[-1][1])
            call.cancel()
            await asyncio.to_thread(wait_until, lambda: workspace.store.runs.get(1).status == "cancelled")
            llm.release.set()
            return await client.call_tool("filter", arguments)

    assert asyncio.run(talk()).structured_content["count"] == 1
    assert [step for step, _ in told] == list(range(1, len(told) + 1))
    assert workspace.store.deliveries.of_run(1) is None
