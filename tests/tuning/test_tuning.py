"""Measuring, improving and choosing a judge."""

import csv
import json

import numpy as np
import pytest

import rankfilter
from rankfilter.decisions.decide import decide_many
from rankfilter.decisions.pool import Pool
from rankfilter.review import policies
from rankfilter.stats.gain import gain
from rankfilter.support.progress import silent
from rankfilter.tuning import suggest, thresholds
from rankfilter.tuning.agreement import Lists
from rankfilter.tuning.split import split
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, labelled_rows, run_hits
from tests.tuning.support import RULE, mendable, sponsored_rows

TWO_JUDGES = LLM_JUDGE.changed(judge={"second_opinion": {"model": "large", "scores": [8]}})


def parts(workspace):
    return split(workspace.store, Pool.of_runs(workspace.store, workspace.store.runs.all()))


def titles(pool):
    return {item.candidate.title for item in pool.items}


@pytest.fixture
def labelled(cli, write, workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    llm.rule = mendable
    cli("import", write("a.jsonl", sponsored_rows()))


@pytest.fixture
def compare(cli, write):
    def run(*compared):
        files = [write(f"{number}.toml", policy.to_toml()) for number, policy in enumerate(compared)]
        return json.loads(cli("compare", *(part for file in files for part in ("--policy", file))).stdout)

    return run


def test_the_split_is_by_question_and_never_moves(labelled, workspace, cli, write):
    first = parts(workspace)
    assert (len(first.work), len(first.test)) == (100, 100)
    assert first.work.by_question.keys().isdisjoint(first.test.by_question)
    cli("import", write("b.jsonl", sponsored_rows(300, 30)[200:]))
    later = parts(workspace)
    assert titles(first.work) < titles(later.work) and titles(first.test) < titles(later.test)


@pytest.mark.parametrize(("count", "is_split"), [(30, False), (80, True)])
def test_one_question_is_split_by_document_once_it_has_enough_labels(workspace, cli, write, count, is_split):
    cli("import", write("a.jsonl", sponsored_rows(count, 1)))
    found = parts(workspace)
    assert len(found.work) + len(found.test) == count and (len(found.test) > 20) == is_split


def test_a_suggestion_keeps_only_what_helps_within_its_budget_and_sees_no_test_label(
    labelled, workspace, llm
):
    found = parts(workspace)
    budget = suggest.budget(workspace, found.work, LLM_JUDGE)
    suggestion = suggest.suggest(workspace, found.work, LLM_JUDGE, silent)
    assert (suggestion.rules, suggestion.helped) == ((RULE,), True) and suggestion.effect.endswith("broke 0")
    assert len(llm.requests) <= budget.requests
    sent = json.dumps([request.body for request in llm.requests])
    assert not [title for title in titles(found.test) if title in sent]


def test_examples_come_only_from_the_part_to_work_on(labelled, workspace, cli, write):
    work = titles(parts(workspace).work)
    cli("policy", "set", write("p.toml", LLM_JUDGE.changed(judge={"examples": 20}).to_toml()))
    examples = workspace.store.policies.active()[1].judge.example
    assert len(examples) == 20 and {example.title for example in examples} <= work


def test_compare_states_the_gain_on_the_test_part_with_money_and_counts_the_looks(
    labelled, workspace, compare
):
    workspace.save_settings(
        workspace.settings().changed(llm={"prices": {"small": [0.1, 0.4], "large": [7, 28]}})
    )
    mended, large = suggest.with_rules(LLM_JUDGE, [RULE]), LLM_JUDGE.changed(judge={"model": "large"})
    found = compare(LLM_JUDGE, mended, large, TWO_JUDGES, LLM_JUDGE.changed(min_score=8))
    base, *others = found["policies"]
    assert [each["gain"]["verdict"] for each in others] == ["better"] * 3 + ["worse"]
    assert (others[0]["test"]["fixed"], others[0]["test"]["broke"]) == (base["test"]["let_in"], 0)
    assert [each["gain"]["confidence"] for each in others[:2]] == [0.95, 0.9833]
    cheap, dear, both = (each["per_thousand"]["money"] for each in (base, *others[1:3]))
    assert dear == pytest.approx(70 * cheap, rel=0.01) and both == pytest.approx(cheap + dear / 2, rel=0.01)
    assert found["looks"] == compare(LLM_JUDGE, mended)["looks"] == 4


def test_looking_spends_no_label_but_choosing_the_judge_does(labelled, workspace, compare, cli):
    compare(LLM_JUDGE, suggest.with_rules(LLM_JUDGE, [RULE]))
    assert workspace.store.labels.compared_count() == 0
    assert "audits now leave those candidates out" in cli("policy", "set", "1.toml").stderr
    assert workspace.store.labels.compared_count() == 200


def test_imported_judges_are_compared_on_what_both_scored(cli, write):
    rows = [
        row | {"coin": n * 7 % 11 if n > 3 else None}
        for n, row in enumerate(labelled_rows(240, questions=12))
    ]
    for column in ("judge_score", "coin"):
        cli("import", write("a.jsonl", rows), "--judge-column", column)
    found = json.loads(cli("compare", "--judge", "judge_score", "--judge", "coin").stdout)
    assert (found["labels"], found["left_out"], found["policies"][1]["gain"]["verdict"]) == (236, 4, "worse")
    assert "there are: judge_score, coin" in cli("compare", "--judge", "dice").stderr


@pytest.mark.parametrize(
    ("questions", "each", "keeps"), [(5, 20, 0.5), (10, 10, 0.2), (25, 4, 0.4), (60, 1, 0.15)]
)
def test_with_labels_dealt_at_random_no_variant_is_called_better_more_often_than_chance(
    questions, each, keeps
):
    rng, groups, trials = np.random.default_rng(0), np.repeat(np.arange(questions), each), 600
    first_look = any_of_ten = 0
    for _ in range(trials):
        wanted, before = rng.random((2, len(groups))) < [[keeps], [0.5]]
        variants = (
            np.where(
                rng.random(len(groups)) < rng.uniform(0.1, 1), rng.random(len(groups)) < rng.random(), before
            )
            for _ in range(10)
        )
        better = [
            gain(wanted, before, after, groups, look).verdict == "better"
            for look, after in enumerate(variants, 1)
        ]
        first_look += better[0]
        any_of_ten += any(better)
    assert first_look / trials <= 0.035 and any_of_ten / trials <= 0.06


def test_a_threshold_is_suggested_for_the_recall_or_the_precision_that_is_wanted(
    labelled, workspace, compare
):
    compare(LLM_JUDGE, LLM_JUDGE)
    lists = Lists.of(workspace, parts(workspace).work, LLM_JUDGE)
    found = thresholds.suggest(lists, LLM_JUDGE.changed(min_score=9), "recall", 0.9)
    assert 4 < found.min_score < 7.7 and lists.under(found).confusion.recall == 1
    assert lists.under(thresholds.suggest(lists, LLM_JUDGE, "precision", 0.6)).confusion.precision >= 0.6
    assert thresholds.suggest(lists, LLM_JUDGE.changed(top_n=1), "recall", 0.9) is None
    as_good = found.changed(min_score=found.min_score + 0.1)
    assert thresholds.suggest(lists, as_good, "recall", 0.9) == as_good


def test_a_few_labels_without_an_error_claim_no_certainty(cli, write):
    rows = [row | {"judge_score": 9 if row["label"] == "keep" else 1} for row in labelled_rows(18)]
    cli("import", write("a.jsonl", rows), "--judge-column", "judge_score")
    found = json.loads(cli("compare", "--judge", "judge_score").stdout)["policies"][1]["work"]
    assert found["recall"] == found["precision"] == {"value": 1, "low": 0.6637, "high": 1}  # nine of nine
    assert found["kappa"] == {"value": 1, "low": None, "high": None}


def test_the_band_is_where_the_second_judge_mends_decisions(labelled, workspace, compare):
    large = LLM_JUDGE.changed(judge={"model": "large"})
    compare(LLM_JUDGE, large)
    work = parts(workspace).work
    assert thresholds.with_second_opinion(workspace, work, LLM_JUDGE, large) == TWO_JUDGES.judge
    assert thresholds.with_second_opinion(workspace, work, large, LLM_JUDGE) is None


def test_a_second_opinion_is_asked_only_for_its_scores_and_each_row_says_who_scored(llm, cli, write):
    llm.rule, policy = mendable, write("p.toml", TWO_JUDGES.to_toml())
    hits = [row | {"question": QUESTION} for row in sponsored_rows(4)]
    assert {source.id for source in rankfilter.run(QUESTION, hits=hits, policy=policy).sources} == {
        "h0",
        "h1",
    }
    assert [(r.body["model"], len(r.candidates)) for r in llm.requests] == [("small", 4), ("large", 2)]
    rows = map(json.loads, cli("export", "--format", "jsonl").stdout.splitlines())
    assert {row["id"] for row in rows if row["judged_by"] == "large-served"} == {"h0", "h3"}


def test_where_the_second_opinion_fails_the_source_is_unjudged(llm, write):
    llm.rule = lambda request: (
        (400, {"error": {"message": "No."}}) if request.body["model"] == "large" else None
    )
    hits = bee_hits(2, [7, 8].__getitem__)
    result = rankfilter.run(QUESTION, hits=hits, policy=write("p.toml", TWO_JUDGES.to_toml()))
    assert {c.id: c.decision for c in result.candidates} == {"h0": "keep", "h1": "unjudged"}


@pytest.mark.parametrize("table", ['model = "large"', "scores = [7]", 'model = "large"\nscores = [11]'])
def test_half_a_second_opinion_is_refused(cli, write, table):
    done = cli("policy", "set", write("p.toml", f"[judge.second_opinion]\n{table}"))
    assert done.exit_code == 1 and "second_opinion.scores" in done.stderr


def test_many_questions_are_decided_as_their_runs_are_with_budget_top_n_and_labels(workspace, llm):
    store, policy = workspace.store, LLM_JUDGE.changed(top_n=2, max_judged=9, learning={"lesson": "none"})
    hits, everything = bee_hits(14, lambda number: number % 10), policy.changed(top_n=0, max_judged=0)
    for number in range(3):
        candidates = run_hits(workspace, hits, everything, f"{QUESTION} Part {number}").findings.candidates
        label(workspace, candidates[number], "keep")
        label(workspace, candidates[9 - number], "drop")
    pool = Pool.of_runs(store, store.runs.all())
    found = decide_many(
        pool.scores(workspace, policy),
        policy,
        pool.questions,
        labels=pool.labelled(store.labels.since).labels,
    )
    for run, _ in pool.by_run():
        real = run_hits(workspace, hits, policy, run.question.text).under().decisions
        assert [found.word(place) for place in pool.run_places[run.id]] == list(map(real.word, range(14)))
    flipped = policies.flips(workspace, pool, policy.changed(max_judged=0), everything)
    assert set(flipped.values()) == {("drop", "keep")}


def test_an_llms_budget_goes_to_the_unlabelled_first(workspace, llm):
    hits = bee_hits(10)
    snapshot = run_hits(workspace, hits, LLM_JUDGE.changed(judge={"model": "none"}))
    for index in snapshot.findings.best_first[:5]:
        label(workspace, snapshot.findings.candidates[index], "keep")
    outcome = run_hits(workspace, hits, LLM_JUDGE.changed(max_judged=5)).under()
    assert outcome.decisions.keep.all()


def test_labels_that_were_edited_in_an_export_are_the_users_corrections(workspace, cli, write, tmp_path):
    candidates = run_hits(workspace, bee_hits(4)).findings.candidates
    me = workspace.settings().reviewer_name
    label(workspace, candidates[0], "keep", me)
    label(workspace, candidates[1], "keep", "colleague")
    label(workspace, candidates[2], "keep", "colleague")
    cli("export", "--format", "csv", "--output", file := tmp_path / "a.csv")
    rows = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    with file.open("w", newline="", encoding="utf-8") as output:
        writer = csv.DictWriter(output, list(rows[0]))
        writer.writeheader()
        writer.writerows(row if row["id"] == "h2" else row | {"label": "drop"} for row in rows)
    assert "3 labels were edited in the export" in cli("import", file).stdout
    assert "0 labels" in (again := cli("import", file).stdout) and "edited" not in again
    exported = list(map(json.loads, cli("export", "--format", "jsonl").stdout.splitlines()))
    assert {row["id"]: (row["label"], row["reviews"]) for row in exported} == {
        **dict.fromkeys(("h0", "h1", "h3"), ("drop", f"{me}: drop")),
        "h2": ("keep", "colleague: keep"),
    }


def test_an_import_accounts_for_every_row(cli, write):
    rows = labelled_rows(6)
    cli("import", write("a.jsonl", rows[:1]))
    said = cli("import", write("b.jsonl", [*rows, *rows[4:]])).stdout
    assert "Added 5 candidates" in said and "2 rows are duplicates" in said and "1 candidate was here" in said
