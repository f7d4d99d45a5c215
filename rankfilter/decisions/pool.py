"""Candidates from many runs, one for each question and document, as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions import causes
from rankfilter.decisions.decide import decide
from rankfilter.decisions.scores import Facts, Scores, ages
from rankfilter.domain.label_state import Standings
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.domain.purposes import purpose_of
from rankfilter.domain.records import Candidate, Judgment, Label, LabelEvent, Run, Teaching
from rankfilter.judges.registry import judge_key
from rankfilter.learning import question as question_lesson
from rankfilter.learning.teaching import teach
from rankfilter.models import closeness
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Mask
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

Read = TypeVar("Read")


@dataclass(frozen=True)
class Item:
    """A candidate in a pool, with the run that it comes from."""

    run: Run
    candidate: Candidate
    embedding: float | None  # by the run's own embedder


@dataclass(frozen=True)
class Labelled:
    """The label of each candidate in a pool, and by index the events that stand behind it."""

    labels: NDArray[np.int8]
    events: Mapping[int, tuple[LabelEvent, ...]]

    @property
    def keep(self) -> Mask:
        return self.labels == Label.KEEP.value  # type: ignore[no-any-return]

    @property
    def settled(self) -> Mask:
        """Return which candidates are labelled keep or drop, with no conflict."""
        return np.isin(self.labels, (Label.KEEP.value, Label.DROP.value))


@dataclass(frozen=True, eq=False)
class Pool:
    """Candidates from any number of runs, to be scored and measured together."""

    items: Sequence[Item]

    @classmethod
    def of_runs(cls, store: Store, runs: Iterable[Run]) -> "Pool":
        """Return the candidates of these runs, with only the latest copy of each question's document."""
        items = []
        for run, candidates, fresh in latest_copies(runs, lambda run: store.candidates.of_run(run.id), list):
            scores = {id_: each.score for id_, each in store.candidates.closeness(run.id).items()}
            items += [Item(run, c, scores.get(c.id)) for c in compress(candidates, fresh)]
        return cls(items)

    @classmethod
    def of_ids(cls, store: Store, ids: Sequence[int]) -> "Pool":
        found = store.candidates.by_ids(ids)
        runs = {run_id: store.runs.get(run_id) for run_id in {run_id for run_id, _, _ in found}}
        return cls([Item(runs[run_id], candidate, score) for run_id, candidate, score in found])

    def __len__(self) -> int:
        return len(self.items)

    def at(self, indexes: Iterable[int]) -> "Pool":
        return Pool([self.items[index] for index in indexes])

    def where(self, mask: Mask) -> "Pool":
        return self.at(mask.nonzero()[0].tolist())

    @cached_property
    def ids(self) -> list[int]:
        return [item.candidate.id for item in self.items]

    @cached_property
    def places(self) -> dict[int, int]:
        """Return each candidate's index, by its id."""
        return {id_: index for index, id_ in enumerate(self.ids)}

    @cached_property
    def questions(self) -> NDArray[np.int64]:
        """Return the id of each candidate's question."""
        return np.array([item.run.question.id for item in self.items], dtype=np.int64)

    @cached_property
    def facts(self) -> Facts:
        age_days = np.full(len(self), np.nan)
        for indexes in self.run_places.values():
            dates = [self.items[index].candidate.date for index in indexes]
            age_days[indexes] = ages(dates, self.items[indexes[0]].run.started_at.date())
        return Facts.of([item.candidate for item in self.items], age_days)

    def imported_judges(self, store: Store) -> list[JudgeChoice]:
        """Return the imported judges that have scores in any run of this pool's questions."""
        if not (imported := [judge for judge in store.candidates.judges() if judge.is_imported]):
            return []
        runs = {run.id for run in store.runs.of_questions(list(self.by_question))}
        return [judge for judge in imported if store.candidates.judged_runs(judge_key(judge)) & runs]

    def scored_by(self, store: Store, judge: JudgeChoice) -> "Pool":
        """Return the pool with only those questions for which this judge has any score."""
        scored = [each is not None for each in self.judgments(store, judge)]
        return self.where(np.isin(self.questions, self.questions[np.array(scored, dtype=bool)]))

    def passing_rules(self, policy: Policy) -> Mask:
        unscored = np.full(len(self), np.nan)
        return decide(Scores(self.facts, unscored, unscored), policy).by(causes.NOT_EMBEDDED)

    def examples_of(self, store: Store, choices: Iterable[JudgeChoice]) -> Mask:
        """Return which candidates any of these judges is shown as an example."""
        shown = {
            (asked.id, each.document)
            for c in choices
            for each in c.example
            if (asked := store.questions.find(each.question))
        }
        return np.array(
            [
                bool(shown) and any((i.run.question.id, name) in shown for name in i.candidate.identity.names)
                for i in self.items
            ],
            dtype=bool,
        )

    def labelled(self, log: Callable[[int], Sequence[LabelEvent]]) -> Labelled:
        """Return the candidates' labels, by the events that `log` gives for each question's id."""
        labels = np.zeros(len(self), dtype=np.int8)
        events: dict[int, tuple[LabelEvent, ...]] = {}
        for question, (indexes, blank) in self._blank_standings.items():
            standings = blank.after(log(question))
            labels[indexes] = standings.labels
            events |= {indexes[index]: found for index, found in standings.events.items()}
        return Labelled(labels, events)

    def judgments(self, store: Store, choice: JudgeChoice) -> list[Judgment | None]:
        """Return each candidate's judgment by the judge's present build, or None where it has none.

        A judgment from another run counts too, unless its endpoint is not one that served the candidate's own
        run.
        """
        key = judge_key(choice)
        found = store.candidates.judgments_of(self.ids, key)
        if len({judgment.endpoint for judgment in found.values()} - {""}) > 1:
            for run, candidates in self.by_run():
                if own := {j.endpoint for j in store.candidates.judgments(run.id, key).values()} - {""}:
                    for candidate in candidates:
                        if (lent := found.get(candidate.id)) and lent.endpoint not in ("", *own):
                            del found[candidate.id]
        if choice.second:  # the two judges' own scores serve too, if both were asked
            band = choice.second_opinion.scores
            firsts = self.judgments(store, choice.first)
            seconds = self.judgments(store, choice.second)
            for id_, first, second in zip(self.ids, firsts, seconds, strict=True):
                standing = second if first and first.score in band else first
                if standing and standing.score is not None and (id_ not in found or found[id_].score is None):
                    found[id_] = standing
        purposes = {run.id: purpose_of(run.question.text, choice.purpose) for run in self.runs}
        return [
            judgment.for_purpose(purposes[item.run.id])
            if (judgment := found.get(item.candidate.id))
            else None
            for item in self.items
        ]

    def scores(self, workspace: Workspace, policy: Policy) -> Scores:
        """Return the scores that the policy's embedder, judge and lesson give. No judge is asked anew."""
        store = workspace.store
        scores = Scores.of(
            self.facts, self._embedding(store, policy.embedder), self.judgments(store, policy.judge)
        )
        if lesson := store.lessons.of(policy):
            teachings = [Teaching()] * len(self)
            for (run, candidates), places in zip(self.by_run(), self.run_places.values(), strict=True):
                taught = teach(
                    store, lesson, policy, run.question, candidates, store.candidates.closeness(run.id)
                )
                for place, teaching in zip(places, taught.teachings, strict=True):
                    teachings[place] = teaching
            scores = scores.taught_by(teachings)
        return scores.under(policy)

    def taught(self, store: Store, policy: Policy) -> Mask:
        """Return which candidates' labels the policy's lesson has learned from."""
        seen = np.zeros(len(self), dtype=bool)
        if lesson := store.lessons.of(policy):
            for (run, candidates), places in zip(self.by_run(), self.run_places.values(), strict=True):
                seen[places] = question_lesson.labelled(store, lesson, run.question).has(candidates)
        return seen

    def unjudged(self, store: Store, choice: JudgeChoice) -> "Pool":
        """Return the candidates that this judge has yet to score."""
        lacking = [
            choice.model != "none" and (j is None or j.score is None) for j in self.judgments(store, choice)
        ]
        return self.where(np.array(lacking, dtype=bool))

    def _embedding(self, store: Store, embedder: str) -> Floats:
        """Return each candidate's score by this embedder, working out those that its run did not store."""
        build = closeness.fingerprint(embedder)
        scores = np.array(
            [i.embedding if i.run.fingerprint.embedder == build else None for i in self.items], dtype=float
        )
        for indexes in self.run_places.values():
            if lacking := [index for index in indexes if np.isnan(scores[index])]:
                question = self.items[lacking[0]].run.question.text
                candidates = [self.items[i].candidate for i in lacking]
                scores[lacking] = closeness.scores_of(store, embedder, question, candidates, silent)
        return scores

    @cached_property
    def runs(self) -> list[Run]:
        return [self.items[indexes[0]].run for indexes in self.run_places.values()]

    def without_the_demo(self) -> "Pool":
        """Return the real candidates, or all of them if there is nothing but the demo."""
        real = [item for item in self.items if not item.run.question.demo]
        return Pool(real) if 0 < len(real) < len(self) else self

    def by_run(self) -> list[tuple[Run, list[Candidate]]]:
        return [
            (self.items[indexes[0]].run, [self.items[i].candidate for i in indexes])
            for indexes in self.run_places.values()
        ]

    @cached_property
    def by_question(self) -> dict[int, list[int]]:
        """Return the indexes of each question's candidates, by the question's id."""
        return _places(self.questions.tolist())

    @cached_property
    def run_places(self) -> dict[int, list[int]]:
        """Return the indexes of each run's candidates, by the run's id."""
        return _places(item.run.id for item in self.items)

    @cached_property
    def _blank_standings(self) -> dict[int, tuple[list[int], Standings]]:
        return {
            question: (indexes, Standings.blank([self.items[index].candidate for index in indexes]))
            for question, indexes in self.by_question.items()
        }


def latest_copies(
    runs: Iterable[Run], read: Callable[[Run], Read], candidates_of: Callable[[Read], Sequence[Candidate]]
) -> Iterator[tuple[Run, Read, list[bool]]]:
    """Yield each run, what `read` returns for it, and which of its candidates count.

    A question's document counts in the latest run that has it, and finished runs go before the others.
    """
    seen: dict[int, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for run in sorted(runs, key=lambda run: (run.status != "done", -run.id)):
        keys, names = seen[run.question.id]
        contents = read(run)
        identities = [candidate.identity for candidate in candidates_of(contents)]
        fresh = [names.isdisjoint(each.keys) and keys.isdisjoint(each.aliases) for each in identities]
        yield run, contents, fresh
        keys.update(key for each in identities for key in each.keys)
        names.update(name for each in identities for name in each.names)


def _places(keys: Iterable[int]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for index, key in enumerate(keys):
        places[key].append(index)
    return places
