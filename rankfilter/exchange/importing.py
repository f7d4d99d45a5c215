"""Storing a labelled file: all of it or nothing, and nothing twice."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rankfilter.decisions.choosing import choose_policy
from rankfilter.decisions.fingerprints import fingerprint_of
from rankfilter.decisions.pool import Item, Pool
from rankfilter.decisions.snapshot import load
from rankfilter.domain.identity import matching
from rankfilter.domain.label_state import joined_notes, settle, standing_of
from rankfilter.domain.policy import IMPORTED, JudgeChoice, Policy
from rankfilter.domain.records import DUPLICATE_ROW, Closeness, Group, Judgment, Question, SourceReport
from rankfilter.duplicates.past import Past
from rankfilter.errors import RankfilterError
from rankfilter.exchange.labelled import LabelledFile, LabelledRow
from rankfilter.exchange.opinions import Opinion
from rankfilter.judges.registry import judge_key
from rankfilter.models import closeness
from rankfilter.pipeline.embed import embed
from rankfilter.pipeline.run import checked_question
from rankfilter.review.labelling import is_a_ruling
from rankfilter.store import Store
from rankfilter.store.labels import Edit, Shown
from rankfilter.store.runs import NewRun
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, one_line, shorten
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person

NAMELESS = "imported"


@dataclass
class Imported:
    """The counts of what an import stored."""

    questions: int = 0
    candidates: int = 0
    labels: int = 0
    changed: int = 0
    scores: int = 0
    replaced: int = 0
    conflicts: int = 0
    duplicates: int = 0  # rows
    known: int = 0  # candidates
    corrections: int = 0

    def describe(self) -> str:
        """Return the counts as sentences for the user."""
        added = (
            counted(self.candidates, "candidate"),
            counted(self.labels, "label"),
            counted(self.scores, "judge's score"),
        )
        changed = ""
        if self.changed:
            changed += f" {self.changed:,} of those labels replace an earlier one."
        if self.replaced:
            changed += f" {self.replaced:,} of those scores replace an earlier one."
        if self.corrections:
            changed += (
                f" {counted(self.corrections, 'label was', 'labels were')} edited in the export, and "
                "stored as yours."
            )
        if self.duplicates:
            changed += (
                f" {counted(self.duplicates, 'row is a duplicate', 'rows are duplicates')} of others "
                "in the file."
            )
        if self.known:
            changed += f" {counted(self.known, 'candidate was', 'candidates were')} here already."
        if self.conflicts:
            changed += (
                f" {counted(self.conflicts, 'candidate has', 'candidates have')} opposite labels in the file."
            )
        return (
            f"Added {added[0]}, {added[1]} and {added[2]}, "
            f"for {counted(self.questions, 'question')}.{changed}"
        )


def import_file(
    workspace: Workspace,
    file: LabelledFile,
    progress: Progress,
    *,
    judge_name: str = "",
    reviewer: str = "",
    independent: bool = False,
    by: Person | None = None,
) -> Imported:
    """Store a file's labels and scores. New candidates become a run for each question.

    Such a run has its question's thresholds and blocked domains, but no other rule and no budget.
    """
    store = workspace.store
    summary = Imported(questions=len(file.questions))
    if by and not by.is_admin:
        reviewer = _own_name(file, reviewer, by)
    editor = one_line(reviewer) or (by.name if by else workspace.settings().reviewer_name)
    judge = JudgeChoice(model=IMPORTED + (one_line(judge_name) or file.judge_column))
    has_scores = any(entry.judgment for entry in file.entries)
    active = store.policies.active()[1]
    grouped, policies = {}, {}
    for wording in file.questions:
        question = checked_question(wording)
        asked_before = store.questions.find(question)
        chosen = choose_policy(store, asked_before.id if asked_before else None, scholarly=file.scholarly)
        policies[question] = Policy(embedder=active.embedder).changed(
            min_embedding=chosen.min_embedding,
            min_score=chosen.min_score,
            rules={"blocked_domains": chosen.rules.blocked_domains},
            judge={"model": judge.model if has_scores else "none"},
        )
        past = Past(store, asked_before.id) if asked_before else None
        grouped[question] = file.grouped(
            wording, chosen.rules.blocked_domains, store.regroupings.current(), past
        )
    candidates = {question: [group.candidate for group, _ in groups] for question, groups in grouped.items()}
    scores = closeness.of_questions(store, active.embedder, candidates, progress)
    progress("Storing", 0, 0)
    unscored: set[int] = set()
    with store.transaction():
        for question, groups in grouped.items():
            known = _known(store, question, [group for group, _ in groups])
            summary.duplicates += sum(len(entries) - 1 for _, entries in groups)
            summary.known += sum(item is not None for item in known)
            were_here = {item.candidate.id for item in known if item}
            if new := [place for place, item in enumerate(known) if item is None]:
                stored = _new_run(
                    store,
                    question,
                    file,
                    policies[question],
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
                reviews = _reviews(entries, one_line(reviewer))
                candidate = item.candidate
                if candidate.id in were_here and not independent and all(map(_was_edited, entries)):
                    reviews = _with_corrections(store, item, reviews, editor, summary)
                # The file vouches for its own text, and for no other that the same address has had since.
                stored_text = (candidate.title, candidate.snippet)
                fits = any((entry.hit.title, entry.hit.snippet) == stored_text for entry in entries)
                given_for = Shown(asked.criteria, candidate.title, candidate.snippet) if fits else None
                _store_labels(store, item, reviews, (blind, given_for) if independent else None, summary)
                if {"keep", "drop"} <= {each.label for each in reviews if not each.overruled}:
                    summary.conflicts += 1
    for run_id in unscored:  # of runs that were cut off
        with store.runs.held(run_id):
            embed(store, load(store, run_id), progress)
    return summary


def imported_judge(store: Store, name: str) -> JudgeChoice:
    """Return the judge whose scores were imported under this name."""
    judges = {
        each.model.removeprefix(IMPORTED): each for each in store.candidates.judges() if each.is_imported
    }
    if name not in judges:
        raise RankfilterError(
            f"No judge of that name was imported; there are: {', '.join(judges) or 'none'}."
        )
    return judges[name]


def _was_edited(entry: LabelledRow) -> bool:
    """Return True if a row is from an export of ours, but names no reviewer.

    Our exports say who gave each label, so a label that names nobody was typed in since.
    """
    return entry.is_exported and not any(opinion.reviewer for opinion in entry.opinions)


def _with_corrections(
    store: Store, item: Item, reviews: Sequence[Opinion], editor: str, summary: Imported
) -> list[Opinion]:
    """Return the reviews, with a label that was edited in our own export put under the editor's name.

    It becomes a ruling where others had labelled the candidate.
    """
    standing = standing_of(
        item.candidate, store.labels.history(item.run.question.id, item.candidate.identity)
    )
    if len(reviews) != 1 or not reviews[0].label:
        return list(reviews)
    if reviews[0].label == settle(standing).name.lower():  # as on a second import of the same file
        return [reviews[0].model_copy(update={"label": "", "reviewer": ""})]
    summary.corrections += 1
    return [reviews[0].model_copy(update={"reviewer": editor, "ruling": is_a_ruling(standing, editor)})]


def _own_name(file: LabelledFile, reviewer: str, by: Person) -> str:
    """Return the name that a member's labels are stored under, and refuse any in another's name."""
    names = {one_line(reviewer), *(each.reviewer for entry in file.entries for each in entry.opinions)}
    if others := sorted(names - {"", by.name}):
        raise RankfilterError(
            f"Only an admin can import labels under another's name, such as {shorten(others[0], 80)}; "
            "ask one of them, or leave the names out."
        )
    return by.name


def _known(store: Store, wording: str, groups: Sequence[Group]) -> list[Item | None]:
    """Return the stored candidate for each group, or None for a new one.

    The demo's candidates count only if the file has nothing else.
    """
    known = _known_in(store, store.questions.find(wording), groups)
    of_demo = _known_in(store, store.questions.find(wording, demo=True), groups)
    return of_demo if all(of_demo) and not any(known) else known


def _known_in(store: Store, question: Question | None, groups: Sequence[Group]) -> list[Item | None]:
    items = Pool.of_runs(store, store.runs.of_questions([question.id])).items if question else []
    places = matching(
        [group.candidate.identity for group in groups], [item.candidate.identity for item in items]
    )
    return [None if place is None else items[place] for place in places]


def _new_run(
    store: Store,
    question: str,
    file: LabelledFile,
    policy: Policy,
    groups: Sequence[Group],
    scores: Sequence[Closeness],
) -> list[Item]:
    """Store the groups as a finished run, with their embedding scores, and return its candidates."""
    known = store.questions.find(question)
    run_id, lock = store.runs.begin(
        NewRun(
            question=Question(0, question, known.criteria if known else ""),
            policy=policy,
            fingerprint=fingerprint_of(policy),
            sources=[file.name],
            origin="import",
        )
    )
    if file.scholarly:
        store.runs.mark_scholarly(run_id)
    lock.release()  # nobody sees the run before it is done
    store.runs.record_source(
        run_id, 0, SourceReport(file.name, "found", sum(len(group.members) for group in groups))
    )
    store.candidates.add(run_id, groups)
    candidates = store.candidates.of_run(run_id)
    store.candidates.save_closeness(
        run_id, {c.id: score for c, score in zip(candidates, scores, strict=True)}
    )
    store.runs.finish(run_id, "done")
    run = store.runs.get(run_id)
    return [Item(run, candidate, each.score) for candidate, each in zip(candidates, scores, strict=True)]


def _store_scores(
    store: Store,
    judge: JudgeChoice,
    pairs: Sequence[tuple[Item, Sequence[LabelledRow]]],
    summary: Imported,
    *,
    named: bool,
) -> None:
    """Store the file's scores under the judge, except those that are stored already.

    Other scores of that judge are replaced only if the user `named` it. Otherwise, raise an error.
    """
    key = judge_key(judge)
    for item, entries in pairs:
        if judgment := next((entry.judgment for entry in entries if entry.judgment), None):
            id_ = item.candidate.id
            # Our own export, coming back, holds the scores of the run's own judge.
            exported = not named and any(entry.is_exported for entry in entries)
            judges = [key, item.run.judge_key] if exported else [key]
            stored = [store.candidates.judgments_of([id_], each).get(id_) for each in judges]
            if not any(each and _is_exported_as(each, judgment) for each in stored):
                if stored[0] and not named:
                    raise RankfilterError(
                        f"The judge {judge.model.removeprefix(IMPORTED)} has other scores for these "
                        "candidates already; name this file's judge (with --judge-name, in a command): "
                        "a new name adds it, and that name replaces them."
                    )
                store.candidates.save_judgments(item.run.id, judge, key.fingerprint, {id_: judgment})
                summary.scores += 1
                if stored[0]:
                    summary.replaced += 1


def _is_exported_as(stored: Judgment, judgment: Judgment) -> bool:
    """Return True if exporting the stored judgment could have given this score and reason."""
    scores = [stored.for_purpose(purpose).score for purpose in ("answers", "evidence")]
    return judgment.score in scores and judgment.reason == stored.explanation


def _reviews(entries: Sequence[LabelledRow], reviewer: str) -> list[Opinion]:
    """Return the opinions in a group's rows, in the order to store them.

    That order is what a ruling overruled, then the ruling, then what came after it. Rows of one group that
    disagree stay a conflict: the later label is stored under a name of its own.
    """
    reviews: dict[tuple[str, bool, str], Opinion] = {}
    opinions: Counter[tuple[str, bool]] = Counter()
    said = [each for entry in entries for each in entry.opinions if each.label or each.note or each.pinned]
    # Exports of format 1 do not say what came before a ruling.
    ruled = any(each.ruling for each in said) and not any(e.row.values.get("review_details") for e in entries)
    for each in said:
        name = each.reviewer or reviewer
        who = (name, each.ruling)
        if first := reviews.get((*who, each.label)):
            note = "\n".join(dict.fromkeys(filter(None, (first.note, each.note))))
            change = {"note": note, "drop_reason": first.drop_reason or each.drop_reason}
            reviews[*who, each.label] = first.model_copy(update=change)
            continue
        if each.label:
            opinions[who] += 1
            if opinions[who] > 1:
                name = f"{name or NAMELESS} ({DUPLICATE_ROW} {opinions[who]})"
        overruled = each.overruled or (ruled and not each.ruling)
        reviews[*who, each.label] = each.model_copy(update={"reviewer": name, "overruled": overruled})
    return sorted(reviews.values(), key=lambda review: (not review.overruled, not review.ruling))


def _store_labels(
    store: Store,
    item: Item,
    reviews: Sequence[Opinion],
    independent: tuple[Mapping[int, Shown], Shown | None] | None,
    summary: Imported,
) -> None:
    """Store those labels, notes and pins in the reviews that the candidate does not have already.

    `independent` is None unless the labels were declared independent. Then it holds what each stored blind
    label was given for, by the label's id, and what these new labels are given for.
    """
    blind, given_for = independent or ({}, None)
    history = store.labels.history(item.run.question.id, item.candidate.identity) if reviews else []
    standing = standing_of(item.candidate, history)
    latest = {(event.reviewer, event.is_ruling): event for event in standing}
    vouched = {
        (event.reviewer, event.label)
        for event in history
        if event.id in blind and given_for in (None, blind[event.id])
    }
    notes = {one_line(note) for note in (joined_notes(standing), *(event.note for event in standing))}
    reopened = False  # an overruled label was stored just now, so its ruling must follow again
    for review in reviews:
        name = review.reviewer or NAMELESS
        own = latest.get((name, review.ruling))
        edit = Edit("", item.candidate.id, "label", "", origin="ruling" if review.ruling else "import")
        edits = []
        there = (own and own.label) or (
            not review.reviewer and len(reviews) == 1 and settle(standing).name.lower()
        )
        vouching = independent and not review.ruling
        if review.label and (
            review.label != there
            or (vouching and (name, review.label) not in vouched)
            or (own and review.drop_reason not in ("", own.drop_reason))
            or (reopened and review.ruling)
        ):
            if review.first_label and not own:
                edits.append(replace(edit, value=review.first_label))
            origin = "independent" if vouching else edit.origin
            edits.append(replace(edit, value=review.label, origin=origin, drop_reason=review.drop_reason))
            summary.labels += 1
            if own and own.label not in (None, review.label):
                summary.changed += 1
            if review.overruled:
                reopened = True
        own_note = one_line(own.note) if own else ""
        known = {own_note} if review.reviewer else notes
        if review.note and one_line(review.note) not in known:
            edits.append(replace(edit, field="note", value=review.note))
        if review.pinned and not (own and own.pin):
            edits.append(replace(edit, field="pin", value="pinned"))
        for each in edits:
            store.labels.record(replace(each, uid=uuid.uuid4().hex), name)
