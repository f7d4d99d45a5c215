"""The promises on new questions, and the ways to a false certificate, through the real workspace."""

import json
from pathlib import Path

import pytest

import rankfilter
from rankfilter.audits import audit, certify, forecast, report
from rankfilter.decisions import audit_state, evidence
from rankfilter.decisions.pool import Pool
from tests.fake_llm import FakeLlm, completion, usual_answer
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, labelled_rows

QUICK = ("--recall", 0.7, "--confidence", 0.9)  # 7 questions


@pytest.fixture(autouse=True)
def llm_judge(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")


def question_rows(number, keeps=(2, 5)):
    """Note n ranks n + 1."""
    return [
        hit | {"question": f"{QUESTION} Part {number}", "label": "keep" if n in keeps else "drop"}
        for n, hit in enumerate(bee_hits(8, lambda n: 9 - n))
    ]


def calibrate(cli, *options):
    return json.loads(cli("calibrate", *options).stdout)


def ask(rows, **options):
    return rankfilter.run(rows[0]["question"], **{"hits": rows} | options)


def everything(store):
    return Pool.of_runs(store, store.runs.all())


def latest(store):
    started = store.audits.all()[0]
    return audit_state.progress(store, started, audit_state.frozen_pool(store, started))


@pytest.fixture
def questions(cli, write):
    cli("import", write("a.jsonl", [row for n in range(9) for row in question_rows(n)]), "--independent")


def test_enough_sets_top_n_and_certifies_only_new_runs_like_the_audited(workspace, questions, cli, services):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    assert "needs 29 questions" in calibrate(cli, "--promise", "enough")["missing"]
    assert calibrate(cli, "--promise", "enough", "--at-least", 2, *QUICK)["top_n"] == 6
    found = calibrate(cli, "--promise", "enough", *QUICK, "--apply")
    assert (found["top_n"], found["min_score"], found["labels"]["used"], found["dropped"]) == (
        3,
        0,
        21,
        0.625,
    )
    assert (found["precision"]["value"], found["precision_of_everything"]["value"]) == (0.3333, 0.25)
    new = question_rows(99)
    context = ask(new).context()
    assert (context["count"], context["calibration"], context["promise"]) == (3, "certified", "enough")
    for options, expected in (
        ({"top_n": 5}, "certified"),
        ({"no_store": True}, "certified"),
        ({"top_n": 2}, "none"),
        ({"hits": bee_hits(30)}, "estimated"),
        ({"hits": new[:2]}, "estimated"),
        ({"providers": "wikipedia", "results": 2}, "estimated"),
        ({"criteria": "Only field trials"}, "estimated"),
    ):
        result = ask(new, **options)
        assert (result.calibration, bool(result.promise)) == (expected, expected == "certified"), options
    page = report.as_html(certify.as_json(workspace, workspace.store.audits.certificates(2)[0]))
    assert "the top 3 hold one" in page and "3, 3, 3" in page and "against 25%" in page


@pytest.mark.parametrize(
    ("promise", "old", "new"),
    [("enough", "top_n = 3", "top_n = 2"), ("future", "min_score = ", "min_score = 8 #")],
)
def test_a_fixture_guards_the_promise(questions, cli, promise, old, new):
    assert (
        calibrate(cli, "--promise", promise, *QUICK, "--apply")["promise"]
        == ask(question_rows(99)).promise
        == promise
    )
    cli("fixture", "fixture")
    assert json.loads(Path("fixture/manifest.json").read_text())["promise"] == promise
    assert cli("check", "fixture").exit_code == 0
    (policy := Path("fixture/policy.toml")).write_text(policy.read_text().replace(old, new))
    assert cli("check", "fixture", "--min-recall", 0, "--min-precision", 0).exit_code == 1


def test_only_the_unbroken_start_of_the_questions_counts_and_doubt_goes_the_safe_way(workspace, cli):
    store = workspace.store
    for number in (*range(9), 0):
        ask(question_rows(number))
    assert "needs 7 more questions" in calibrate(cli, "--promise", "enough", *QUICK)["missing"]
    state = latest(store)
    first, *others = (
        [state.pool.items[i].candidate for i in places] for places in state.pool.run_places.values()
    )
    assert (len(others), len(state.due), [c.title[-1] for c in first]) == (8, 7, list("01234567"))
    for question in others:
        label(workspace, question[0], "keep", "second", origin="audit")
    label(workspace, first[0], "unsure", origin="audit")
    assert (latest(store).counted, latest(store).due, latest(store).cuts) == ([], [1], 0)
    for candidate in first[1:]:
        label(workspace, candidate, "drop", origin="audit")
    found = calibrate(cli, "--promise", "enough", *QUICK, "--apply")
    assert (found["top_n"], found["questions_without_a_keep"], found["labels"]["reviewers"]) == (
        1,
        1,
        ["first", "second"],
    )

    one, other = state.pool.questions[[8, 16]].tolist()
    store.questions.link(one, other)
    assert "is withdrawn" in ask(question_rows(99)).warnings[0]
    assert calibrate(cli, "--promise", "enough", *QUICK)["pool"]["questions"] == 8
    assert ask(question_rows(99)).promise == "enough"


def test_a_question_that_taught_the_filter_is_neither_audited_nor_certified(workspace, questions, cli):
    store = workspace.store
    store.policies.activate(LLM_JUDGE.changed(learning={"lesson": "latest"}), "first")
    label(workspace, store.candidates.of_run(1)[0], "keep", "second")
    found = calibrate(cli, "--promise", "future", *QUICK, "--apply")
    assert found["pool"]["examples"] == 8 and f"{QUESTION} Part 0" not in found["questions"]
    assert [ask(question_rows(n)).calibration for n in (0, 99)] == ["estimated", "certified"]


def test_the_forecast_never_asks_for_more_labels_than_there_are_candidates(workspace):
    ask(labelled_rows(200))
    planned = audit.plan(workspace.store, everything(workspace.store), LLM_JUDGE, audit.usual_terms())
    assert forecast.likely_labels(planned) == (122, 200)


@pytest.fixture
def certified(cli, write):
    rows = labelled_rows(160)
    cli("import", write("a.jsonl", rows), "--independent")
    assert calibrate(cli, "--apply")["certified"] and ask(rows).promise == "pool"
    return rows


def test_a_certificate_covers_the_text_that_was_scored(certified, cli):
    assert (
        ask([row | {"snippet": row["snippet"] + " Again."} for row in certified]).calibration == "estimated"
    )
    assert "Added 0 candidates, 0 labels" in cli("import", "a.jsonl", "--independent").stdout
    assert "needs 61 more keeps" in calibrate(cli, "--new")["missing"]


def test_labels_count_only_under_their_criteria(workspace, certified, cli):
    workspace.store.questions.edit(1, certified[0]["question"], "Only field trials")
    assert "criteria changed" in calibrate(cli)["missing"]
    assert ask(certified).calibration == "estimated"
    assert "needs 61 more keeps" in calibrate(cli)["missing"]


def test_labels_that_compared_judges_cannot_certify(workspace, cli, write):
    store = workspace.store
    cli("import", write("a.jsonl", labelled_rows(160)), "--independent")
    free, held = evidence.for_comparing(store, everything(store), [])
    assert (len(free), len(held)) == (0, 160)
    evidence.give_up(store, held)
    assert "helped to choose its judge" in calibrate(cli)["missing"]


@pytest.mark.parametrize(
    ("value", "origin"), [("", "table"), ("drop", "table"), ("drop", "audit"), ("drop", "ruling")]
)
def test_changing_an_audits_label_withdraws_its_certificate_and_undo_restores_it(
    workspace, certified, value, origin
):
    state = latest(workspace.store)
    candidate = state.pool.items[state.draws[0]].candidate
    label(workspace, candidate, "drop", "a colleague")
    assert ask(certified).calibration == "certified"
    edit = label(workspace, candidate, value, "imported", origin=origin)
    result = ask(certified)
    assert (result.calibration, result.promise) == ("none", None) and "withdrawn" in result.warnings[0]
    listed = certify.as_json(workspace, workspace.store.audits.certificates(1)[0])
    assert not listed["certified"] and "no longer holds" in report.as_html(listed)
    label(workspace, candidate, "", "imported", origin=origin, undoes=edit.uid)
    assert ask(certified).calibration == "certified"


def test_a_judge_chosen_after_a_certificate_is_not_certified_on_its_sample(workspace, certified, cli):
    used = len(latest(workspace.store).counted)
    workspace.store.policies.set_for_question(1, {"judge.model": "large"}, "first")
    assert calibrate(cli)["pool"]["examples"] == calibrate(cli, "--new")["pool"]["examples"] == used


def test_another_endpoint_or_served_model_is_reported(certified, cli, llm, monkeypatch):
    assert calibrate(cli)["served_by"] == [{"model": "small-served", "endpoint": llm.url}]
    with FakeLlm() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        result = ask(certified)
        assert result.calibration == "estimated" and other.url in result.warnings[0]
        assert f"the judge is now at {other.url}" in calibrate(cli)["missing"]
        assert calibrate(cli, "--new")["served_by"][0]["endpoint"] == other.url
        assert ask(certified).calibration == "certified"
        cli("prune", "--older-than", 0)  # and with it the cache
        other.rule = lambda request: completion(json.dumps(usual_answer(request.message)), model="newer")
        assert "this run by newer" in ask(certified).warnings[0]


def test_an_imported_judge_is_not_overwritten_and_can_be_audited_and_exported(workspace, cli, write):
    store, rows = workspace.store, [row | {"judge_score": 1} for row in labelled_rows(6)]
    ask(rows)
    cli("import", write("a.jsonl", rows[:5]))
    [judge] = everything(store).imported_judges(store)
    planned = audit.plan(
        store, everything(store), LLM_JUDGE.model_copy(update={"judge": judge}), audit.usual_terms()
    )
    with pytest.raises(audit.Missing, match="no score for 1 candidate"):
        audit.start(workspace, planned, "first")

    def exported():
        lines = cli("export", "--format", "jsonl", "--judge", "judge_score").stdout.splitlines()
        return {json.loads(line)["judge_score"] for line in lines}

    second = write("b.jsonl", [row | {"judge_score": 2} for row in rows])
    assert "--judge-name" in cli("import", second).stderr and exported() == {1, None}
    assert "5 of those scores replace" in cli("import", second, "--judge-name", "judge_score").stdout
    assert exported() == {2} and audit.start(workspace, planned, "first")


def test_a_check_that_cannot_fail_is_refused(cli, write):
    cli("import", write("a.jsonl", [row | {"date": "2001"} for row in labelled_rows(6)]))
    cli("policy", "set", write("p.toml", "rules.max_age_days = 730"))
    assert "could never fail" in cli("fixture", "old").stderr


def test_a_simulation_of_enough_labels_from_the_top_and_cuts_the_whole_file(cli, write):
    rows = [
        row | {"id": f"{n}-{place}", "judge_score": 9 - place}
        for n in range(3)
        for place, row in enumerate(question_rows(n))
    ]
    trial = json.loads(
        cli("simulate", "audit", write("a.jsonl", rows), "--promise", "enough", "--trials", 1).stdout
    )
    assert [id_[-1] for id_ in trial["labelled"]] == list("012") * 29
    assert set(trial["dropped"]) == {f"{n}-{place}" for n in range(3) for place in range(3, 8)}


def test_future_holds_for_one_who_counts_each_copy_of_a_source(cli, write):
    """The worst keep of each question came back five times."""
    hits = [row for n in range(3) for row in question_rows(n, range(8))]
    hits = [hit | {"judge_score": 9 - n % 8} for n, hit in enumerate(hits)]
    hits = [hit | {"id": n} for n, hit in enumerate(hits + hits[7::8] * 4)]
    options = ("--promise", "future", *QUICK, "--trials", 300)
    trials = map(json.loads, cli("simulate", "audit", write("a.jsonl", hits), *options).stdout.splitlines())
    assert sum(len(trial["dropped"]) > 0.3 * len(hits) for trial in trials) <= 0.1 * 300


@pytest.mark.parametrize(
    ("keeps", "cause"), [(range(8), "little to drop"), ((0, 7), "score low. What would help: a rubric")]
)
def test_a_small_gain_is_given_its_real_cause(cli, write, keeps, cause):
    cli("import", write("a.jsonl", question_rows(0, keeps)), "--independent")
    assert cause in report.small_gain(calibrate(cli))
