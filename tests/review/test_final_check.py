import numpy as np
import pytest
from scipy.stats import hypergeom

from rankfilter.decisions.snapshot import load
from rankfilter.domain.screening import Screening
from rankfilter.errors import RankfilterError
from rankfilter.exchange.prisma import flow
from rankfilter.review import final_check
from rankfilter.stats import final_check as bound
from rankfilter.stats import stopping
from tests.support import NO_JUDGE, bee_hits, label, run_hits


@pytest.mark.parametrize(("unread", "size", "attempt"), [(60, 20, 1), (60, 45, 2), (25, 25, 1), (90, 9, 3)])
def test_the_bound_errs_no_more_than_its_share_whatever_is_left(unread, size, attempt):
    most = [bound.most_keeps(unread, size, seen, attempt) for seen in range(size + 1)]
    chances = [
        hypergeom.pmf([seen for seen in range(size + 1) if most[seen] < left], unread, left, size).sum()
        for left in range(unread + 1)
    ]
    assert max(chances) <= bound.risk(attempt) and (max(chances) > bound.risk(attempt) / 2 or size == unread)
    assert sum(map(bound.risk, range(1, 40))) <= 0.05


def test_attempts_are_recorded_and_the_sentence_follows_the_labels(workspace, cli):
    store = workspace.store
    snapshot = run_hits(workspace, bee_hits(120), NO_JUDGE.changed(min_embedding=0.99))  # it drops them all
    candidates = snapshot.findings.candidates
    assert final_check.plan(store, snapshot) is None
    for candidate in candidates[:60]:
        label(workspace, candidate, "keep")
    label(workspace, candidates[60], "unsure")

    def latest():
        return final_check.checks(store, load(store, 1))[0]

    for _ in range(2):  # a double click
        final_check.start(store, snapshot, 1, "first")
    sample = [candidates[index] for index in latest().waiting]
    assert len(store.final_checks.of_run(1)) == 1 and len(latest().attempt.unread) == 59
    for place, candidate in enumerate(sample):
        assert "confidence" not in cli("brief", "--format", "md").stdout if place < 2 else not latest().passed
        label(workspace, candidate, "drop")
    passed = latest()
    assert (
        passed.passed
        and f"at least {passed.percent}% of the relevant records among these 120" in passed.sentence
    )
    assert f"sample of {len(sample)} of the 59 unread held 0 more" in cli("brief", "--format", "md").stdout

    for candidate in sample[:3]:
        label(workspace, candidate, "unsure")
    doubtful = latest().percent
    label(workspace, candidates[0], "")  # now unread, and never drawn from
    assert latest().percent < doubtful < 95 and not latest().passed

    run_hits(workspace, bee_hits(120))
    assert final_check.plan(store, load(store, 2)).attempt == 2  # a new run is no fresh start


def test_the_estimates_fall_as_the_keeps_dry_up():
    order = np.random.default_rng(0).random(1_000) < 0.7 * np.exp(-np.arange(1_000) / 120)
    assert stopping.remaining_keeps(order[:20], 1_000) is None
    early, late = (stopping.remaining_keeps(order[:seen], 1_000) for seen in (150, 600))
    assert early[0] <= order[150:].sum() <= early[2] and late[0] <= order[600:].sum() <= late[2] < early[1]
    more = stopping.still_to_read(order[:300], 1_000)
    assert [stopping.can_stop(np.pad(order[:300], (0, n)), 1_000) for n in (more - 1, more)] == [False, True]


def test_a_questions_reasons_and_words_are_tidied_and_bounded():
    assert Screening.typed(" a, b \n\nc\nc", "x, y*;z", "") == Screening(("a, b", "c"), ("x", "y*", "z"))
    assert Screening.typed("", "", "") == Screening()
    with pytest.raises(RankfilterError, match="10 drop reasons"):
        Screening.typed("\n".join("0123456789"), "", "")


def test_a_random_order_seldom_gets_advice_to_stop_too_soon():
    rng, too_soon = np.random.default_rng(0), 0
    for _ in range(200):
        order = rng.permutation(np.arange(600) < 60)
        ends = np.flatnonzero(order)[:57]  # just before each keep, while fewer than 95% are found
        too_soon += any(stopping.can_stop(order[:end], len(order)) for end in ends)
    assert too_soon <= 10


def test_after_a_block_the_check_counts_the_keeps_that_prisma_includes(workspace):
    store = workspace.store
    snapshot = run_hits(workspace, bee_hits(60), NO_JUDGE)
    for candidate in snapshot.findings.candidates[:18]:
        label(workspace, candidate, "keep")
    final_check.start(store, snapshot, 1, "first")
    store.runs.set_reviewed_policy(1, NO_JUDGE.blocking("hive0.example"))
    outcome = load(store, 1).under()
    assert final_check.checks(store, outcome)[0].before == flow(store, outcome).sought.total == 12


def test_a_doubt_can_be_settled_and_reading_everything_outranks_any_figure(workspace, cli):
    store = workspace.store
    snapshot = run_hits(workspace, bee_hits(60), NO_JUDGE)
    candidates = snapshot.findings.candidates
    for candidate in candidates[:12]:
        label(workspace, candidate, "keep")
    final_check.start(store, snapshot, 1, "first")
    first, *rest = (candidates[index] for index in final_check.checks(store, load(store, 1))[0].waiting)
    label(workspace, first, "unsure")
    assert final_check.checks(store, load(store, 1))[0].hangs_on_doubts
    for candidate in (first, *rest[:2]):
        label(workspace, candidate, "keep")
    assert not final_check.checks(store, load(store, 1))[0].hangs_on_doubts
    for candidate in set(candidates[12:]) - {first, *rest[:2]}:
        label(workspace, candidate, "drop")
    brief = cli("brief", "--format", "md").stdout
    assert "All 60 records were screened" in brief and "confidence" not in brief
