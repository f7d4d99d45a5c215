from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter.decisions import causes
from rankfilter.decisions.decide import decide, relevance
from rankfilter.decisions.reasons import against
from rankfilter.decisions.scores import Facts, Scores, ages
from rankfilter.domain.identity import Identity
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, Label

POLICY = Policy.checked(
    {"rules": {"blocked_domains": ["bad.example"], "min_snippet_chars": 40, "max_age_days": 730}}
)
NO_RULES = {"min_snippet_chars": 0, "max_age_days": 0}


def scores(domain="good.example", chars=40, dated="", embedding=0.5, judge=7):
    candidate = Candidate(Identity(("key",)), "Title", "x" * chars, "", domain, dated, 1)
    arrays = (np.array([value], dtype=float) for value in (embedding, judge))
    return Scores(Facts.of([candidate], ages([dated], date(2030, 1, 1))), *arrays)


@pytest.mark.parametrize(
    ("facts", "label", "changes", "cause", "word"),
    [
        ({}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"domain": "bad.example"}, Label.KEEP, {}, causes.BLOCKED, "drop"),
        ({"domain": "a.bad.example"}, Label.NONE, {}, causes.BLOCKED, "drop"),
        ({"domain": "notbad.example"}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"chars": 0, "embedding": 0, "judge": None}, Label.KEEP, {}, causes.LABELLED_KEEP, "keep"),
        ({"judge": 10}, Label.DROP, {}, causes.LABELLED_DROP, "drop"),
        ({}, Label.UNSURE, {}, causes.HIGH_SCORE, "keep"),
        ({"judge": 2}, Label.CONFLICT, {}, causes.LOW_SCORE, "drop"),
        ({"chars": 30}, Label.NONE, {}, causes.TOO_SHORT, "drop"),
        ({"dated": "2028-01-01"}, Label.NONE, {}, causes.TOO_OLD, "drop"),
        ({"dated": "2028-01-02"}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"dated": "2028"}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"dated": "2028-01"}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"chars": 0, "dated": "1900"}, Label.NONE, {"rules": NO_RULES}, causes.HIGH_SCORE, "keep"),
        ({"embedding": 0.249, "judge": 10}, Label.NONE, {}, causes.LOW_EMBEDDING, "drop"),
        ({"embedding": 0.25}, Label.NONE, {}, causes.HIGH_SCORE, "keep"),
        ({"embedding": -0.2, "judge": 6}, Label.NONE, {"min_embedding": 0}, causes.HIGH_SCORE, "keep"),
        ({"embedding": None, "judge": None}, Label.NONE, {}, causes.NOT_EMBEDDED, "unjudged"),
        ({"judge": None}, Label.NONE, {}, causes.NOT_JUDGED, "unjudged"),
        ({"judge": None}, Label.NONE, {"min_score": 0}, causes.NOT_JUDGED, "unjudged"),
        ({"judge": None}, Label.NONE, {"judge": {"model": "none"}}, causes.NO_JUDGE, "keep"),
        ({"judge": 5, "embedding": 1.0}, Label.NONE, {}, causes.LOW_SCORE, "drop"),
        ({"judge": 5, "embedding": 0.4}, Label.NONE, {"min_score": 5.4}, causes.HIGH_SCORE, "keep"),
        ({"judge": 5, "embedding": 0.399}, Label.NONE, {"min_score": 5.4}, causes.LOW_SCORE, "drop"),
    ],
)
def test_the_steps_apply_in_order(facts, label, changes, cause, word):
    decisions = decide(scores(**facts), POLICY.changed(**changes), np.array([label], dtype=np.int8))
    assert (decisions.cause(0), decisions.word(0)) == (cause, word)
    assert [name for name in ("keep", "drop", "unjudged") if getattr(decisions, name)[0]] == [word]


@given(st.integers(0, 10), st.integers(25, 99))
def test_a_threshold_equal_to_the_final_score_keeps(judge, hundredths):
    policy = POLICY.changed(min_score=float(f"{judge}.{hundredths}"))
    assert decide(scores(judge=judge, embedding=hundredths / 100), policy).keep[0]


def test_relevance_without_a_judge_is_ten_times_the_embedding():
    assert relevance(scores(judge=None, embedding=0.913)).tolist() == [9.13]
    assert relevance(scores(judge=None, embedding=-0.1)).tolist() == [0]
    assert relevance(scores(judge=3, embedding=0.9)).tolist() == [3]


@given(st.integers(-1000, 1000), st.integers(1, 999))
def test_a_printed_comparison_is_true_as_printed(millionths, thousandths):
    threshold = thousandths / 1000
    shown, *words, limit = against(round(threshold + millionths / 1e6, 6), threshold).split()
    assert (float(shown) < float(limit)) == (words == ["is", "below"]) == (millionths < 0)
