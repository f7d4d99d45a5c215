"""What real endpoints refuse or garble, given to the real `openai` client by a server on loopback."""

import json
import threading
import time

import pytest

import rankfilter
from rankfilter import RankfilterError
from rankfilter.decisions.explain import why
from tests.fake_llm import completion, usual_answer
from tests.support import LLM_JUDGE, QUESTION, bee_hits, judge_scores, run_hits

GOOD = '{"judgments": [{"id": 0, "score": 7, "reason": "on topic"}]}'
WITH_SPARE = LLM_JUDGE.changed(judge={"fallback_models": ["spare"]})


def error(status, message="", **fields):
    return status, {"error": {"message": message} | fields}


def form(request):
    return request.body.get("response_format", {}).get("type", "text")


def configure(workspace, **values):
    workspace.save_settings(workspace.settings().changed(llm=values))


def dialect(request):
    return form(request), *(
        name for name in ("temperature", "max_tokens", "max_completion_tokens") if name in request.body
    )


def reasoning_model(request):
    if "max_tokens" in request.body:
        return error(
            400, "Use 'max_completion_tokens' instead.", param="max_tokens", code="unsupported_parameter"
        )
    return "temperature" in request.body and error(
        400, "Only 1.", param="temperature", code="unsupported_value"
    )


def thinks_at_length(request):
    is_cut = request.body["max_tokens"] < 1_000
    return is_cut and completion(None, "length", reasoning_content=f"Perhaps {GOOD}")


@pytest.mark.parametrize(
    ("rule", "settled"),
    [
        (lambda r: None, ("json_schema", "temperature", "max_tokens")),
        (reasoning_model, ("json_schema", "max_completion_tokens")),
        (thinks_at_length, ("json_schema", "temperature", "max_tokens")),
        *(
            (
                lambda r, s=status: (
                    form(r) == "json_schema" and error(s, "This response_format is unavailable", param=None)
                ),
                ("json_object", "temperature", "max_tokens"),
            )
            for status in (400, 422, 500)
        ),
        (
            lambda r: form(r) != "text" and (400, {"error": "'response_format.type' is wrong"}),
            ("text", "temperature", "max_tokens"),
        ),
        (
            lambda r: "temperature" in r.body and (400, [{"error": {"message": "Unknown name temperature"}}]),
            ("json_schema", "max_tokens"),
        ),
        (lambda r: len(r.body) > 2 and (400, "Bad request"), ("text",)),
    ],
)
def test_what_an_endpoint_refuses_is_stepped_down_and_remembered(workspace, llm, rule, settled):
    llm.rule = rule
    assert judge_scores(run_hits(workspace, bee_hits(1), LLM_JUDGE)) == [7]
    assert llm.requests[0].body["response_format"]["json_schema"]["strict"] is True
    llm.requests.clear()
    assert judge_scores(run_hits(workspace, bee_hits(1, lambda n: 3), LLM_JUDGE)) == [3]
    assert list(map(dialect, llm.requests)) == [settled]


@pytest.mark.parametrize(
    "reply",
    [
        completion("", reasoning_content=GOOD),
        completion(GOOD, reasoning=GOOD.replace("7", "1")),
        completion(f"hmm {GOOD.replace('7', '1')}</think>{GOOD}"),
        completion([{"type": "text", "text": GOOD}]),
        completion(GOOD, "unheard_of", usage=None),
    ],
)
def test_odd_replies_that_hold_an_answer(workspace, llm, reply):
    llm.script = [reply]
    assert (judge_scores(run_hits(workspace, bee_hits(1, lambda n: 2), LLM_JUDGE)), len(llm.requests)) == (
        [7],
        1,
    )


@pytest.mark.parametrize(
    ("reply", "words", "requests"),
    [
        (error(401), "refused the key", 1),
        ((400, [{"error": {"message": "API key not valid."}}]), "refused the key", 1),
        (error(402), "credit is spent", 1),
        (error(429, type="insufficient_quota"), "credit is spent", 1),
        (error(429, code="project_spend_limit_exceeded"), "credit is spent", 1),
        (error(200, code=402), "credit is spent", 1),
        (error(404, "Resource not found"), "at Azure, in /openai/v1", 2),
        (error(404, "The model small does not exist"), "has no model small", 2),
        ((400, [{"error": {"message": "User location is not supported."}}]), "location is not supported", 12),
        (error(429, "Quota exceeded.", quotaId="RequestsPerDay", retryDelay="2s"), "Quota exceeded", 2),
        ((200, "<!doctype html><title>Sign in</title>"), "answers with a web page", 1),
        ((*error(429), {"Retry-After": 3600}), "wait 3600 s", 2),
        (error(429, code="rate_limit_exceeded"), "rate limit", 8),
        ((200, {"error": "busy"}), "is failing", 8),
        ((200, {"choices": [{"error": {"code": 503}, "message": {"content": GOOD}}]}), "is failing", 8),
        (completion(None, refusal="I cannot help."), "refused to answer", 18),
        (completion("", "content_filter"), "content filter", 18),
        (error(403, "Flagged by moderation"), "filtered", 18),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_failure_is_no_verdict_and_costs_no_more_requests_than_it_must(
    workspace, serial, reply, words, requests
):
    serial.rule = lambda request: reply
    outcome = run_hits(workspace, bee_hits(40), WITH_SPARE).under()
    assert outcome.decisions.unjudged.all() and all(words in why(outcome, index) for index in range(40))
    assert len(serial.requests) == requests


def test_retry_after_is_obeyed(workspace, llm):
    times = []
    llm.rule = lambda _: times.append(time.monotonic()) or (len(times) == 1 and (429, {}, {"Retry-After": 1}))
    assert judge_scores(run_hits(workspace, bee_hits(1), LLM_JUDGE)) == [7]
    assert times[1] - times[0] >= 1


def test_a_model_that_times_out_is_given_up_for_the_next(workspace, serial):
    configure(workspace, timeout_seconds=1)
    serial.rule = lambda request: request.body["model"] == "small" and time.sleep(3)
    snapshot = run_hits(workspace, bee_hits(20), WITH_SPARE)
    assert [request.body["model"] for request in serial.requests] == ["small"] * 2 + ["spare"] * 2
    assert {judgment.served_by for judgment in snapshot.findings.judgments.values()} == {"spare-served"}


@pytest.mark.parametrize(
    "reply",
    [
        error(400, "This model's maximum context length is 4096 tokens; lower max_tokens."),
        error(400, type="exceed_context_size_error"),
        error(500, type="exceed_context_size_error"),
        (413, "Too large"),
        completion(""),
        completion(GOOD, usage=(1_024, 9)),  # it read only part of the prompt, and says nothing
    ],
)
def test_a_batch_that_overflows_is_split(workspace, llm, reply):
    configure(workspace, context_tokens=100_000)
    llm.rule = lambda request: len(request.candidates) > 2 and reply
    hits = [hit | {"snippet": hit["snippet"] * 35} for hit in bee_hits(4, lambda n: n)]
    assert judge_scores(run_hits(workspace, hits, LLM_JUDGE)) == [0, 1, 2, 3]
    assert [len(request.candidates) for request in llm.requests] == [4, 2, 2]


def test_batches_for_a_local_server_fit_a_small_context(workspace, llm):
    run_hits(workspace, [hit | {"snippet": hit["snippet"] * 35} for hit in bee_hits(15)], LLM_JUDGE)
    assert sum(len(request.candidates) for request in llm.requests) == 15
    for request in llm.requests:
        assert len(json.dumps(request.body["messages"])) / 3.2 + request.body["max_tokens"] < 4_096


def test_batches_run_at_once_up_to_the_limit(workspace, llm):
    configure(workspace, concurrency=3)
    together, answered, most = threading.Barrier(3, timeout=20), [], []

    def rule(request):
        most.append(len(llm.requests) - len(answered))
        together.wait()
        answered.append(request)

    llm.rule = rule
    assert judge_scores(run_hits(workspace, bee_hits(90), LLM_JUDGE)) == [7] * 90
    assert max(most) == 3


def test_an_overlapping_run_asks_only_for_what_is_new(workspace, llm):
    run_hits(workspace, bee_hits(5), LLM_JUDGE)
    run_hits(workspace, bee_hits(7)[2:], LLM_JUDGE)
    assert sorted(c["title"] for c in llm.requests[1].candidates) == ["Honey note 005", "Honey note 006"]


def test_every_request_is_counted_and_money_is_shown_only_with_prices(workspace, serial, cli, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    assert rankfilter.run(QUESTION, hits=bee_hits(1)).usage.cost is None
    configure(workspace, prices={"small": [1000, 10_000]})
    serial.script = [error(503), "unusable", None]
    serial.rule = lambda r: (
        len(r.candidates) < 15 and completion(json.dumps(usual_answer(r.message)), usage=None)
    )
    done = cli("run", QUESTION, "--from", write("h.jsonl", bee_hits(20)))
    usage = {"requests": 4, "prompt_tokens": 200, "completion_tokens": 20, "unreported": 1, "cost": 0.4}
    assert json.loads(done.stdout)["usage"] == pytest.approx(usage)
    assert "Judging 19 candidates will take about 2 requests" in done.stderr
    assert (
        "4 requests, 200 tokens in and 20 out, costing 0.4000 at your prices (the endpoint gave"
        in done.stderr
    )


def test_extra_headers_are_sent_and_their_secrets_stay_in_the_environment(workspace, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-service")
    monkeypatch.setenv("GATEWAY_TOKEN", "a-long-secret")
    configure(
        workspace, key_variable="", headers={"x-routing": "fast", "x-token": "${GATEWAY_TOKEN}", "x-no": ""}
    )
    llm.rule = lambda request: error(400, "a-long-secret is malformed")
    assert "[key] is malformed" in why(run_hits(workspace, bee_hits(1), LLM_JUDGE).under(), 0)
    sent = llm.requests[0].headers
    assert [sent.get(name) for name in ("x-routing", "x-token", "x-no", "authorization")] == [
        "fast",
        "a-long-secret",
        None,
        "Bearer none",
    ]


@pytest.mark.parametrize(
    "values",
    [
        {"headers": {"Authorization": "Bearer sk-1"}},
        {"headers": {"a": "sk-1\r\nb: c"}},
        {"key_variable": "sk-1"},
        {"prices": {"a": [1]}},
    ],
)
def test_a_bad_setting_is_refused_without_repeating_it(workspace, values):
    with pytest.raises(RankfilterError, match=f"llm.{next(iter(values))}") as raised:
        configure(workspace, **values)
    assert "sk-1" not in str(raised.value)


def test_an_error_that_every_request_gets_stops_many_at_once_after_a_few(workspace, llm):
    llm.rule = lambda request: error(400, "Bitte einen gültigen Schlüssel angeben")
    outcome = run_hits(workspace, bee_hits(60), LLM_JUDGE).under()
    assert all("gültigen Schlüssel" in why(outcome, index) for index in range(60))
    assert len(llm.requests) <= 12


@pytest.mark.parametrize(
    "reply",
    [
        (200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        error(400, "We do not like this one."),
    ],
)
def test_one_refused_snippet_costs_only_itself(workspace, llm, reply):
    llm.rule = lambda request: "note 003" in json.dumps(request.body) and reply
    assert run_hits(workspace, bee_hits(30), LLM_JUDGE).under().decisions.unjudged.sum() == 1


def test_a_model_that_loops_is_never_left_without_a_limit(workspace, llm):
    configure(workspace, context_tokens=100_000)
    llm.rule = lambda request: completion("again and " * 9, "length")
    run_hits(workspace, bee_hits(1), LLM_JUDGE)
    assert 16_000 < max(request.body["max_tokens"] for request in llm.requests) < 17_000


@pytest.mark.parametrize(
    ("model", "settings", "sent"),
    [
        ("gemini-2.5-flash", {}, {"temperature": 0}),
        ("google/gemini-3-flash", {}, {}),
        (
            "small",
            {"temperature": 1, "reasoning_effort": "low"},
            {"temperature": 1, "reasoning_effort": "low"},
        ),
    ],
)
def test_temperature_and_effort_follow_the_model_and_the_settings(workspace, llm, model, settings, sent):
    configure(workspace, **settings)
    run_hits(workspace, bee_hits(1), LLM_JUDGE.changed(judge={"model": model}))
    [body] = (request.body for request in llm.requests)
    assert {name: body[name] for name in ("temperature", "reasoning_effort") if name in body} == sent
