import numpy as np
import pytest

from rankfilter import RankfilterError
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Label
from rankfilter.learning.learner import Learner, Space, Texts
from rankfilter.review import dealing
from rankfilter.review.agreement import agreements
from rankfilter.review.by_hand import add_source
from rankfilter.review.likeliest import Refitting
from tests.fake_site import BEES, TYRES, article
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, run_hits, wait_until

# The question favours the honey, but the reviewer keeps the wax.
HITS = [
    {"id": f"{topic}{n}", "title": f"Note {n} on {topic}", "snippet": f"{text} Survey {n}."}
    for topic, text in (
        ("honey", "Bees make honey from nectar in the hive."),
        ("wax", "Candles are cast from purified yellow wax."),
    )
    for n in range(20)
]


def labels(workspace, run=1):
    return load(workspace.store, run).standings.labels.tolist()


def test_the_queue_starts_from_the_scores_and_learns_in_the_background(workspace):
    snapshot = run_hits(workspace, HITS)
    refitting, candidates = Refitting(workspace.store, snapshot), snapshot.findings.candidates
    assert set(refitting.order(snapshot)[:20]) == set(range(20))
    for index in (*range(15), *range(20, 35)):
        label(workspace, candidates[index], "keep" if index >= 20 else "drop")
    snapshot = load(workspace.store, 1)
    wait_until(lambda: set(refitting.order(snapshot)[:20]) == set(range(20, 40)))


@pytest.mark.parametrize("texts", [["港口"], ["!", "?"], ["same text"] * 3])
def test_the_learner_copes_with_one_text_no_words_and_no_difference(texts):
    raw = Texts.of([*texts, "Why"], np.ones((len(texts) + 1, 4), np.float32) / 2)
    weighed, all_, asked = Space(raw).weighed(raw), np.arange(len(texts)), np.array([len(texts)])
    for keeps, drops in ((all_, all_[:0]), (all_[:0], all_)):
        assert np.isfinite(Learner(weighed, keeps, drops, asked).lifts(weighed)).all()


def test_a_simulation_sees_a_label_only_once_its_item_has_come_up(cli, write):
    rows = [
        hit | {"question": QUESTION, "label": int("wax" in hit["id"])}
        for hit in [*HITS, HITS[30] | {"id": "wax copy"}]
    ]
    command = ("simulate", "queue", "a.jsonl", "--start", "wax0", "--start", "honey0", "--batch", 3)
    write("a.jsonl", rows)
    order = cli(*command).stdout.splitlines()
    assert order[:2] == ["wax0", "honey0"] and sorted(order) == sorted(row["id"] for row in rows)
    assert order[order.index("wax10") + 1] == "wax copy" and all("wax" in id_ for id_ in order[8:18])
    write("a.jsonl", [row if row["id"] in order[:8] else row | {"label": 1 - row["label"]} for row in rows])
    assert cli(*command).stdout.splitlines()[:10] == order[:10]


def test_the_other_queues(workspace, llm):
    hits = bee_hits(3, [9, 5, 0].__getitem__)
    hits[0]["snippet"] = "Insects of many kinds visit flowers in summer. Grade 9."
    outcome = run_hits(workspace, hits, LLM_JUDGE).under()
    assert dealing.closest_to_the_threshold(outcome).tolist() == [1, 0, 2]
    assert dealing.scores_disagree(outcome)[0] == 0


def test_a_ruling_settles_a_conflict_and_both_labels_stay(workspace):
    disputed, agreed, dropped = run_hits(workspace, bee_hits(3)).findings.candidates
    for reviewer, values in (("a", ("keep", "keep", "drop")), ("b", ("drop", "keep", "drop"))):
        for candidate, value in zip((disputed, agreed, dropped), values, strict=True):
            label(workspace, candidate, value, reviewer)
    mistake = label(workspace, disputed, "keep", "a", origin="ruling")
    label(workspace, disputed, "", "a", origin="ruling", undoes=mistake.uid)
    assert labels(workspace)[0] == Label.CONFLICT
    label(workspace, disputed, "drop", "a", origin="ruling")
    label(workspace, disputed, "I still like it", "a", "note")
    assert labels(workspace)[0] == Label.DROP
    [pair] = agreements(load(workspace.store, 1).standings.events.values())
    assert (pair.both_labelled, pair.agreed, pair.kappa) == (3, 2, pytest.approx(0.4))
    label(workspace, disputed, "keep", "c")
    assert labels(workspace)[0] == Label.DROP


def test_linked_questions_share_labels_until_unlinked_and_an_old_wording_still_finds_them(workspace):
    questions = workspace.store.questions
    label(workspace, run_hits(workspace, bee_hits(2)).findings.candidates[0], "keep")
    label(workspace, run_hits(workspace, bee_hits(2), question="Honey making").findings.candidates[1], "drop")
    before = load(workspace.store, 1)
    questions.link(2, 1)
    assert (
        load(workspace.store, 1, before).standings.labels.tolist()
        == labels(workspace, 2)
        == [Label.KEEP, Label.DROP]
    )
    questions.unlink(2)
    assert (labels(workspace, 1), labels(workspace, 2)) == (
        [Label.KEEP, Label.NONE],
        [Label.NONE, Label.DROP],
    )

    with pytest.raises(RankfilterError, match="link the two"):
        questions.edit(1, "honey making?", "")
    questions.edit(1, "Where does honey come from?", "Trials only")
    questions.archive(1, True)
    assert [run.id for run in workspace.store.runs.unarchived(9)] == [2]
    for wording in (QUESTION, "where does honey come from"):
        again = run_hits(workspace, bee_hits(1), question=wording)
        assert (again.standings.labels[0], again.run.question.criteria) == (Label.KEEP, "Trials only")


def test_a_known_source_is_added_marked_and_scored(workspace, llm, site):
    [known] = run_hits(workspace, bee_hits(1), LLM_JUDGE).findings.candidates
    assert add_source(workspace, 1, known.url + "#top", "", "", "first") == (known.id, False)
    assert add_source(workspace, 1, site.hit("/a", article(BEES, TYRES))["url"], "", "", "first")[1]
    findings = load(workspace.store, 1).findings
    assert findings.candidates[1].by_hand and BEES in findings.candidates[1].snippet
    assert not np.isnan(findings.scores.final).any()
    with pytest.raises(RankfilterError, match="answered 404"):
        add_source(workspace, 1, f"{site.address}/gone", "", "", "first")


def test_an_address_without_its_scheme_is_taken_as_typed(workspace):
    hit = bee_hits(1)[0] | {"url": "https://www.hive.example/report"}
    [known] = run_hits(workspace, [hit]).findings.candidates
    assert add_source(workspace, 1, "www.hive.example/report", "", "", "first") == (known.id, False)
