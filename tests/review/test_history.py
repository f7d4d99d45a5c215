"""Every action can be taken back, names what it was shown for, and does what its preview said."""

import json
import random
import uuid
from collections import Counter
from contextlib import suppress

import pytest

import rankfilter
from rankfilter import RankfilterError
from rankfilter.decisions.context import build_result
from rankfilter.decisions.counts import count
from rankfilter.decisions.snapshot import load
from rankfilter.domain.label_state import standing_of
from rankfilter.domain.policy import PRESETS
from rankfilter.domain.records import Label
from rankfilter.duplicates.corrections import can_split
from rankfilter.errors import Overtaken
from rankfilter.exchange.brief import brief
from rankfilter.exchange.exporting import Selection, records
from rankfilter.review import (
    blocking,
    by_hand,
    dealing,
    final_check,
    history,
    labelling,
    listing,
    policies,
    regroup,
)
from rankfilter.review.agreement import agreements
from rankfilter.store.labels import Edit
from rankfilter.workspace.sign_in import Person
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, rows, run_hits

ANN, BEN = Person("Ann", True), Person("Ben", True)
PLACES = ("run 1", labelling.LABELS_PAGE)


def edit(store, candidate, value, person=ANN, field="label", **details):
    labelling.apply_edit(store, Edit(uuid.uuid4().hex, candidate.id, field, value, **details), person.name)


def step(store, name, person=ANN, place="run 1"):
    for action in store.actions.stack(place, person.name, "done" if name == "undo" else "undone", 1):
        return history.take(store, name, action.uid, action.turn, person)
    return None


def state(store):
    """All that a person could see of the run, and that the next run would get."""
    outcome = load(store, 1).under()
    said = {
        candidate.id: (
            outcome.decisions.word(index),
            {
                (e.reviewer, e.is_ruling, e.label, e.note, e.pin)
                for e in outcome.standings.events.get(index, ())
            },
        )
        for index, candidate in enumerate(outcome.findings.candidates)
    }
    groups = store.regroupings.current()
    lasting = (groups.detached, groups.apart, groups.joined, set(store.added_sources.of_question(1)))
    return said, outcome.policy, store.policies.active()[0], lasting


def check_that_all_agree(store, page):
    """`page` has followed the changes one by one, as an open tab does."""
    fresh = load(store, 1).under()
    candidates, kept = page.findings.candidates, page.decisions.keep
    assert [c.id for c in candidates] == [c.id for c in fresh.findings.candidates]
    assert page.standings.events == fresh.standings.events and (kept == fresh.decisions.keep).all()
    columns = Selection().columns
    exported = [dict(zip(columns, row, strict=True)) for row in records(store, [page.run], Selection())]
    assert len(listing.select(page, listing.EVERYTHING, listing.BEST_FIRST, "")) == len(exported)
    assert len(exported) == page.run.candidate_count == store.runs.get(1).candidate_count
    assert {
        count(page, kept).total,
        len(listing.select(page, "Kept", listing.BEST_FIRST, "")),
        build_result(store, page).count,
        len(brief(store, page).entries),
        sum(row["decision"] == "keep" for row in exported),
    } == {kept.sum()}
    assert final_check.conclusion(store, page) == final_check.conclusion(store, fresh)
    for person in (ANN, BEN):  # with full overlap, a card waits for whoever has not had their say
        due = dealing.due_to(person.name, page, 1, None, 0)
        said = (page.standings.own(index, person.name) for index in range(len(candidates)) if due(index))
        assert not any(event and event.label and not event.overruled for event in said)
    for index, candidate in enumerate(candidates):
        stored = standing_of(candidate, store.labels.history(1, candidate.identity))
        assert stored == page.standings.events.get(index, ())


def act(workspace, rng, page, person):
    store, candidates = workspace.store, page.findings.candidates
    one, other = rng.sample(candidates, 2)
    word, group = rng.choice(["keep", "drop", "unsure", ""]), store.candidates.group(one.id)
    match rng.choice(
        ["label"] * 4 + ["note", "pin", "many", "rule", "block", "join", "split", "split", "add", "check"]
    ):
        case "label":
            edit(store, one, word, person, origin=rng.choice(["table", "queue"]))
        case "note" | "pin" as field:
            edit(store, one, word, person, field)
        case "many":
            labelling.label_many(store, page, range(3), word or "keep", person.name, uuid.uuid4().hex)
        case "rule":
            shown = page.standings.events.get(candidates.index(one), ())
            labelling.correct(store, one.id, shown, word, person.name)
        case "check":
            if planned := final_check.plan(store, page):
                final_check.start(store, page, planned.attempt, person.name)
        case "block" if one.domain:
            shown = blocking.effect(workspace.store, page, one.domain)
            blocking.block(workspace, page, one.domain, shown, person)
            assert page.decisions.keep.sum() - load(store, 1).under().decisions.keep.sum() == len(shown.lost)
        case "join" if len(candidates) > 4:
            regroup.join(workspace, 1, one.id, other.id, person.name)
        case "split" if can_split(group):
            regroup.split(workspace, 1, one.id, 1, person.name)
        case _ if by_hand.can_remove(group):
            by_hand.remove_source(store, 1, one.id, person.name)
        case _:
            by_hand.add_source(workspace, 1, "", f"Bees make honey, part {rng.random()}", "", person.name)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_of_two_reviewers_agrees_at_each_step_and_can_be_undone_whole(workspace, seed):
    store, rng = workspace.store, random.Random(seed)
    hits = bee_hits(7)
    run_hits(workspace, hits + [hit | {"title": f"Copy of {hit['title']}"} for hit in hits[:3]])
    start, page, taken, kinds = state(store), load(store, 1).under(), [], Counter()
    for _ in range(60):
        before, person = state(store), rng.choice([ANN, BEN])
        known = len(rows(workspace, "SELECT 1 FROM actions"))
        act(workspace, rng, page, person)
        for place, kind in rows(workspace, f"SELECT place, kind FROM actions WHERE id > {known}"):
            kinds[kind] += 1
            after = state(store)
            if (chance := rng.random()) < 0.4:
                assert step(store, "undo", person, place) and state(store) == before
                check_that_all_agree(store, page := load(store, 1, page).under())
            if chance < 0.2:
                assert step(store, "redo", person, place) and state(store) == after
            taken += [(person, place, before)] * (not 0.2 <= chance < 0.4)
        check_that_all_agree(store, page := load(store, 1, page).under())
    for person, place, before in reversed(taken):
        assert step(store, "undo", person, place) and state(store) == before
        check_that_all_agree(store, page := load(store, 1, page).under())
    assert state(store) == start and {"labels", "block", "regroup", "add"} <= kinds.keys()


@pytest.mark.parametrize("seed", range(2))
def test_two_reviewers_who_undo_in_any_order_leave_all_in_agreement(workspace, seed):
    store, rng = workspace.store, random.Random(seed)
    page = run_hits(workspace, bee_hits(7)).under()
    for _ in range(80):
        person = rng.choice([ANN, BEN])
        if rng.random() < 0.45:
            with suppress(Overtaken):
                step(store, rng.choice(["undo", "undo", "redo"]), person, rng.choice(PLACES))
        else:
            act(workspace, rng, page, person)
        check_that_all_agree(store, page := load(store, 1, page).under())


def test_a_step_that_is_sent_twice_is_taken_once(workspace):
    store, (one, other) = workspace.store, run_hits(workspace, bee_hits(2)).findings.candidates
    edit(store, one, "keep")
    edit(store, other, "paywalled", field="note")
    [action] = store.actions.stack("run 1", "Ann", "done", 1)
    assert action.what == "note on “Honey note 001”"
    assert history.take(store, "undo", action.uid, 0, BEN) is None
    assert [
        bool(history.take(store, name, action.uid, 0, ANN)) for name in ("undo", "undo", "redo", "undo")
    ] == [*(True, False, True, False)]
    assert load(store, 1).standings.notes(1) == "paywalled"


def test_an_undo_never_wipes_a_later_label_from_elsewhere(workspace):
    store, [candidate] = workspace.store, run_hits(workspace, bee_hits(1)).findings.candidates
    edit(store, candidate, "unsure")
    label(workspace, candidate, "drop", "Ann", origin="audit")
    with pytest.raises(Overtaken, match="changed again elsewhere"):
        step(store, "undo")
    assert load(store, 1).standings.labels[0] == Label.DROP


def test_a_label_on_a_join_that_is_undone_stays_on_the_text_that_was_shown(workspace):
    store, (one, other) = workspace.store, run_hits(workspace, bee_hits(2)).findings.candidates
    edit(store, other, "drop", BEN)
    regroup.join(workspace, 1, one.id, other.id, "Ann")
    [joined] = load(store, 1).findings.candidates
    edit(store, joined, "a note", BEN, "note")
    step(store, "undo")
    standings = load(store, 1).standings
    assert (standings.labels.tolist(), standings.notes(0), standings.notes(1)) == (
        [0, Label.DROP],
        "a note",
        "",
    )


def test_a_block_takes_only_its_domain_stays_with_the_run_and_checks_its_preview(workspace, cli):
    store, old = workspace.store, [hit | {"date": "1999"} for hit in bee_hits(6)]
    page = run_hits(workspace, old, PRESETS["literature"].changed(judge={"model": "none"})).under()
    shown = blocking.effect(workspace.store, page, "hive0.example")
    label(workspace, page.findings.candidates[0], "drop")
    with pytest.raises(Overtaken):
        blocking.block(workspace, page, "hive0.example", shown, ANN)
    page = load(store, 1).under()
    with pytest.raises(RankfilterError, match="admin"):
        blocking.block(
            workspace,
            page,
            "hive0.example",
            blocking.effect(workspace.store, page, "hive0.example"),
            Person("Cy", False),
        )
    blocking.block(
        workspace, page, "hive0.example", blocking.effect(workspace.store, page, "hive0.example"), ANN
    )
    exported = map(json.loads, cli("export", "--format", "jsonl").stdout.splitlines())
    assert {row["id"] for row in exported if row["decision"] == "keep"} == {"h1", "h2", "h4", "h5"}


def test_an_added_source_is_judged_stays_with_its_question_and_can_be_removed(workspace, llm):
    store = workspace.store
    store.policies.activate(LLM_JUDGE.changed(min_score=5), "Ann")
    rankfilter.run(QUESTION, hits=bee_hits(1))
    id_, _ = by_hand.add_source(workspace, 1, "", "How bees make honey", "", "Ann")
    assert load(store, 1).under().decisions.keep.all()
    assert [rankfilter.run(asked, hits=bee_hits(1)).count for asked in (QUESTION, "Honey bees")] == [2, 1]
    by_hand.remove_source(store, 1, id_, "Ann")
    assert rankfilter.run(QUESTION, hits=bee_hits(1)).count == store.runs.get(1).candidate_count == 1


def test_a_ruling_stands_against_a_stale_card_or_page_and_kappa_counts_first_labels(workspace):
    store, (one, other) = workspace.store, run_hits(workspace, bee_hits(2)).findings.candidates
    for candidate, person, word in (
        (one, ANN, "keep"),
        (one, BEN, "drop"),
        (other, ANN, "drop"),
        (other, BEN, "drop"),
    ):
        edit(store, candidate, word, person)
    disputed = load(store, 1).standings.events
    labelling.correct(store, one.id, disputed[0], "keep", "Ann")
    assert not dealing.due_to("Ben", load(store, 1).under(), 1, None, 0)(0)
    with pytest.raises(Overtaken, match="Ann has ruled keep"):
        labelling.correct(store, one.id, disputed[0], "drop", "Ben")
    with pytest.raises(Overtaken, match="Ann has just ruled"):
        edit(store, one, "drop", BEN, origin="ruling")
    for word in ("keep", "drop"):
        edit(store, one, word, BEN, origin="queue")
        standings = load(store, 1).standings
        assert standings.labels[0] == Label.KEEP
        assert agreements(standings.events.values()) == agreements(disputed.values())
    step(store, "undo", place=labelling.LABELS_PAGE)
    assert load(store, 1).standings.labels[0] == Label.CONFLICT


@pytest.mark.parametrize("size", [22, 200])
def test_two_who_hear_from_the_server_late_never_label_one_card(workspace, size):
    store, decks, labelled = workspace.store, {}, []
    page, rng = run_hits(workspace, bee_hits(size)).under(), random.Random(0)
    for turn in range(size):
        for person in (ANN, BEN):
            if turn % 3 == 0:
                page = load(store, 1, page).under()
                order = rng.sample(range(size), size)  # as if each refit changed it all
                due = dealing.due_to(person.name, page, 0, None, 0)
                decks[person] = dealing.deal(
                    store, "run 1", person.name, page.findings.candidates, page.findings.places, order, due
                )
            for index in decks[person][turn % 3 :][:1]:
                labelled.append(index)
                label(workspace, page.findings.candidates[index], "drop", person.name)
    assert sorted(labelled) == list(range(size))


def test_a_new_name_takes_the_labels_along_but_never_another_persons(workspace):
    store, snapshot = workspace.store, run_hits(workspace, bee_hits(1))
    edit(store, candidate := snapshot.findings.candidates[0], "keep")
    snapshot = load(store, 1, snapshot)
    store.people.rename("Ann", "Ann Lee")
    edit(store, candidate, "drop", Person("Ann Lee", True))
    assert load(store, 1, snapshot).standings.labels[0] == Label.DROP
    edit(store, candidate, "keep", BEN)
    store.people.rename("Ben", "Ann Lee")
    assert store.label_search.reviewers() == ["Ann Lee", "Ben"]


def test_renaming_a_question_makes_the_old_wording_its_alias(workspace):
    questions = workspace.store.questions
    label(workspace, run_hits(workspace, bee_hits(1)).findings.candidates[0], "drop")
    questions.edit(1, "Where does honey come from?", "")
    [alias] = questions.listed(9)[0].linked
    assert alias.text == QUESTION
    questions.unlink(alias.id)
    assert run_hits(workspace, bee_hits(1), question="Where does honey come from?").standings.labels[0]


@pytest.mark.parametrize("person", [ANN, BEN])
def test_a_ruling_of_unsure_is_settled_by_whoever_is_sure(workspace, person):
    store, [candidate] = workspace.store, run_hits(workspace, bee_hits(1)).findings.candidates
    edit(store, candidate, "keep")
    edit(store, candidate, "drop", BEN)
    edit(store, candidate, "unsure", origin="ruling")
    edit(store, candidate, "keep", person, origin="queue")
    assert load(store, 1).standings.labels[0] == Label.KEEP
    step(store, "undo", person)
    assert load(store, 1).standings.labels[0] == Label.UNSURE


def test_a_block_leaves_a_copy_on_another_site_as_a_new_run_would_and_undo_brings_all_back(workspace):
    store, [hit] = workspace.store, bee_hits(1)
    story = hit | {"title": "How bees turn nectar into honey"}
    hits = [story | {"snippet": hit["snippet"] + " More."}, story | {"url": "https://mirror.example/a"}]
    page = run_hits(workspace, hits).under()
    start, shown = state(store), blocking.effect(store, page, "hive0.example")
    blocking.block(workspace, page, "hive0.example", shown, ANN, for_all=True)
    assert (len(shown.lost), len(shown.with_copies)) == (0, 1)
    here = build_result(store, load(store, 1, page).under())
    assert [source.url for source in here.sources] == ["https://mirror.example/a"]
    policies.catch_up(store, store.runs.get(1), ANN)
    step(store, "undo")
    assert state(store)[0] == start[0] and not state(store)[1].rules.blocked_domains
