import json

import numpy as np
import pytest
from prometheus_client.parser import text_string_to_metric_families

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import PRESETS
from rankfilter.monitor.alerts import alerts
from rankfilter.monitor.totals import Totals
from rankfilter.stats import drift
from rankfilter.tools import Tools
from tests.fake_llm import completion, usual_answer
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, label, labelled_rows, run_hits, traffic

JUNK = {"title": "Tax forms", "snippet": "Corporate tax returns are due at the end of the quarter."}


def firing(workspace):
    store = workspace.store
    return {alert.name: alert for alert in alerts(store, store.traffic.watch(store.runs.between()))}


@pytest.fixture
def steady(workspace, llm, cli, write):
    """A certified policy, and twelve runs like the audited one."""
    workspace.store.policies.activate(LLM_JUDGE, "first")
    cli("import", write("a.jsonl", labelled_rows(130)), "--independent")
    assert cli("policy", "use", json.loads(cli("calibrate").stdout)["policy"]).exit_code == 0
    traffic(workspace, 12)
    return workspace


def test_steady_traffic_raises_no_alert(steady):
    for _ in range(12):
        traffic(steady, 1)
        assert firing(steady) == {}


def test_junk_results_lower_survival_and_shift_the_scores(steady):
    traffic(steady, 10, lambda number, hit: hit | JUNK | {"title": f"Form {number}"} if number % 5 else hit)
    found = firing(steady)
    assert found.keys() == {"survival_fell", "scores_shifted"} and len(found["survival_fell"].runs) == 10
    assert "Embedding scores are lower" in found["scores_shifted"].what


def test_a_raised_threshold_is_named_as_the_cause(workspace):
    policies = workspace.store.policies
    for threshold in (0.25, 0.95):
        policies.activate(
            policies.active()[1].changed(judge={"model": "none"}, min_embedding=threshold), "first"
        )
        traffic(workspace, 5)
    assert "raised from 0.25 to 0.95" in firing(workspace)["survival_fell"].cause


def test_a_judge_that_turns_lenient_shifts_the_scores(steady):
    traffic(steady, 10, lambda _, hit: hit | {"snippet": hit["snippet"].rpartition(" ")[0] + " 9."})
    assert "judge's scores are higher" in firing(steady)["scores_shifted"].what


def test_another_model_behind_the_same_name(steady, llm):
    llm.rule = lambda request: completion(json.dumps(usual_answer(request.message)), model="small-2")
    traffic(steady, 1)
    [alert] = firing(steady).values()
    assert "small-2 judged in 1 recent run, where it used to be small-served" in alert.what


def test_a_new_domain_takes_over(steady):
    traffic(
        steady, 10, lambda number, hit: hit | {"url": f"https://farm.example/{number}"} if number % 2 else hit
    )
    [alert] = firing(steady).values()
    assert alert.what.startswith("farm.example is taking over")


def test_a_provider_that_keeps_failing_alerts_until_it_recovers(workspace, services, cli):
    for fails, expected in zip("0101100", "0000110", strict=True):
        services.script["brave"] = [(401, {})] * int(fails)
        cli("run", QUESTION, "--provider", "brave", "--provider", "wikipedia")
        found = firing(workspace)
        assert list(found) == ["provider_failing"] * int(expected)
        assert all("brave keeps failing" in a.what and "key has expired" in a.cause for a in found.values())


def test_noisy_but_steady_runs_rarely_look_like_a_fall():
    rng = np.random.default_rng(0)
    assert sum(drift.fell_sharply(rng.beta(2, 2, 50), rng.beta(2, 2, 10)) for _ in range(1000)) <= 5


def test_figures_by_source_and_overrides(workspace, llm, cli, write):
    workspace.store.policies.activate(LLM_JUDGE.changed(max_judged=3), "first")
    hits = bee_hits(4)
    cli("run", QUESTION, "--from", write("a.jsonl", hits), "--from", write("b.jsonl", [hits[0], JUNK]))
    store = workspace.store
    for candidate, value in zip(store.candidates.of_run(1), ("drop", "keep", "unsure"), strict=False):
        label(workspace, candidate, value, decision="keep")
    whole, second = (Totals.of(store.traffic.watch(store.runs.between(), name)) for name in ("", "b.jsonl"))
    assert list(whole.survivors.values()) == [6, 5, 5, 4, 3, 3, 3, 3]
    assert list(second.survivors.values())[:4] == [2, 2, 2, 1]
    assert (
        whole.shares == {"unjudged": 0.25, "from the cache": 0, "overridden": 0.5}
        and second.shares["overridden"] == 1
    )
    assert store.runs.between(origin="agent") == []


@pytest.mark.parametrize(
    ("in_policy", "in_call", "overrides"),
    [(0, {}, 0), (2, {}, 1), (0, {"top_n": 2}, 1), (0, {"max_tokens": 5000}, 1), (2, {"top_n": 0}, 0)],
)
def test_dropping_a_keep_is_an_override_whenever_the_filter_chose_what_to_keep(
    workspace, in_policy, in_call, overrides
):
    store = workspace.store
    store.policies.activate(PRESETS["literature"].changed(top_n=in_policy), "first")
    rankfilter.run(QUESTION, hits=bee_hits(4), **in_call)
    outcome = load(store, 1).under()
    label(workspace, outcome.findings.candidates[outcome.order[0]], "drop", decision="keep")

    [watched] = store.traffic.watch(store.runs.between())
    assert watched.overridden == load(store, 1).under().overridden.sum() == overrides


def test_metrics_are_prometheus_text(workspace, llm, cli):
    llm.rule = lambda request: request.body["model"] == "small" and (404, {"error": "model not found"})
    for _ in range(2):
        run_hits(workspace, [*bee_hits(3), JUNK], LLM_JUDGE.changed(judge={"fallback_models": ['o"dd']}))
    found = {
        (sample.name.removeprefix("rankfilter_"), *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(cli("metrics").stdout)
        for sample in family.samples
    }
    assert (
        found.items()
        >= {
            ("runs_total", "api", "done"): 2,
            ("survivors_total", "api", "embed"): 6,
            ("judgments_total", "api", 'o"dd-served'): 3,
            ("judgment_cache_hits_total", "api"): 3,
            ("llm_fallbacks_total", "api"): 1,
            ("llm_tokens_total", "api", "prompt"): 100,
            ("judge_score_bucket", "6.0", "api"): 0,
            ("judge_score_bucket", "7.0", "api"): 6,
            ("alerts", "new_domain"): 0,
        }.items()
    )


def test_logs_can_be_json(llm, cli, write):
    hits = write("a.jsonl", [hit | {"date": "never"} for hit in bee_hits(2)])
    done = cli(
        "--log-format",
        "json",
        "run",
        QUESTION,
        "--from",
        hits,
        "--policy",
        write("p.toml", LLM_JUDGE.to_toml()),
    )
    lines = list(map(json.loads, done.stderr.splitlines()))
    assert [(line["run"], line["surviving"]) for line in lines if line.get("stage") == "embed"] == [(1, 2)]
    assert lines[-1]["level"] == "warning"


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ({"reply": (401, {})}, "check OPENAI_API_KEY"),
        ({"hits": []}, "the sources gave no hits"),
        ({"hits": [{"title": "Tax forms"}]}, "1 too far from the question"),
        ({"hits": [{"body text": "Honey"}]}, "has a title, snippet"),
        ({"max_tokens": 5}, "cut to fit the budget"),
    ],
)
def test_agents_that_get_nothing_raise_an_alert_until_they_get_something(workspace, llm, trouble, words):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    arguments = {"question": QUESTION, "hits": bee_hits(2)} | trouble
    reply = arguments.pop("reply", None)
    llm.rule = lambda _: reply
    for _ in range(3):
        assert "nothing_delivered" not in firing(workspace)
        Tools().call("filter", arguments)
    assert words in firing(workspace)["nothing_delivered"].cause
    reply = None
    for count in (2, 3, 3, 3):  # to be told that nothing is new is an answer
        Tools().filter(QUESTION, bee_hits(count), only_new=True)
    assert firing(workspace) == {}


def test_a_failing_judge_is_named_first_even_where_a_cached_score_is_delivered(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    Tools().filter(QUESTION, bee_hits(1))
    llm.rule = lambda _: (401, {})
    for _ in range(3):
        assert firing(workspace) == {}
        assert Tools().filter(QUESTION, bee_hits(2))["count"] == 1
    Tools().filter(QUESTION, bee_hits(1))
    [alert] = firing(workspace).values()
    assert alert.what.startswith("The judge, small, keeps failing") and "OPENAI_API_KEY" in alert.cause
    llm.rule = lambda _: None
    for count in (2, 3):
        Tools().filter(QUESTION, bee_hits(count))
    assert firing(workspace) == {}


def test_a_provider_that_falls_silent_raises_an_alert(workspace, cli, write):
    workspace.store.policies.activate(NO_JUDGE, "first")
    cli("index", "notes", write("a.jsonl", bee_hits(2)))
    for number in range(6):
        if number == 3:
            workspace.collections.delete("notes")
            workspace.collections.open("notes")
        assert firing(workspace) == {}
        rankfilter.run(f"{QUESTION} {number}", hits=bee_hits(1), providers="notes")
    assert "notes returned no hits the last 3 times" in firing(workspace)["provider_empty"].what
