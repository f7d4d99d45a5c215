"""The statistics, on synthetic pools and against other libraries."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as reference

from rankfilter.audits import simulate
from rankfilter.decisions.scores import Facts, Scores
from rankfilter.domain.policy import load_policy
from rankfilter.domain.promises import Terms
from rankfilter.stats import measures, stopping, tolerance

POLICY = load_policy("literature")
TRIALS = 500
ALLOWED = 0.05 + 3 * (0.05 * 0.95 / TRIALS) ** 0.5


def audits(policy, scores, is_keep, recall, confidence, keeps, trials, seed):
    terms, one_question = Terms("pool", recall, confidence, keeps), np.zeros(len(is_keep), dtype=int)
    return simulate.audits(policy, terms, scores, one_question, is_keep, trials, seed)


def pool(skill, share=0.3, size=3_000, tied=False):
    rng = np.random.default_rng(1)
    is_keep = rng.random(size) < share
    embedding = np.round(np.clip(rng.normal(0.3 + 0.05 * skill * is_keep, 0.12), -1, 1), 6)
    judge = np.clip(np.round(rng.normal(4 + 2 * skill * is_keep, 2)), 0, 10)
    facts = Facts(
        [SimpleNamespace(hit_count=1, retracted=False)] * size,
        np.zeros(size, dtype=int),
        np.full(size, np.nan),
    )
    return Scores(
        facts, embedding * 0 + 0.5 if tied == "both" else embedding, judge * 0 + 7 if tied else judge
    ), is_keep


@pytest.mark.parametrize(
    ("recall", "needed"),
    [(0.8, [14, 22, 30, 37, 50]), (0.9, [29, 46, 61, 76, 103]), (0.95, [59, 93, 124, 153, 208])],
)
def test_keeps_buy_cuts(recall, needed):
    for cuts, keeps in zip((1, 2, 3, 4, 6), needed, strict=True):
        assert tolerance.keeps_needed(recall, 0.95, cuts) == keeps
        assert (tolerance.cuts(keeps - 1, recall, 0.95), tolerance.cuts(keeps, recall, 0.95)) == (
            cuts - 1,
            cuts,
        )


def test_the_lowest_embedding_is_set_aside_and_thresholds_round_down():
    embedding, final = np.array([0.5, 0.1239, 0.3, 0.4]), np.array([9.5, 1.1239, 4.3, 6.4009])
    assert tolerance.thresholds(embedding, final, 3, True) == tolerance.Thresholds(0.123, 6.4)
    assert tolerance.thresholds(embedding, final, 2, True) == tolerance.Thresholds(0, 4.3)
    assert tolerance.thresholds(embedding, final, 3, False) == tolerance.Thresholds(0.4, 0)


@pytest.mark.parametrize("judge", ["local", "none"])
@pytest.mark.parametrize(
    "kind",
    [
        {"skill": 2},
        {"skill": 0},
        {"skill": -2},
        {"skill": 1, "tied": True},
        {"skill": 1, "tied": "both"},
        {"skill": 2, "share": 0.03},
    ],
    ids=str,
)
def test_the_guarantee_holds_whatever_the_judge(kind, judge):
    scores, is_keep = pool(**kind)
    trials = audits(POLICY.changed(judge={"model": judge}), scores, is_keep, 0.9, 0.95, 61, TRIALS, 0)
    assert np.mean([kept[is_keep].mean() < 0.9 for _, kept in trials]) <= ALLOWED


def test_a_naive_threshold_fails_the_same_check_and_a_good_judge_gives_precision():
    scores, is_keep = pool(2)
    missed, precision = [], []
    for labelled, kept in audits(POLICY, scores, is_keep, 0.9, 0.95, 61, TRIALS, 0):
        assert is_keep[labelled].sum() == 61 and is_keep[labelled[-1]]
        naive = np.quantile(scores.final[labelled][is_keep[labelled]], 0.1)
        missed.append((scores.final[is_keep] >= naive).mean() < 0.9)
        precision.append(is_keep[kept].mean())
    assert np.mean(missed) > 0.3 > ALLOWED and np.mean(precision) > 1.4 * is_keep.mean()


@given(st.integers(10, 150), st.sampled_from([0.7, 0.8, 0.9, 0.95]), st.integers(-2, 2))
def test_a_census_always_reaches_the_recall(size, recall, skill):
    scores, is_keep = pool(skill, 0.4, size)
    [(labelled, kept)] = audits(POLICY, scores, is_keep, recall, 0.95, 200, 1, 0)
    assert len(labelled) == size and kept[is_keep].mean() >= recall


@pytest.mark.parametrize("seed", range(5))
def test_the_metrics_are_scikit_learn_s(seed):
    rng = np.random.default_rng(seed)
    wanted, weights = rng.random(200) < 0.4, rng.integers(1, 4, 200).astype(float)
    scores = np.round(rng.normal(4 + 2 * wanted, 2))
    kept, ranking, found = (
        scores >= 6,
        measures.Ranking(wanted, scores),
        measures.Confusion.of(wanted, scores >= 6),
    )
    assert (
        measures.kappa(wanted, kept, weights),
        ranking.auc(weights),
        found.recall,
        found.precision,
    ) == pytest.approx(
        (
            reference.cohen_kappa_score(wanted, kept, sample_weight=weights),
            reference.roc_auc_score(wanted, scores, sample_weight=weights),
            reference.recall_score(wanted, kept),
            reference.precision_score(wanted, kept),
        )
    )
    share = measures.share(seed, 4)
    assert (share.low, share.high) == pytest.approx(tuple(stats.binomtest(seed, 4).proportion_ci()))


@given(st.lists(st.booleans(), min_size=1, max_size=25), st.integers(0, 40), st.integers(5, 30))
def test_the_stopping_test_is_the_hypergeometric_one(start, drops, unseen):
    is_keep = np.array([True, *start, *[False] * drops])
    missed = int(is_keep.sum() / 0.8 + 1e-9) + 1 - is_keep.sum()
    runs = [(length, is_keep[-length:].sum()) for length in range(1, len(is_keep) + 1)]
    expected = (
        0 if missed > unseen else min(stats.hypergeom.cdf(k, unseen + n, k + missed, n) for n, k in runs)
    )
    assert stopping.p_value(is_keep, len(is_keep) + unseen, 0.8) == pytest.approx(expected)


@pytest.mark.parametrize(("promise", "at_least"), [("future", 1), ("enough", 1), ("enough", 3)])
@pytest.mark.parametrize("kind", [{"skill": 2}, {"skill": -2}, {"skill": 1, "tied": "both"}], ids=str)
def test_the_promises_on_new_questions_hold_whatever_the_judge(kind, promise, at_least):
    scores, is_keep = pool(**kind)
    questions = np.sqrt(np.arange(len(is_keep)) * 8).astype(int)  # 155, of 1 to 39 candidates
    terms = Terms(promise, 0.9, 0.95, 29, at_least)
    reached = [
        measures.share_reached(promise, at_least, questions, is_keep, kept)
        for _, kept in simulate.audits(POLICY, terms, scores, questions, is_keep, TRIALS, 0)
    ]
    assert np.mean(np.less(reached, 0.9)) <= ALLOWED
    assert "tied" in kind or np.mean(reached) < 0.995, "keeping everything would pass too"


def test_what_each_promise_measures():
    questions = np.array([0, 0, 0, 0, 1, 1, 2])
    wanted, kept = np.array([[1, 1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 1, 1]], dtype=bool)
    asked = (("pool", 1), ("future", 1), ("enough", 1), ("enough", 3), ("enough", 4))
    assert [measures.share_reached(*each, questions, wanted, kept) for each in asked] == [
        0.6,
        0.375,
        0.5,
        1,
        0,
    ]
