import json
import logging
import re
import threading
import time
import tomllib
from pathlib import Path
from urllib.parse import quote_plus

import pytest

import rankfilter
from rankfilter.provider import Page, Provider
from rankfilter.sources.files import read_file
from rankfilter.sources.named import named_sources
from rankfilter.sources.providers import http, registry
from tests.fake_search import DATE, KEY, SERVICES, TEXT, page
from tests.support import QUESTION, rows


def ask(workspace, name, results=None, question=QUESTION):
    return named_sources(workspace, [name], results)[0].answer(question)


@pytest.mark.parametrize("name", SERVICES)
def test_each_client_reads_its_service(services, workspace, name):
    answer = ask(workspace, name)
    assert (answer.report.state, answer.report.count, answer.warnings) == ("found", 20, ())
    assert [(hit.source, hit.rank) for hit in answer.hits] == [(name, rank) for rank in range(1, 21)]
    hit = answer.hits[12]
    assert (hit.title, hit.snippet, hit.date) == ("Note 12", f"{TEXT} 12.", "" if name == "ddgs" else DATE)
    assert hit.url == (f"{services.address}/wiki/Note_12" if name == "wikipedia" else page(name, 12))
    assert "bees" in hit.query and hit.query in json.dumps(services.requests[0].values)


@pytest.mark.parametrize("name", sorted(SERVICES.keys() - {"ddgs"}))
def test_paging_gives_each_result_once_or_says_where_the_service_stops(services, workspace, name):
    answer, limit = ask(workspace, name, 125), {"tavily": 20, "exa": 100}.get(name)
    assert [hit.title for hit in answer.hits] == [f"Note {n}" for n in range(limit or 125)]
    assert answer.warnings == ((f"{name} gives at most {limit} results for a question.",) if limit else ())


@pytest.mark.parametrize("name", SERVICES)
def test_few_results_or_none_are_no_failure(services, workspace, name):
    for services.total, state in ((3, "found"), (0, "empty")):
        report = ask(workspace, name).report
        assert (report.state, report.count) == (state, services.total)


@pytest.mark.parametrize("name", sorted(SERVICES.keys() - {"ddgs"}))
def test_a_saved_reply_reads_like_the_live_one(services, workspace, name):
    live = ask(workspace, name, 10).hits
    reply = SERVICES[name](services.requests[0].values, services.take)
    saved = read_file("saved.json", json.dumps(reply).encode()).hits
    assert [(h.title, h.snippet, h.date) for h in saved] == [(h.title, h.snippet, h.date) for h in live]


@pytest.mark.parametrize(
    ("name", "header", "value"),
    [
        ("brave", "x-subscription-token", KEY),
        ("tavily", "authorization", f"Bearer {KEY}"),
        ("exa", "x-api-key", KEY),
        ("bing", "ocp-apim-subscription-key", KEY),
    ],
)
def test_the_key_goes_where_the_service_expects_it(services, workspace, name, header, value):
    ask(workspace, name)
    assert services.requests[0].headers[header] == value


@pytest.mark.parametrize(
    ("name", "reply", "state", "requests"),
    [
        ("exa", (401, {"error": "Invalid API key"}), "wrong key", 1),
        ("brave", (422, {"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}), "wrong key", 1),
        ("exa", (402, {}), "out of credit", 1),
        ("tavily", (432, {}), "out of credit", 1),
        ("serpapi", (429, {"error": "Your account has run out of searches."}), "out of credit", 1),
        ("openalex", (429, {"message": "Insufficient budget"}), "out of credit", 1),
        ("brave", (429, {}), "rate-limited", 3),
        ("brave", (429, {}, {"Retry-After": 3600}), "rate-limited", 1),
        ("openalex", (429, {"retryAfter": 300}), "rate-limited", 1),
        ("wikipedia", (200, {"error": {"code": "ratelimited", "info": "Slow down"}}), "rate-limited", 1),
        ("searxng", (403, "Forbidden"), "not set up", 1),
        ("searxng", (200, {"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]}), "failed", 1),
        ("bing", (503, "<html>Down</html>"), "failed", 3),
        ("bing", (200, "<html>Sign in</html>"), "failed", 1),
        ("tavily", (200, {"unexpected": []}), "failed", 1),
        ("brave", (302, "", {"Location": "/brave/elsewhere"}), "failed", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_is_named_and_never_passes_for_no_results(
    services, workspace, name, reply, state, requests
):
    services.script[name] = [reply] * 3
    assert (ask(workspace, name).report.state, len(services.requests)) == (state, requests)


def test_a_passing_fault_is_retried_and_a_lost_page_leaves_the_rest(services, workspace):
    services.script["serpapi"] = [(503, {}), None, *[(429, {})] * 3]
    report = ask(workspace, "serpapi").report
    assert (report.state, report.count) == ("partial", 10)
    assert "page 2 is missing (rate-limited)" in report.message


@pytest.mark.parametrize("name", ["brave", "ddgs"])
def test_a_slow_service_times_out(services, workspace, name):
    workspace.save_settings(workspace.settings().changed(search={"timeout_seconds": 1}))
    services.script[name] = [lambda: time.sleep(4)]
    assert ask(workspace, name).report.state == "timed out"


def test_providers_are_asked_at_once(services):
    both = threading.Barrier(2, timeout=10)
    services.script["brave"], services.script["exa"] = [both.wait], [both.wait]
    result = rankfilter.run(QUESTION, providers=["brave", "exa"], results=2)
    assert not both.broken
    assert [(p.name, p.state, p.count) for p in result.providers] == [
        ("brave", "found", 2),
        ("exa", "found", 2),
    ]


def test_one_failure_leaves_the_others_and_all_failing_fails_the_run(services, workspace, cli):
    services.script["brave"] = [(429, {})] * 6
    done = cli("run", QUESTION, "--provider", "brave", "--provider", "tavily")
    assert (done.exit_code, json.loads(done.stdout)["count"]) == (0, 20)
    assert "Warning: brave is rate-limited" in done.stderr
    done = cli("run", QUESTION, "--provider", "brave")
    assert (done.exit_code, done.stdout, workspace.store.runs.get(2).status) == (1, "", "failed")


def test_what_is_not_set_up_says_what_it_lacks(workspace, monkeypatch):
    monkeypatch.delenv("BING_URL")
    assert "closed in August 2025; use ddgs" in ask(workspace, "bing").report.message
    assert "set BRAVE_API_KEY" in ask(workspace, "brave").report.message


@pytest.mark.parametrize(
    "reply",
    [
        (401, {"error": f"{KEY} is not valid"}),
        (200, {"error": f"Failed at /search?api_key={quote_plus(KEY)}"}),
        (200, {"organic_results": [{"title": KEY, "link": f"https://a.example/?k={quote_plus(KEY)}"}]}),
        None,
    ],
)
def test_a_key_reaches_no_log_output_or_file(services, workspace, cli, caplog, monkeypatch, reply):
    caplog.set_level(logging.DEBUG)
    services.script["serpapi"] = [reply]
    if reply is None:
        monkeypatch.setenv("SERPAPI_URL", workspace.variables.get("OPENAI_BASE_URL"))  # a closed port
    done = cli("run", QUESTION, "--provider", "serpapi", "--provider", "tavily", "--all")
    assert rows(workspace, "SELECT count(*) FROM source_reports") == [(2,)]
    stored = b"".join(path.read_bytes() for path in workspace.folder.glob("rankfilter.*"))
    assert "s3cret" not in done.output + caplog.text + stored.decode("latin-1")


def test_another_package_adds_a_provider_as_the_manual_shows(services, python, write, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    code, project = re.findall(r"```\w+ provider\n(.*?)```", manual, re.DOTALL)
    [(group, names)] = tomllib.loads(project)["project"]["entry-points"].items()
    (tmp_path / "shelf-1.dist-info").mkdir()
    write("shelf-1.dist-info/METADATA", "Name: shelf\nVersion: 1\n")
    write("shelf-1.dist-info/entry_points.txt", f"[{group}]\nshelf = {names['shelf']}\nlost = lost:Lost\n")
    write("shelf.py", code)
    items = [{"name": f"Honey {n}", "summary": TEXT, "link": f"https://a.example/{n}"} for n in range(20)]
    services.script["searxng"] = [(200, {"items": items, "has_more": False})]
    command = ("-m", "rankfilter", "run", QUESTION, "--provider", "shelf", "--provider", "lost")
    context = json.loads(python(*command, SHELF_URL=f"{services.address}/searxng", SHELF_API_KEY=KEY).stdout)
    assert [(p["state"], p["count"]) for p in context["providers"]] == [("found", 20), ("not set up", 0)]


@pytest.fixture
def web_engines(services, monkeypatch):
    """Let ddgs choose its engines as it does for users, but send their requests to loopback."""
    from ddgs.http_client import HttpClient

    request = HttpClient.request

    def on_loopback(client, method, url, **options):
        service = "ddgs" if "duckduckgo" in url else "bing"
        return request(client, method, f"{services.address}/{service}", **options)

    monkeypatch.setattr(HttpClient, "request", on_loopback)
    monkeypatch.delenv("DDGS_URL")
    services.script["bing"] = [(429, "<p>Slow down</p>")] * 20
    return services


def test_the_default_search_takes_first_pages_of_several_engines(web_engines, workspace):
    answer = ask(workspace, "ddgs", 100)
    assert (answer.report.state, answer.report.count, answer.warnings) == ("found", 25, ())
    assert (
        [request.service for request in web_engines.requests].count("ddgs") == 1 < len(web_engines.requests)
    )


@pytest.mark.parametrize(
    "reply", [(202, "Are you human?"), (200, '<div class="result__body">No results.</div>')]
)
def test_when_the_web_gives_nothing_the_run_says_why_and_what_to_do(web_engines, workspace, reply):
    web_engines.script["ddgs"] = [reply]
    answer = ask(workspace, "ddgs")
    assert answer.report.state == "empty"
    assert "or they blocked the search; use fewer words" in answer.warnings[0]


def test_a_wait_that_openalex_asks_for_is_obeyed_and_shown(services, monkeypatch):
    waited = []
    monkeypatch.setattr(http.time, "sleep", lambda seconds: waited.extend(http.waits()))
    monkeypatch.setattr(http, "_waiting_until", {})
    services.script["openalex"] = [(429, {"retryAfter": 38})]
    assert rankfilter.run(QUESTION, providers="openalex", results=2).count == 2
    assert waited[0] == "OpenAlex asks us to wait 38 s more"


def test_a_service_that_gives_shorter_pages_than_were_asked_for_loses_no_record(workspace, monkeypatch):
    class Short(Provider):
        url = "http://127.0.0.1:9"

        def fetch(self, search):
            return range(search.offset, min(search.offset + 10, 35))

        def read(self, reply):
            return Page([{"id": n, "title": f"Honey {n}"} for n in reply], more=reply.stop < 35)

    monkeypatch.setattr(registry, "create", lambda _: Short())
    assert [hit.id for hit in ask(workspace, "searxng", 25).hits] == [str(n) for n in range(25)]
