import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cohere
import jsonschema
import pytest
import requests

from rankfilter.tools import Tools
from tests.server.serving import Service
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, rows, wait_until

TEXTS = [hit["snippet"] + f" Hive {n}." for n, hit in enumerate(bee_hits(4, [2, 9, 7, 8].__getitem__))]
DOCUMENTS = [*TEXTS, TEXTS[1], "", "Too short"]
FILTER = {"question": QUESTION, "hits": bee_hits(3)}


@pytest.fixture
def judged(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")


@pytest.fixture
def service(judged):
    with Service() as running:
        yield running


def test_the_real_clients_rerank_and_a_label_changes_the_next_call(service, workspace):
    for client in (cohere.Client, cohere.ClientV2):
        rerank = client("any", base_url=service.url).rerank
        results = rerank(model="any", query=QUESTION, documents=DOCUMENTS).results
        assert [each.index for each in results[:4]] == [1, 3, 2, 4] and len(results) == len(DOCUMENTS)
        assert [each.decision for each in results] == ["keep"] * 4 + ["drop"] * 3
        scores = [each.relevance_score for each in results]
        assert scores[0] <= 1 and scores == sorted(scores, reverse=True) and scores[3] > scores[4] >= 0
        assert "a duplicate of document 1" in results[3].why
        assert [
            r.index for r in rerank(model="any", query=QUESTION, documents=DOCUMENTS, top_n=2).results
        ] == [1, 3]
        assert len(rerank(model="filter", query=QUESTION, documents=DOCUMENTS).results) == 4

    first = cohere.Client("any", base_url=service.url).rerank
    objects = [{"text": text, "id": "same"} for text in TEXTS]
    [best] = first(query=QUESTION, documents=objects, top_n=1, return_documents=True).results
    assert best.document.text == TEXTS[1]
    for own in ({}, {"rank_fields": ["words"]}):
        assert first(query=QUESTION, documents=[{"words": t} for t in TEXTS], **own).results[0].index == 1
    assert first(query=QUESTION, documents=[]).results == []

    label(workspace, workspace.store.candidates.of_run(1)[0], "keep")
    label(workspace, workspace.store.candidates.of_run(1)[1], "drop")
    assert [each.index for each in first(query=QUESTION, documents=TEXTS).results] == [0, 3, 2, 1]


def test_the_manuals_recipes_work(capsys):
    manual = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8")
    recipes = re.findall(r"^```python served\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert len(recipes) == 2
    with Service() as service:
        for code in recipes:
            exec(code.replace("http://127.0.0.1:8000", service.url), {})
            assert capsys.readouterr().out.startswith("At -25")


def test_its_own_routes_answer_as_described_and_refuse_in_json(services, service, workspace, llm):
    described = requests.get(f"{service.url}/openapi.json").json()

    def call(path, body):
        reply = service.post(path, body).json()
        schema = described["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(reply, schema | {"components": described["components"]})
        return reply

    context = call("/v1/filter", FILTER | {"top_n": 2, "all": True})
    assert (context["count"], sorted(each["id"] for each in context["candidates"])) == (2, ["h0", "h1", "h2"])
    explained = call("/v1/explain", {"run": 1, "url": context["candidates"][2]["id"]})
    assert explained["delivered"] is False and "not among the top 2" in explained["explanation"]
    searched = call("/v1/search", {"question": QUESTION, "providers": ["wikipedia"], "results": 3})
    assert searched["providers"][0]["count"] == 3
    assert call(
        "/v2/rerank", {"query": QUESTION, "documents": [TEXTS[1] + "\ud800"], "return_documents": True}
    )

    as_json = {"Content-Type": "application/json"}
    llm.rule = lambda _: (401, {})
    for status, path, options in (
        (400, "/v1/filter", {"body": FILTER | {"question": " "}}),
        (400, "/v1/filter", {"data": "{", "headers": as_json}),
        (400, "/v1/filter", {"data": "[" * 100_000, "headers": as_json}),
        (400, "/v1/search", {"body": {"question": QUESTION, "providers": ["bravo"]}}),
        (403, "/v1/filter", {"body": FILTER, "headers": {"Origin": "https://a.example"}}),
        (403, "/v1/filter", {"body": FILTER, "headers": {"Host": "a.example"}}),
        (404, "/v1/explain", {"body": {"run": 10**30, "url": "x"}}),
        (404, "/v1/nothing", {"body": {}}),
        (413, "/v1/filter", {"body": FILTER | {"hits": [{}] * 10_001}}),
        (413, "/v1/filter", {"data": b" " * 10_000_001, "headers": as_json}),
        (413, "/v1/filter", {"data": iter([b" " * 10_000_001]), "headers": as_json}),
        (415, "/v1/filter", {"data": json.dumps(FILTER)}),
        (422, "/v1/filter", {"body": FILTER | {"files": ["hits.csv"]}}),
        (422, "/v2/rerank", {"body": {"query": QUESTION, "documents": TEXTS, "top_n": -1}}),
        (502, "/v1/filter", {"body": FILTER | {"question": f"{QUESTION} Now"}}),
        (502, "/v1/rerank", {"body": {"query": f"{QUESTION} Now", "documents": TEXTS, "model": "filter"}}),
    ):
        reply = service.post(path, **options)
        assert (reply.status_code, list(reply.json())) == (status, ["message"]), reply.text
    assert 'rankfilter_http_calls_total{status="502"} 2.0' in requests.get(f"{service.url}/metrics").text


def test_a_token_guards_it_and_it_can_store_nothing(judged, workspace, cli):
    refused = cli("serve", "--host", "0.0.0.0")
    assert refused.exit_code == 1 and "RANKFILTER_TOKEN" in refused.stderr
    with Service("--store-share", 0, RANKFILTER_TOKEN="secret") as service:
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer é"}):
            assert service.post("/v1/filter", FILTER, headers=headers).status_code == 401
        assert requests.get(f"{service.url}/metrics").status_code == 401
        context = service.post("/v1/filter", FILTER, headers={"Authorization": "Bearer secret"}).json()
        assert "Cannot listen" in cli("serve", "--port", service.port).stderr
    assert (context["count"], context["run"], rows(workspace, "SELECT * FROM questions")) == (3, None, [])


def test_a_full_service_refuses_a_gone_caller_gets_no_delivery_and_sigterm_finishes_the_rest(
    judged, workspace, llm
):
    llm.hold_after, store = 0, workspace.store
    with Service("--max-calls", 1) as service, ThreadPoolExecutor() as pool:
        with pytest.raises(requests.Timeout):
            service.post("/v1/filter", FILTER, timeout=2)
        wait_until(lambda: [run.status for run in store.runs.all()] == ["cancelled"])
        assert store.deliveries.of_run(1) is None

        asked, waiting = len(llm.requests), pool.submit(service.post, "/v1/filter", FILTER)
        wait_until(lambda: len(llm.requests) > asked)
        refused = service.post("/v1/filter", FILTER)
        assert (refused.status_code, refused.headers["Retry-After"], service.answers()) == (429, "1", True)
        service.process.send_signal(signal.SIGTERM)
        wait_until(lambda: not service.answers())
        llm.release.set()
        assert (waiting.result().json()["count"], service.process.wait(30)) == (3, 0)


def test_a_question_takes_its_first_criteria_even_from_a_call_that_is_not_sampled(judged, workspace):
    with Service("--store-share", "0") as service:
        for criteria in ("Trials only", "Reviews only"):
            requests.post(f"{service.url}/v1/filter", json=FILTER | {"criteria": criteria}, timeout=60)
    assert (workspace.store.questions.find(QUESTION).criteria, workspace.store.runs.all()) == (
        "Trials only",
        [],
    )


def test_the_service_removes_old_calls_by_itself(judged, workspace):
    Tools().filter(QUESTION, bee_hits(1))
    with workspace.store.transaction() as db:
        db.execute("UPDATE runs SET started_at = '2020-01-01T00:00:00.000+00:00'")
    with Service():
        wait_until(lambda: not workspace.store.runs.all())
