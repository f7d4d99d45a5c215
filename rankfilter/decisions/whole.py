"""A question whole: every source of all its runs, once. It is put together in memory, and calls no model."""

from collections.abc import Sequence
from dataclasses import replace

from rankfilter.decisions.choosing import choose_policy
from rankfilter.decisions.findings import Stored, facts_of, findings_of
from rankfilter.decisions.novelty import Novelty
from rankfilter.decisions.queries import first_query
from rankfilter.decisions.snapshot import Snapshot, Whole, with_labels
from rankfilter.domain.identity import Identity
from rankfilter.domain.label_state import Corrections, Standings
from rankfilter.domain.policy import QUESTION_RULES
from rankfilter.domain.records import Candidate, Cut, Member, Run
from rankfilter.duplicates.grouping import dedupe
from rankfilter.errors import RankfilterError
from rankfilter.store import Store


def runs_with_sources(store: Store, question_id: int) -> tuple[Run, ...]:
    """Return a question's runs that have any candidate, oldest first."""
    return tuple(run for run in reversed(store.runs.of_questions([question_id])) if run.candidate_count)


def load_whole(store: Store, question_id: int, previous: Snapshot | None = None) -> Snapshot:
    """Return one snapshot of all a question's runs, with each source once.

    Given an earlier snapshot of the question, read only its labels, unless a run has changed.
    """
    if not (runs := runs_with_sources(store, question_id)):
        raise RankfilterError("This question has no sources yet; run it first.")
    shown = _as_one(store, runs)
    versions = tuple((run.id, run.revision) for run in runs)
    basis = (store.regroupings.current().last_id, store.questions.links(), versions)
    if previous and (previous.run, previous.grouping) == (shown, basis):
        return with_labels(store, previous)

    found = {run.id: Stored.of(store, run) for run in runs}
    copies: list[tuple[Run, Candidate]] = []
    members: dict[int, list[Member]] = {}
    for run in runs:
        copies += [(run, candidate) for candidate in store.candidates.of_run(run.id)]
        members |= store.candidates.members_of_run(run.id)

    def merit(copy: tuple[Run, Candidate]) -> tuple[object, ...]:
        """Return a key by which the best copy of a source sorts highest."""
        run, candidate = copy
        judgment = found[run.id].judgments.get(candidate.id)
        page = found[run.id].readings.get(candidate.id)
        is_scored = bool(judgment and judgment.score is not None)
        has_the_columns = run.question.columns == shown.question.columns
        return (
            is_scored,
            run.judge_key == shown.judge_key,
            has_the_columns,
            bool(page and not page.problem),
            run.id,
        )

    candidates = []
    stored = Stored()
    hits, homes, found_by = {}, {}, {}
    for same in _same_sources(store, copies, members):
        home, lead = max(same, key=merit)
        others = [candidate for _, candidate in same if candidate is not lead]
        # A run that only scored another's hits again, or repeated its search, found nothing further.
        distinct: dict[object, Member] = {}
        for candidate in (lead, *others):
            for member in members[candidate.id]:
                distinct.setdefault(
                    (member.hit.source, member.hit.found_by, member.hit.rank, member.document), member
                )
        hits[lead.id] = list(distinct.values())
        homes[lead.id] = home
        oldest_run, oldest_copy = same[0]
        found_by[lead.id] = first_query(oldest_run, members[oldest_copy.id])
        candidates.append(_joined(lead, others, len(distinct)))
        _take(stored, found[home.id], lead.id, shown)

    findings = findings_of(shown, facts_of(shown, candidates), stored)
    novelty = Novelty(store, shown, candidates, hits)
    whole = Whole(runs, hits, homes, found_by)
    snapshot = Snapshot(
        shown, findings, Standings.blank(candidates), basis, novelty, Corrections(), whole=whole
    )
    return with_labels(store, snapshot)


def _as_one(store: Store, runs: Sequence[Run]) -> Run:
    """Return the latest run, with the question's own criteria and rules in the place of one call's."""
    latest = runs[-1]
    own = choose_policy(store, latest.question.id, scholarly=any(run.scholarly for run in runs))
    policy = latest.reviewed_policy if latest.named_policy else own
    own_rules = own.rules.model_dump(include=set(QUESTION_RULES))
    policy = policy.changed(rules=own_rules).on_scores_of(latest.policy)
    warnings = [warning for run in runs for warning in run.warnings]
    if others := [str(run.id) for run in runs if run.judge_key != latest.judge_key]:
        warnings.append(
            f"Some scores are another judge's than the latest run's (run {', '.join(others)}), "
            "so they may not be comparable."
        )
    return replace(
        latest,
        question=store.questions.get(latest.question.id),
        policy=policy,
        reviewed_policy=policy,
        policy_number=store.policies.number_of(policy) or 0,
        origin="app",
        sources=tuple(dict.fromkeys(name for run in runs for name in run.sources)),
        warnings=tuple(dict.fromkeys(warnings)),
        lesson=max(run.lesson or 0 for run in runs) or None,
        cut=Cut(top_n=0),
    )


def _same_sources(
    store: Store, copies: Sequence[tuple[Run, Candidate]], members: dict[int, list[Member]]
) -> list[list[tuple[Run, Candidate]]]:
    """Group the runs' candidates that are one source, by their documents and as a run would; oldest first."""
    from scipy.cluster.hierarchy import DisjointSet  # its import takes longer than a small run

    joined = DisjointSet(range(len(copies)))
    first: dict[object, int] = {}
    for place, (_, candidate) in enumerate(copies):
        for member in members[candidate.id]:
            for name in (member.document, member.hit):
                joined.merge(place, first.setdefault(name, place))
    hits = dict.fromkeys(member.hit for _, candidate in copies for member in members[candidate.id])
    for group in dedupe(list(hits), regroupings=store.regroupings.current()):
        for member in group.members[1:]:
            joined.merge(first[group.members[0].hit], first[member.hit])
    return [[copies[place] for place in places] for places in sorted(map(sorted, joined.subsets()))]


def _joined(lead: Candidate, others: Sequence[Candidate], hit_count: int) -> Candidate:
    """Return the lead under the keys of all its copies, so that a label on any of them is its label."""
    keys = dict.fromkeys(key for each in (lead, *others) for key in each.identity.keys)
    aliases = {alias for each in (lead, *others) for alias in each.identity.aliases}.difference(keys)
    return lead._replace(
        identity=Identity(tuple(keys), tuple(sorted(aliases))),
        hit_count=hit_count,
        retracted=any(each.retracted for each in (lead, *others)),
    )


def _take(into: Stored, found: Stored, id_: int, shown: Run) -> None:
    """Copy what is stored for one candidate. A criterion that only one call had decides nothing here."""
    columns = {column.key for column in shown.question.columns}
    if id_ in found.closeness:
        into.closeness[id_] = found.closeness[id_]
    if judgment := found.judgments.get(id_):
        cells = {key: cell for key, cell in judgment.cells.items() if key in columns}
        into.judgments[id_] = judgment._replace(cells=cells)
    if hints := {key: cell for key, cell in found.hints.get(id_, {}).items() if key in columns}:
        into.hints[id_] = hints
    if id_ in found.readings:
        into.readings[id_] = found.readings[id_]
    if id_ in found.teachings:
        into.teachings[id_] = found.teachings[id_]
