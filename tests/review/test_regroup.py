import pytest

from rankfilter import RankfilterError
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Label
from rankfilter.review import regroup
from tests.support import LLM_JUDGE, bee_hits, label, run_hits

LEAD = {
    "title": "How bees make honey from nectar",
    "snippet": "Bees turn nectar into honey by drying it in the comb for days. Grade 8.",
    "url": "https://one.example/a",
}
BY_CONTENT = LEAD | {"snippet": LEAD["snippet"][:-9], "url": "https://two.example/b"}
BY_ADDRESS = LEAD | {"title": "Another page", "snippet": "Wild bees store honey in hollow trees over winter."}


def labels(snapshot):
    pairs = zip(snapshot.findings.candidates, snapshot.standings.labels, strict=True)
    return {candidate.snippet: Label(value) for candidate, value in pairs}


@pytest.mark.parametrize("copy", [BY_CONTENT, BY_ADDRESS])
def test_a_split_leaves_the_label_on_the_hit_that_was_shown_and_later_runs_remember(workspace, llm, copy):
    [group] = run_hits(workspace, [copy, LEAD], LLM_JUDGE).findings.candidates
    label(workspace, group, "drop")
    stays, leaves = regroup.split(workspace, 1, group.id, 1, "first")
    split = load(workspace.store, 1)
    assert split.findings.scores.judge.tolist() == [8, 5]
    for snapshot in (split, run_hits(workspace, [copy, LEAD], question="How do bees make honey")):
        assert labels(snapshot) == {LEAD["snippet"]: Label.DROP, copy["snippet"]: Label.NONE}

    regroup.join(workspace, 1, stays, leaves, "first")
    for snapshot in (load(workspace.store, 1), run_hits(workspace, [copy, LEAD])):
        assert labels(snapshot) == {LEAD["snippet"]: Label.DROP}


def test_joining_what_one_person_kept_and_dropped_keeps_it_with_both_notes(workspace):
    one, other = run_hits(workspace, bee_hits(2)).findings.candidates
    for candidate, value in ((one, "keep"), (other, "drop")):
        label(workspace, candidate, value)
        label(workspace, candidate, f"to {value}", field="note")
    regroup.join(workspace, 1, one.id, other.id, "first")
    later = run_hits(workspace, bee_hits(2))
    assert (list(labels(later).values()), later.standings.notes(0)) == ([Label.KEEP], "to keep; to drop")
    [joined] = later.findings.candidates
    assert workspace.store.candidates.group(joined.id).members[1].why == "joined by first"
    label(workspace, joined, "drop")
    standings = load(workspace.store, 1).standings
    assert (standings.labels[0], standings.notes(0)) == (Label.DROP, "to keep; to drop")


def test_a_tab_that_still_shows_the_old_group_can_label_it_but_not_split_it(workspace):
    [group] = run_hits(workspace, [LEAD, BY_CONTENT]).findings.candidates
    regroup.split(workspace, 1, group.id, 1, "first")
    label(workspace, group, "keep")
    assert list(labels(load(workspace.store, 1)).values()) == [Label.KEEP, Label.NONE]
    with pytest.raises(RankfilterError, match="meanwhile"):
        regroup.split(workspace, 1, group.id, 1, "first")
