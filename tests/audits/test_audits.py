import json

import pytest

import rankfilter
from rankfilter.audits import audit, certify, report
from rankfilter.decisions import audit_state, evidence
from rankfilter.decisions.pool import Pool
from rankfilter.domain.promises import Terms
from rankfilter.pipeline.examples import with_examples
from tests.support import LLM_JUDGE, QUESTION, WITH_RULES, bee_hits, label, labelled_rows, run_hits


@pytest.fixture(autouse=True)
def llm_judge(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")


def everything(workspace):
    return Pool.of_runs(workspace.store, workspace.store.runs.all())


def start(workspace, policy=LLM_JUDGE, keeps=14):
    store = workspace.store
    planned = audit.plan(store, everything(workspace), policy, Terms("pool", 0.8, 0.95, keeps))
    pool = audit_state.frozen_pool(store, started := audit.start(workspace, planned, "first"))
    return [item.candidate for item in pool.items], lambda: audit_state.progress(store, started, pool)


def test_only_the_unbroken_start_of_blind_labels_counts(workspace):
    run_hits(workspace, [*bee_hits(30), {"title": "Too short"}], WITH_RULES)
    order, progress = start(workspace, WITH_RULES)
    assert (len(order), progress().audit.outside_rules) == (30, 1)
    label(workspace, order[0], "keep")
    label(workspace, order[0], "a note carries the label along", field="note", origin="audit")
    label(workspace, order[1], "unsure", origin="audit")
    assert (len(progress().counted), progress().due[:2]) == (0, [0, 2])
    mistake = label(workspace, order[0], "drop", origin="audit")
    assert (len(progress().counted), len(progress().draws)) == (2, 1)
    label(workspace, order[0], "", origin="audit", undoes=mistake.uid)
    assert len(progress().counted) == 0
    assert workspace.store.labels.history(1, order[0].identity)[-1].label == "keep"
    with pytest.raises(audit.Missing, match="needs 14 more keeps"):
        certify.certify(workspace, progress())

    for candidate in (order[0], *order[2:20]):
        label(workspace, candidate, "keep", "second", origin="audit")
    label(workspace, order[3], "drop", "second")
    assert (len(progress().counted), progress().due) == (14, [])


def test_a_further_audit_of_a_pool_continues_its_order(workspace):
    run_hits(workspace, bee_hits(30), LLM_JUDGE)
    order, _ = start(workspace)
    label(workspace, order[0], "keep", origin="audit")
    run_hits(workspace, bee_hits(30)[::-1], LLM_JUDGE)
    again, progress = start(workspace, keeps=22)
    assert again == order != sorted(order, key=lambda candidate: candidate.id)
    assert (len(progress().counted), len(workspace.store.audits.all())) == (1, 2)


def test_examples_are_never_audited_and_audit_labels_are_never_examples_nor_compare_judges(workspace):
    shown, audited, _ = run_hits(workspace, bee_hits(3), LLM_JUDGE).findings.candidates
    label(workspace, shown, "keep")
    label(workspace, audited, "keep", origin="audit")
    policy, _ = with_examples(workspace.store, LLM_JUDGE.changed(judge={"examples": 2}))
    assert [example.title for example in policy.judge.example] == [shown.title]
    assert shown not in start(workspace, policy)[0]
    assert [
        len(evidence.for_comparing(workspace.store, everything(workspace), judges)[0])
        for judges in ([], [policy.judge])
    ] == [1, 0]


def test_what_an_audit_still_needs_leaves_out_the_labels_past_a_gap(workspace):
    run_hits(workspace, bee_hits(60), LLM_JUDGE)
    order, progress = start(workspace)

    def give(places):
        for place in places:
            last = label(workspace, order[place], "drop" if place % 2 == 0 else "keep", origin="audit")
        return last

    give(range(10))
    assert progress().missing == "Audit 1 needs 9 more keeps, which will take about 18 more labels."
    give(range(12, 20))
    assert progress().missing == "Audit 1 needs 9 more keeps, which will take about 10 more labels."
    last = give([*range(20, 28), 11, 10])
    assert progress().missing == ""
    label(workspace, order[10], "", origin="audit", undoes=last.uid)
    assert progress().missing == "Audit 1 needs at most 1 more label."


def test_from_an_import_to_a_certified_context(workspace, cli, write):
    rows = labelled_rows(240, questions=6)
    cli("import", write("unlabelled.jsonl", [row | {"label": ""} for row in rows]))
    missing = cli("calibrate", "--apply")
    assert missing.exit_code == 1 and "needs 61 more keeps" in json.loads(missing.stdout)["missing"]

    cli("import", write("a.jsonl", rows), "--independent")
    certificate = json.loads(cli("calibrate", "--apply").stdout)
    assert certificate["guarantee"].startswith("With 95% confidence, this policy keeps at least 90%")
    assert certificate["guarantee"].endswith("of 240 candidates that pass your rules.")
    assert "against" in certificate["worth"] and 0.1 < certificate["dropped"] < 0.6
    sample = workspace.store.audits.certificates(1)[0].body["sample"]
    keeps = sorted((item["embedding"], item["score"]) for item in sample if item["keep"])
    assert len(keeps) == 61 and certificate["cuts"] == {"embedding": 1, "score": 2}
    assert 0 <= keeps[0][0] - certificate["min_embedding"] < 0.001
    assert 0 <= sorted(score for _, score in keeps[1:])[1] - certificate["min_score"] < 0.001
    active = workspace.store.policies.get(certificate["policy"])
    assert (active.min_score, active.max_judged) == (certificate["min_score"], 0)

    question, hits = rows[0]["question"], [row for row in rows if row["question"] == rows[0]["question"]]
    assert rankfilter.run(question, hits=hits).context()["calibration"] == "certified"
    assert rankfilter.run(question, hits=[*hits, *bee_hits(241)[-1:]]).calibration == "estimated"
    assert rankfilter.run(QUESTION, hits=hits).calibration == "none"
    assert (
        rankfilter.run(
            question, hits=hits, policy=write("p.toml", active.changed(min_score=9).to_toml())
        ).calibration
        == "none"
    )

    workspace.store.policies.activate(LLM_JUDGE.blocking("hive0.example"), "first")
    assert "only an estimate" in json.loads(cli("calibrate").stdout)["missing"]
    assert rankfilter.run(question, hits=hits).calibration == "estimated"
    for item in everything(workspace).items:
        if item.run.origin != "import" and (
            item.run.question.text == QUESTION or "240" in item.candidate.title
        ):
            label(workspace, item.candidate, "keep", origin="audit")
    fresh = json.loads(cli("calibrate", "--new", "--apply").stdout)
    assert fresh["pool"]["candidates"] + fresh["pool"]["examples"] > 160 and fresh["pool"]["examples"] > 50
    assert rankfilter.run(question, hits=hits).calibration == "certified"


@pytest.mark.parametrize(
    "change",
    [
        {"judge": {"rubric": "Other."}},
        {"judge": {"model": "local"}},
        {"embedder": "other"},
        {"rules": {"max_age_days": 9}},
    ],
)
def test_another_model_or_rule_ends_it(workspace, change):
    run_hits(workspace, bee_hits(2), LLM_JUDGE)
    terms = start(workspace)[1]().audit
    assert audit.serves(terms, LLM_JUDGE.changed(min_score=2)) and not audit.serves(
        terms, LLM_JUDGE.changed(**change)
    )


def test_a_small_pool_gives_a_census_once_the_judge_has_scored_it(workspace, llm, cli, write):
    cli("import", write("a.jsonl", labelled_rows(40)), "--independent", "--reviewer", "<b>Both</b>")
    llm.script = [(402, {})] * 3
    assert "credit is spent" in json.loads(cli("calibrate").stdout)["missing"]
    llm.script = []
    certificate = json.loads(cli("calibrate").stdout)
    assert certificate["method"] == "census" and certificate["exact_recall"] >= 0.9
    page = report.as_html(certify.as_json(workspace, workspace.store.audits.certificates(1)[0]))
    assert "Every candidate was labelled" in page and "<svg" in page and "&lt;b&gt;Both" in page


def test_a_simulation_names_every_member_of_a_dropped_group(cli, write):
    rows = labelled_rows(80)
    done = cli(
        "simulate",
        "audit",
        write("a.jsonl", [*rows, rows[0] | {"id": "copy"}]),
        "--recall",
        0.8,
        "--keeps",
        14,
        "--trials",
        5,
    )
    trials = list(map(json.loads, done.stdout.splitlines()))
    assert (
        len(trials) == 5
        and done.stdout
        == cli("simulate", "audit", "a.jsonl", "--recall", 0.8, "--keeps", 14, "--trials", 5).stdout
    )
    for trial in trials:
        assert sum(int(id_[1:]) % 2 for id_ in trial["labelled"]) == 14 and {"h0", "copy"} <= set(
            trial["dropped"]
        )
    assert "at least 29" in cli("simulate", "audit", "a.jsonl", "--keeps", 28).stderr
