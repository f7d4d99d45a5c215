import json
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import rankfilter
from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.scores import Facts, Scores
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import PRESETS
from rankfilter.domain.records import Teaching
from rankfilter.review.advice import label_fit
from rankfilter.review.relearning import much_like, propose
from rankfilter.stats.safe_cut import safe_cut
from tests.support import QUESTION, label, run_hits, topic_rows

RANKS = PRESETS["literature"].changed(judge={"model": "small"}, max_judged=0)


@pytest.fixture(autouse=True)
def learning(workspace, llm):
    workspace.store.policies.activate(RANKS, "first")


def run(rows, question=QUESTION, **options):
    result = rankfilter.run(question, hits=rows, **options)
    by_id = {c.id: replace(c, new=True) for c in result.candidates}
    return result, [by_id[row["id"]] for row in rows]


def auc(rows, candidates):
    return roc_auc_score([row["label"] == "keep" for row in rows], [c.score for c in candidates])


def test_labels_reorder_a_later_run_and_drop_only_what_they_show_to_be_safe(cli, write):
    rows = topic_rows(260)
    before, untaught = run(rows[200:])
    assert auc(rows[200:], untaught) < 0.5 and before.lesson is None

    cli("import", write("few.jsonl", rows[:8]))
    _, few = run(rows[200:])
    assert {c.decision for c in few} == {"keep"} and max(
        abs(a.score - b.score) for a, b in zip(few, untaught, strict=True)
    ) < 0.5

    cli("import", write("many.jsonl", rows[:200]))
    after, taught = run(rows[200:])
    assert auc(rows[200:], taught) > 0.95 and after.lesson == 2
    dropped = [
        (row["label"], c.why) for row, c in zip(rows[200:], taught, strict=True) if c.decision == "drop"
    ]
    assert len(dropped) > 15 and all(word == "drop" and "Lower: like '" in why for word, why in dropped)
    assert after.candidates[0].why.endswith("which you kept")
    assert run(rows[200:203])[1][0].score == taught[0].score  # whatever else the run holds


def test_labels_from_under_other_criteria_order_but_never_drop(cli, write):
    rows = topic_rows(260)
    run(rows[:1], criteria="Only about wax.")
    cli("import", write("many.jsonl", rows[:200]))
    assert "drop" in {c.decision for c in run(rows[200:])[1]}
    _, widened = run(rows[200:], criteria="About wax, or about honey.")
    assert {c.decision for c in widened} == {"keep"} and auc(rows[200:], widened) > 0.95


def test_labels_from_the_top_alone_only_reorder_and_more_are_asked_for(workspace, write):
    rows, strict = topic_rows(200), RANKS.changed(min_score=6)
    snapshot = run_hits(workspace, rows, strict)
    candidates = snapshot.findings.candidates
    top = np.argsort(-snapshot.findings.scores.order)[:40]
    for number, place in enumerate(top):
        label(workspace, candidates[place], "drop" if number % 8 == 0 else "keep")
    now = load(workspace.store, 1).under()
    proposal = propose(workspace.store, now)
    assert not len(proposal.change(now).drops) and proposal.change(now).moved and len(proposal.wanted) >= 5
    assert not now.findings.teachings  # until it is applied

    proposal.apply(workspace.store, now.run)
    applied = load(workspace.store, 1, now).under()
    assert applied.decisions.keep.tolist() == now.decisions.keep.tolist() and applied.run.lesson
    assert not proposal.change(applied).moved


def test_a_question_much_like_an_earlier_one_is_offered_and_shares_its_lesson_once_linked(
    workspace, cli, write
):
    rows, reworded = topic_rows(90), "How is honey made by bees?"
    cli("import", write("a.jsonl", rows[:60]))
    store = workspace.store
    assert much_like(store, store.runs.get(run(rows[60:], "Where do swallows winter?")[0].run)) is None
    result, unlinked = run(rows[60:], reworded)
    new = store.runs.get(result.run)
    assert result.lesson is None and much_like(store, new).text == QUESTION

    store.questions.link(new.question.id, 1)
    result, linked = run(rows[60:], reworded)
    assert auc(rows[60:], linked) > 0.95 > auc(rows[60:], unlinked)
    fixed = write("p.toml", RANKS.changed(learning={"lesson": result.lesson}).to_toml())
    store.questions.unlink(new.question.id)
    assert run(rows[60:], reworded)[1] == unlinked and run(rows[60:], reworded, policy=fixed)[1] == linked


def test_an_audit_fixes_the_lesson_and_leaves_out_what_taught_it(workspace, cli, write):
    rows = topic_rows(140)
    cli("import", write("teach.jsonl", rows[:60]))
    cli("import", write("blind.jsonl", rows[60:]), "--independent")
    certificate = json.loads(cli("calibrate", "--apply").stdout)
    assert (certificate["lesson"], certificate["pool"]["candidates"], certificate["pool"]["examples"]) == (
        1,
        80,
        60,
    )
    assert certificate["precision"]["value"] > 0.9
    policy = workspace.store.policies.get(certificate["policy"])
    assert policy.learning.lesson == 1
    result, certified = run(rows)
    assert result.calibration == "certified"

    cli("import", write("later.jsonl", [row | {"label": "keep"} for row in topic_rows(200)[140:]]))
    assert run(rows)[1] == certified
    assert (
        run(
            rows,
            policy=write(
                "p.toml",
                policy.changed(learning={"lesson": "latest"}).to_toml(),
            ),
        )[0].calibration
        == "none"
    )


def test_with_labels_dealt_at_random_every_figure_stays_at_chance(workspace, cli, write, tmp_path):
    """The learner can learn 200 labels by heart, so any leak would show as a precision near 1."""
    chance, policy = random.Random(0), RANKS.changed(min_score=7.3)
    rows = [row | {"label": chance.choice(["keep", "drop"])} for row in topic_rows(400)]
    workspace.store.policies.activate(policy, "first")
    cli("import", write("teach.jsonl", rows[:200]))
    cli("import", write("blind.jsonl", rows[200:]), "--independent")
    result, candidates = run(rows)
    figures = {"AUC of the context": auc(rows, candidates)}

    fit = label_fit(load(workspace.store, result.run).under())
    figures["Review's agreement"] = fit.agreeing / (fit.keeps + fit.drops)
    pool = Pool.of_runs(workspace.store, workspace.store.runs.all())
    wanted, scores = pool.labelled(workspace.store.labels.since).keep, pool.scores(workspace, policy)
    figures["Explore's precision"] = wanted[decide(scores, policy).keep].mean()
    cli("fixture", tmp_path / "fixture")
    figures["a fixture's precision"] = json.loads((tmp_path / "fixture/manifest.json").read_text())["parts"][
        "labelled"
    ]["min_precision"]
    assert "passed, with 0 decisions changed" in cli("check", tmp_path / "fixture").stdout
    sampled = json.loads(cli("calibrate").stdout)["precision"]["value"]
    assert np.count_nonzero(scores.lift) > 190
    assert figures == pytest.approx(dict.fromkeys(figures, 0.5), abs=0.08)
    assert sampled == pytest.approx(0.5, abs=0.15)  # it varies by 0.03 with the audit's order


@given(
    st.lists(st.tuples(st.integers(0, 10), st.floats(-40, 40)), min_size=1, max_size=8), st.integers(0, 100)
)
def test_without_evidence_a_lesson_drops_nothing_and_no_score_moves_against_its_reason(rows, tenths):
    points, lifts = (np.array(each, dtype=float) for each in zip(*rows, strict=True))
    size, policy = len(rows), RANKS.changed(min_score=tenths / 10)
    plain = Scores(Facts([None] * size, np.full(size, 99), np.zeros(size)), np.full(size, 0.31), points)
    taught = plain.taught_by([Teaching(lift) for lift in lifts]).under(policy)
    kept = decide(taught, policy).keep
    assert (kept >= decide(plain, policy).keep).all() and (kept == (taught.final >= policy.min_score)).all()
    assert (
        ((taught.final - plain.final) * lifts >= 0).all()
        and (taught.final >= 0).all()
        and (taught.final < 11).all()
    )


@pytest.mark.parametrize("skill", [0, 1, 3])
def test_a_cut_on_evidence_rarely_loses_a_tenth_of_the_keeps(skill):
    rng, recalls, shares = np.random.default_rng(0), [], []
    for _ in range(100):
        is_keep = rng.random(1_150) < 0.2
        scores = rng.standard_normal(1_150) + skill * is_keep
        kept = scores[150:] >= safe_cut(scores[:150], is_keep[:150], scores[150:]).below
        recalls.append(kept[is_keep[150:]].mean())
        shares.append(1 - kept.mean())
    assert np.mean(np.array(recalls) < 0.9) <= 0.03 and (skill < 3 or np.mean(shares) > 0.5)
