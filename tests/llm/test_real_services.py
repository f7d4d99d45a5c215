"""Replies that the services document, played from loopback."""

import json

import pytest

import rankfilter
from rankfilter.llm.pace import Pace
from tests.fake_llm import completion, usual_answer
from tests.support import LLM_JUDGE, QUESTION, bee_hits, closed_port, judge_scores, run_hits

GRADES = [2, 7, 4, 9, 1, 8]
HITS = bee_hits(len(GRADES), GRADES.__getitem__)


def error(status, message, **more):
    return status, {"error": {"message": message, **more}}


def reasons(snapshot):
    return " ".join(snapshot.findings.failed.values())


def test_a_model_that_numbers_from_one_and_omits_the_last_shifts_no_score(workspace, llm):
    def renumber(request):
        entries = [e | {"id": n} for n, e in enumerate(usual_answer(request.message)["judgments"], start=1)]
        return json.dumps({"judgments": entries[:-1] or entries})

    llm.rule = renumber
    assert judge_scores(run_hits(workspace, HITS, LLM_JUDGE)) == GRADES


def test_a_cut_reply_is_asked_again_with_more_room(workspace, llm):
    llm.rule = lambda request: (
        request.body["max_tokens"] < 1_000 and completion('{"judgments": [{"id', "length")
    )
    assert judge_scores(run_hits(workspace, HITS, LLM_JUDGE)) == GRADES and len(llm.requests) == 2


@pytest.mark.parametrize(
    "refusal",
    [
        error(429, "Quota", details=[{"retryDelay": "37s"}]),
        (*error(402, "Busy", metadata={"reason": "in_flight_budget_exhausted"}), {"Retry-After": "37"}),
    ],
)
def test_a_wait_is_obeyed_wherever_it_is_named(workspace, llm, monkeypatch, refusal):
    waits = []
    monkeypatch.setattr(Pace, "back_off", lambda _, seconds, crowded: waits.append(seconds))
    llm.script = [refusal]
    assert (judge_scores(run_hits(workspace, HITS, LLM_JUDGE)), waits) == (GRADES, [37])


@pytest.mark.parametrize(
    "refusal",
    [error(400, "Filtered", code="content_filter"), error(400, "Bad text"), "I'm sorry, I can't help."],
)
def test_one_bad_candidate_costs_only_itself(workspace, llm, refusal):
    llm.rule = lambda request: any("Grade 9" in c["text"] for c in request.candidates) and refusal
    assert judge_scores(run_hits(workspace, HITS, LLM_JUDGE)) == [2, 7, 4, None, 1, 8]


def test_only_the_filtered_candidate_goes_to_the_fallback(workspace, llm):
    def filtered(request):
        is_bad = any("Grade 9" in c["text"] for c in request.candidates)
        return is_bad and request.body["model"] == "small" and error(400, "Filtered", code="content_filter")

    llm.rule = filtered
    snapshot = run_hits(workspace, HITS, LLM_JUDGE.changed(judge={"fallback_models": ["large"]}))
    served = {j.score: j.served_by for j in snapshot.findings.judgments.values()}
    assert [score for score in GRADES if served[score] == "large-served"] == [9]


@pytest.mark.parametrize(
    ("status", "words"), [(404, "No endpoints match your data policy"), (403, "Key limit exceeded")]
)
def test_a_refusal_gives_the_servers_reason_and_falls_back(workspace, llm, status, words):
    llm.rule = lambda request: request.body["model"] == "small" and error(status, words)
    assert words in reasons(run_hits(workspace, HITS, LLM_JUDGE))
    assert (
        judge_scores(run_hits(workspace, HITS, LLM_JUDGE.changed(judge={"fallback_models": ["large"]})))
        == GRADES
    )


def test_a_models_text_is_not_the_error(workspace, llm):
    status, body = completion("Your credit balance is low, and the context length too")
    body["choices"][0]["error"] = {"code": 502, "message": "Upstream closed"}
    llm.script = [(status, body)]
    assert judge_scores(run_hits(workspace, HITS, LLM_JUDGE)) == GRADES


def test_thinking_that_only_the_total_counts_is_counted(workspace, llm):
    def thinking(request):
        status, body = completion(json.dumps(usual_answer(request.message)))
        return status, body | {"usage": body["usage"] | {"total_tokens": 500}}

    llm.rule = thinking
    assert workspace.store.runs.usage(run_hits(workspace, HITS, LLM_JUDGE).run.id).completion_tokens == 400


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "socks5"), ("HTTP_PROXY", "http")])
def test_a_local_service_is_asked_past_any_proxy(workspace, llm, services, monkeypatch, variable, scheme):
    for name in ("NO_PROXY", "no_proxy", "http_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, f"{scheme}://127.0.0.1:{closed_port()}")
    assert judge_scores(run_hits(workspace, HITS, LLM_JUDGE)) == GRADES
    assert rankfilter.run(QUESTION, providers="wikipedia").providers[0].state == "found"
    monkeypatch.setenv("OPENAI_BASE_URL", "http://models.invalid/v1")  # only the closed proxy is contacted
    assert f"the proxy in {variable}" in reasons(run_hits(workspace, HITS, LLM_JUDGE))
