import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

import rankfilter
from rankfilter.decisions.explain import why
from rankfilter.decisions.snapshot import load
from rankfilter.pipeline.run import begin, judge_the_rest, reopen, run_pipeline
from rankfilter.review.advice import advise
from rankfilter.sources import demo
from rankfilter.sources.files import records_source
from rankfilter.support.progress import Cancelled
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, WITH_RULES, bee_hits, rows, run_hits, wait_until

OFF_TOPIC = {"snippet": "Corporate tax returns are due at the end of the second quarter."}


def test_each_stage_stores_its_count_time_and_distribution(workspace, llm):
    hits = bee_hits(4, [9, 9, 7, 2].__getitem__)
    snapshot = run_hits(workspace, [*hits, hits[0], OFF_TOPIC, {"title": "Honey bees"}], WITH_RULES)
    stages = workspace.store.runs.stages(1)
    counts = {name: stage.surviving for name, stage in stages.items()}
    assert counts == {"gather": 7, "dedupe": 6, "rules": 5, "embed": 4, "judge": 3, "decide": 3}
    assert all(stage.seconds > 0 for stage in stages.values())
    assert sum(stages["embed"].histogram) == 6
    assert stages["judge"].histogram == (0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0)
    assert why(snapshot.under(), 5) == "title and snippet count as 10 characters, fewer than 40"


def test_a_rule_that_drops_over_half_warns_with_the_cure(write):
    hits = [hit | {"date": "1999"} for hit in bee_hits(3)[:2]] + bee_hits(3)[2:]
    [warning] = rankfilter.run(
        QUESTION, hits=hits, policy=write("p.toml", "rules.max_age_days = 730")
    ).warnings
    assert "dropped 2 of 3" in warning and "raise rules.max_age_days" in warning


def test_a_cancelled_run_keeps_its_scores_and_can_be_finished(workspace, llm, serial):
    llm.hold_after = 1
    sources = [records_source(bee_hits(40))]
    job = begin(workspace, QUESTION, sources, LLM_JUDGE, "app")
    with ThreadPoolExecutor() as pool:
        work = pool.submit(run_pipeline, job, sources)
        wait_until(lambda: len(llm.requests) == 2)
        assert workspace.store.runs.get(1).status == "running"
        with pytest.raises(rankfilter.RankfilterError, match="still working"):
            reopen(workspace, 1)
        workspace.store.runs.request_cancel(1)
        assert isinstance(work.exception(), Cancelled)
    llm.release.set()
    wait_until(lambda: rows(workspace, "SELECT count(*) FROM judgment_cache") == [(30,)])  # the late reply
    outcome = load(workspace.store, 1).under()
    assert (outcome.run.status, outcome.decisions.keep.sum(), outcome.decisions.drop.sum()) == (
        "cancelled",
        15,
        0,
    )

    judge_the_rest(reopen(workspace, 1), LLM_JUDGE)
    outcome = load(workspace.store, 1).under()
    assert (outcome.run.status, outcome.decisions.keep.sum(), len(llm.requests)) == ("done", 40, 3)


def test_a_killed_run_is_marked_interrupted(workspace, llm, serial, write):
    llm.hold_after = 1
    options = ["--from", write("hits.jsonl", bee_hits(20)), "--policy", write("p.toml", LLM_JUDGE.to_toml())]
    with subprocess.Popen([sys.executable, "-m", "rankfilter", "run", QUESTION, *options]) as process:
        try:
            wait_until(lambda: len(llm.requests) == 2)
            assert workspace.store.runs.get(1).status == "running"
        finally:
            process.kill()
    outcome = load(workspace.store, 1).under()
    assert (outcome.run.status, outcome.decisions.keep.sum()) == ("interrupted", 15)
    assert why(outcome, outcome.decisions.unjudged.argmax()) == "the run ended before judging it"


def test_judge_the_rest_scores_only_what_a_lower_cut_lets_through(workspace, llm):
    snapshot = run_hits(workspace, [*bee_hits(2), OFF_TOPIC, {"title": "Too short"}], WITH_RULES)
    lower = WITH_RULES.changed(min_embedding=0)
    assert "own rules or threshold" in why(snapshot.under(lower), 2)
    judge_the_rest(reopen(workspace, 1), lower)
    assert [c["text"] for c in llm.requests[1].candidates] == [OFF_TOPIC["snippet"]]
    assert not load(workspace.store, 1, snapshot).under(lower).decisions.unjudged.any()


@pytest.mark.parametrize(
    ("policy", "cause"),
    [(LLM_JUDGE, "8 scored too low by the judge"), (NO_JUDGE.changed(min_embedding=0.99), "8 too far from")],
)
def test_when_nothing_is_kept_the_offered_threshold_keeps_the_best(workspace, llm, policy, cause):
    outcome = run_hits(workspace, bee_hits(8, lambda n: n % 5), policy).under()
    advice = advise(outcome)
    assert cause in advice.why
    kept = outcome.under(policy.changed(**advice.thresholds)).decisions.keep
    assert len(advice.best) == 5 and kept[advice.best].all()
    assert advice.offer.endswith(f"keep {kept.sum()}")


def test_threads_may_run_at_once(workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda count: rankfilter.run(QUESTION, hits=bee_hits(count)), range(8)))
    assert [len(result.sources) for result in results] == list(range(8))
    assert rows(
        workspace, "SELECT count(*), count(DISTINCT question_id) FROM runs WHERE status = 'done'"
    ) == [(8, 1)]


def test_the_demo_is_marked_invented_and_never_ages(monkeypatch):
    def ages(today):
        monkeypatch.setattr(demo, "date", type("Date", (date,), {"today": staticmethod(lambda: today)}))
        return [
            (today - date.fromisoformat(hit.date)).days for hit in demo.DEMO.gather("any").hits if hit.date
        ]

    assert ages(date(2027, 1, 1)) == ages(date(2050, 1, 1))
    records = [json.loads(line) for line in (demo.DATA / "demo.jsonl").read_bytes().splitlines()]
    assert list(Counter(record["question"] for record in records).values()) == [63] * 4
    hosts = {record["url"].split("/")[2] for record in records}
    assert all(
        f".{host}".endswith((".example", ".example.org", ".example.com", ".example.net")) for host in hosts
    )
    gathered = demo.DEMO.gather(records[0]["question"].lower())
    assert len(gathered.hits) == 60 and "invented" in gathered.warnings[0]
