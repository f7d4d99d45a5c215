import pytest

from rankfilter.domain.records import Hit
from rankfilter.duplicates import sharing
from rankfilter.duplicates.grouping import dedupe
from rankfilter.review import regroup
from tests.support import label, run_hits

BEES = {"title": "Bees of the far north", "snippet": "Forty hives were weighed.", "authors": "Ames, N"}
WAX = {
    "title": "Candles and their wax",
    "snippet": "Chandlers cast wax in moulds of tin.",
    "authors": "Berg, O",
}
BOOK = {"doi": "10.1000/book"}


def labels(snapshot):
    return {c.title: int(snapshot.standings.labels[i]) for i, c in enumerate(snapshot.findings.candidates)}


@pytest.mark.parametrize(
    ("one", "other", "groups"),
    [
        (BEES | BOOK, WAX | BOOK, 2),
        (BEES | BOOK | {"authors": ""}, WAX | BOOK | {"authors": ""}, 2),
        (BEES | BOOK | {"pages": "1-9"}, BEES | BOOK | {"title": "Candles", "pages": "10-19"}, 2),
        (BEES | BOOK | {"url": "https://j.example"}, WAX | {"url": "https://j.example"}, 2),
        (BEES | BOOK, BEES | BOOK | {"title": "Bienen im hohen Norden"}, 1),
        (BEES | BOOK, BEES | BOOK | {"authors": "The Hive Consortium"}, 1),
        (*(each | {"authors": "", "url": "https://a.example/news"} for each in (BEES, WAX)), 1),
    ],
)
def test_a_shared_key_is_evidence_and_no_proof(one, other, groups):
    found = dedupe([Hit("file", 1, **one), Hit("file", 2, **other)])
    assert len(found) == groups
    assert groups == 1 or not found[0].candidate.identity.matches(found[1].candidate.identity)


def test_a_label_stays_on_its_chapter_from_run_to_run(workspace, cli):
    label(workspace, run_hits(workspace, [BEES | BOOK]).findings.candidates[0], "keep")
    assert labels(run_hits(workspace, [WAX | BOOK])) == {WAX["title"]: 0}
    assert labels(run_hits(workspace, [WAX | BOOK, BEES | BOOK])) == {WAX["title"]: 0, BEES["title"]: 1}
    assert len(cli("export", "--format", "jsonl").stdout.splitlines()) == 2


def test_a_label_on_chapters_that_were_merged_stays_on_the_one_that_was_shown(workspace, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(sharing, "plainly_differ", lambda *_: False)
        [merged] = run_hits(workspace, [BEES | BOOK, WAX | BOOK]).findings.candidates
    label(workspace, merged, "drop")
    assert labels(run_hits(workspace, [BEES | BOOK, WAX | BOOK])) == {BEES["title"]: 0, merged.title: 2}
    assert labels(run_hits(workspace, [BEES | BOOK])) == {BEES["title"]: 0}


def test_a_reviewer_may_still_join_them(workspace):
    one, other = run_hits(workspace, [BEES | BOOK, WAX | BOOK]).findings.candidates
    regroup.join(workspace, 1, one.id, other.id, "first")
    assert len(run_hits(workspace, [BEES | BOOK, WAX | BOOK]).findings.candidates) == 1
