import sqlite3

import pytest

from rankfilter.decisions.context import build_result
from rankfilter.decisions.explain import why
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Label
from rankfilter.review.advice import LabelFit, label_fit
from rankfilter.store.labels import Edit
from tests.support import LLM_JUDGE, bee_hits, label, rows, run_hits

TEXT = bee_hits(1)[0]["snippet"]
URL, DOI = "https://journal.example/a", "10.1000/a"


def label_of(workspace, hit, **options):
    return Label(run_hits(workspace, [hit], **options).standings.labels[0])


def test_a_label_belongs_to_the_question_and_document_not_the_run(workspace):
    [hit] = bee_hits(1)
    label(workspace, run_hits(workspace, [hit]).findings.candidates[0], "drop")
    today = hit | {"id": "other", "snippet": "Reworded.", "url": hit["url"] + "?utm_source=x"}
    assert label_of(workspace, today, question=" how do BEES make honey") == Label.DROP
    assert label_of(workspace, hit, question="How do wasps make paper?") == Label.NONE
    assert label_of(workspace, hit | {"url": "https://other.example"}) == Label.NONE


@pytest.mark.parametrize(
    ("labelled", "later", "follows"),
    [
        ({"url": URL}, {"url": URL, "doi": DOI}, True),
        ({"url": URL, "doi": DOI}, {"url": URL}, True),
        ({"url": URL, "doi": DOI}, {"url": f"https://doi.org/{DOI}"}, True),
        ({}, {"url": URL}, True),
        ({"url": URL, "doi": DOI}, {"url": URL, "doi": "10.1000/b"}, False),
    ],
)
def test_a_label_follows_its_document_under_another_key(workspace, labelled, later, follows):
    label(workspace, run_hits(workspace, [labelled | {"snippet": TEXT}]).findings.candidates[0], "keep")
    assert label_of(workspace, later | {"snippet": TEXT}) == (Label.KEEP if follows else Label.NONE)


def test_opposite_labels_in_one_group_are_no_conflict_with_oneself(workspace):
    apart = run_hits(workspace, [{"url": URL, "title": "One"}, {"doi": DOI, "title": "Two"}])
    for candidate, value in zip(apart.findings.candidates, ("keep", "drop"), strict=True):
        label(workspace, candidate, value)
    joined = run_hits(workspace, [{"url": URL, "doi": DOI}])
    assert joined.standings.labels[0] == Label.KEEP
    label(workspace, joined.findings.candidates[0], "drop")
    assert load(workspace.store, joined.run.id, joined).standings.labels[0] == Label.DROP


def test_reviewers_who_disagree_leave_the_decision_standing(workspace):
    snapshot = run_hits(workspace, bee_hits(1))
    label(workspace, snapshot.findings.candidates[0], "drop", "first")
    label(workspace, snapshot.findings.candidates[0], "keep", "second")
    outcome = load(workspace.store, 1).under()
    assert outcome.decisions.keep[0]
    assert why(outcome, 0).endswith("(labels disagree)")


def test_an_event_keeps_what_was_on_screen_and_cannot_be_changed(workspace):
    [candidate] = run_hits(workspace, bee_hits(1)).findings.candidates
    workspace.store.labels.record(Edit("a", candidate.id, "label", "keep", 0.5, 3, "drop"), "first")
    columns = "reviewer, origin, snippet, embedding_score, judge_score, decision"
    assert rows(workspace, f"SELECT {columns} FROM labels") == [("first", "table", TEXT, 0.5, 3, "drop")]
    for sql in ("UPDATE labels SET label = 'drop'", "DELETE FROM labels"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            rows(workspace, sql)


def test_overrides_reach_the_context_but_not_the_measure_of_agreement(workspace, llm):
    snapshot = run_hits(workspace, bee_hits(4, [9, 9, 2, 2].__getitem__), LLM_JUDGE)
    for candidate, value in zip(
        snapshot.findings.candidates, ("keep", "drop", "keep", "unsure"), strict=True
    ):
        label(workspace, candidate, value)
    outcome = load(workspace.store, 1, snapshot).under()
    sources = build_result(workspace.store, outcome).sources
    assert [(source.title, source.note) for source in sources] == [
        ("Honey note 000", "About Honey note 000."),
        ("Honey note 002", "labelled keep by first; overriding the filter: judge's score 2 is below 6"),
    ]
    assert label_fit(outcome) == LabelFit(keeps=2, drops=1, lost=1, let_in=1, unjudged=0)
    assert label_fit(outcome.under(LLM_JUDGE.changed(min_score=2))).agreeing == 2
