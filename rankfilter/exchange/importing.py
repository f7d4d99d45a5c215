"""Storing a labelled file: all of it or nothing, and nothing twice."""

import re
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rankfilter.decisions.pool import Item, Pool
from rankfilter.decisions.snapshot import load
from rankfilter.domain.identity import matching
from rankfilter.domain.policy import IMPORTED, JudgeChoice, Policy
from rankfilter.domain.records import DUPLICATE_ROW, Group, SourceReport
from rankfilter.domain.standings import joined_notes, settle, standing_of
from rankfilter.errors import RankfilterError
from rankfilter.exchange.labelled import Entry, LabelledFile
from rankfilter.models.similarity import similarities_in_steps
from rankfilter.pipeline.embed import embed
from rankfilter.pipeline.run import checked_question
from rankfilter.store import Store
from rankfilter.store.labels import Edit, Shown
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, one_line
from rankfilter.workspace import Workspace

NAMELESS = "imported"
_REVIEW = re.compile(r"(.+?): (keep|drop|unsure)(?:; |$)")


@dataclass
class Imported:
    questions: int = 0
    candidates: int = 0
    labels: int = 0
    changed: int = 0
    scores: int = 0
    replaced: int = 0
    conflicts: int = 0

    def describe(self) -> str:
        added = (
            counted(self.candidates, "candidate"),
            counted(self.labels, "label"),
            counted(self.scores, "judge's score"),
        )
        changed = f" {self.changed:,} of those labels replace an earlier one." * bool(self.changed)
        changed += f" {self.replaced:,} of those scores replace an earlier one." * bool(self.replaced)
        if self.conflicts:
            changed += (
                f" {counted(self.conflicts, 'candidate has', 'candidates have')} opposite labels in the file."
            )
        return (
            f"Added {added[0]}, {added[1]} and {added[2]}, "
            f"for {counted(self.questions, 'question')}.{changed}"
        )


@dataclass(frozen=True)
class Opinion:
    reviewer: str  # empty where the file names nobody
    label: str
    note: str = ""
    drop_reason: str = ""
    is_ruling: bool = False


def import_file(
    workspace: Workspace,
    file: LabelledFile,
    progress: Progress,
    *,
    judge_name: str = "",
    reviewer: str = "",
    independent: bool = False,
) -> Imported:
    """New candidates become a run for each question, with no rule on length or age and no budget."""
    store, summary = workspace.store, Imported(questions=len(file.questions))
    judge = JudgeChoice(model=IMPORTED + (one_line(judge_name) or file.judge_column))
    active = store.policies.active()[1]
    policy = Policy(embedder=active.embedder).changed(
        min_embedding=active.min_embedding,
        min_score=active.min_score,
        max_judged=0,
        rules={"blocked_domains": active.rules.blocked_domains, "min_snippet_chars": 0, "max_age_days": 0},
        judge={"model": judge.model if any(entry.judgment for entry in file.entries) else "none"},
    )
    grouped = {
        checked_question(q): file.grouped(q, policy.rules.blocked_domains, store.regroupings.current())
        for q in file.questions
    }
    texts = {question: [group.candidate.text for group, _ in groups] for question, groups in grouped.items()}
    scores = similarities_in_steps(store, policy.embedder, texts, progress)
    progress("Storing", 0, 0)
    unscored: set[int] = set()
    with store.transaction():
        for question, groups in grouped.items():
            known = _known(store, question, [group for group, _ in groups])
            if new := [place for place, item in enumerate(known) if item is None]:
                stored = _new_run(
                    store,
                    question,
                    file.name,
                    policy,
                    [groups[p][0] for p in new],
                    [scores[question][p] for p in new],
                )
                for place, item in zip(new, stored, strict=True):
                    known[place] = item
                summary.candidates += len(new)
            pairs = [(item, entries) for item, (_, entries) in zip(known, groups, strict=True) if item]
            unscored |= {
                item.run.id for item, _ in pairs if item.embedding is None and item.run.status != "running"
            }
            _store_scores(store, judge, pairs, summary, named=bool(judge_name))
            asked = store.questions.get(pairs[0][0].run.question.id)
            blind = {event.id: shown for event, shown in store.labels.since_blind(asked.id) if event.is_blind}
            for item, entries in pairs:
                reviews, c = _reviews(entries, one_line(reviewer)), item.candidate
                # The file vouches for its own text, and for no other that the same address has had since.
                fits = any((entry.hit.title, entry.hit.snippet) == (c.title, c.snippet) for entry in entries)
                given_for = Shown(asked.criteria, c.title, c.snippet) if fits else None
                _store_labels(store, item, reviews, (blind, given_for) if independent else None, summary)
                disputed = {"keep", "drop"} <= {review.label for review in reviews}
                summary.conflicts += disputed and not reviews[-1].is_ruling
    for run_id in unscored:  # of runs that were cut off
        with store.runs.held(run_id):
            embed(store, load(store, run_id), progress)
    return summary


def _known(store: Store, wording: str, groups: Sequence[Group]) -> list[Item | None]:
    question = store.questions.find(wording)
    items = Pool.of_runs(store, store.runs.of_questions([question.id])).items if question else []
    places = matching(
        [group.candidate.identity for group in groups], [item.candidate.identity for item in items]
    )
    return [None if place is None else items[place] for place in places]


def _new_run(
    store: Store, question: str, name: str, policy: Policy, groups: Sequence[Group], scores: Sequence[float]
) -> list[Item]:
    run_id, lock = store.runs.begin(question, None, policy, [name], "import")
    lock.release()  # nobody sees the run before it is done
    store.runs.record_source(
        run_id, 0, SourceReport(name, "found", sum(len(group.members) for group in groups))
    )
    store.candidates.add(run_id, groups)
    candidates = store.candidates.of_run(run_id)
    store.candidates.save_embedding_scores(
        run_id, {c.id: score for c, score in zip(candidates, scores, strict=True)}
    )
    store.runs.finish(run_id, "done")
    run = store.runs.get(run_id)
    return [Item(run, candidate, score) for candidate, score in zip(candidates, scores, strict=True)]


def _store_scores(
    store: Store,
    judge: JudgeChoice,
    pairs: Sequence[tuple[Item, Sequence[Entry]]],
    summary: Imported,
    *,
    named: bool,
) -> None:
    for item, entries in pairs:
        if judgment := next((entry.judgment for entry in entries if entry.judgment), None):
            id_ = item.candidate.id
            # Our own export, coming back, holds the scores of the run's own judge.
            exported = not named and any(entry.extra.get("judged_by") for entry in entries)
            judges = [judge, item.run.policy.judge] if exported else [judge]
            stored = [store.candidates.judgments_of([id_], each).get(id_) for each in judges]
            if not any(
                each and (each.score, each.reason) == (judgment.score, judgment.reason) for each in stored
            ):
                if stored[0] and not named:
                    raise RankfilterError(
                        f"The judge {judge.model.removeprefix(IMPORTED)} has other scores for these "
                        "candidates "
                        "already; name this file's judge (--judge-name), or give that name to replace them."
                    )
                store.candidates.save_judgments(item.run.id, judge, {id_: judgment})
                summary.scores += 1
                summary.replaced += bool(stored[0])


def _reviews(entries: Sequence[Entry], reviewer: str) -> list[Opinion]:
    """Rows of one group that disagree stay a conflict: the later label gets a name of its own."""
    reviews: dict[tuple[str, bool, str], Opinion] = {}
    opinions: Counter[tuple[str, bool]] = Counter()
    for entry in entries:
        for review in _of_row(entry, reviewer):
            who = (review.reviewer, review.is_ruling)
            if (review.label or review.note) and (*who, review.label) not in reviews:
                opinions[who] += 1
                name = (
                    review.reviewer
                    if opinions[who] == 1
                    else f"{review.reviewer or NAMELESS} ({DUPLICATE_ROW} {opinions[who]})"
                )
                reviews[*who, review.label] = Opinion(
                    name, review.label, review.note, review.drop_reason, review.is_ruling
                )
    return sorted(reviews.values(), key=lambda review: review.is_ruling)


def _of_row(entry: Entry, reviewer: str) -> list[Opinion]:
    extra, label = entry.extra, entry.label
    listed = _REVIEW.findall(extra.get("reviews", ""))
    given = {each for _, each in listed} - {"unsure"} or {"unsure"}
    # Our own export lists who gave the label. If it was edited since, the list no longer holds.
    if listed and label == (given.pop() if len(given) == 1 else ""):
        return [
            Opinion(name, each, extra.get("note", "") * (not place))
            for place, (name, each) in enumerate(listed)
        ]
    name = extra.get("reviewer") or reviewer
    return [
        Opinion(
            name, label, extra.get("note", ""), extra.get("drop_reason", ""), extra.get("origin") == "ruling"
        )
    ]


def _store_labels(
    store: Store,
    item: Item,
    reviews: Sequence[Opinion],
    independent: tuple[Mapping[int, Shown], Shown | None] | None,
    summary: Imported,
) -> None:
    """`independent` has what each blind label was given for, by its id, and what these are given for."""
    blind, given_for = independent or ({}, None)
    history = store.labels.history(item.run.question.id, item.candidate.identity) if reviews else []
    standing = standing_of(item.candidate, history)
    latest = {(event.reviewer, event.is_ruling): event for event in standing}
    vouched = {
        (event.reviewer, event.label)
        for event in history
        if event.id in blind and given_for in (None, blind[event.id])
    }
    notes = {joined_notes(standing), *(event.note for event in standing)}
    for review in reviews:
        name = review.reviewer or NAMELESS
        own = latest.get((name, review.is_ruling))
        there = (own and own.label) or (
            not review.reviewer and len(reviews) == 1 and settle(standing).name.lower()
        )
        still_to_vouch_for = independent and (name, review.label) not in vouched
        origin = "ruling" if review.is_ruling else "independent" if independent else "import"
        if review.label and (review.label != there or (still_to_vouch_for and not review.is_ruling)):
            edit = Edit(
                uuid.uuid4().hex,
                item.candidate.id,
                "label",
                review.label,
                origin=origin,
                drop_reason=review.drop_reason,
            )
            store.labels.record(edit, name)
            summary.labels += 1
            summary.changed += bool(own and own.label not in (None, review.label))
        if review.note and review.note not in notes:
            store.labels.record(
                Edit(uuid.uuid4().hex, item.candidate.id, "note", review.note, origin="import"), name
            )
