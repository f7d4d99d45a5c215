"""Candidates from many runs, one for each question and document, as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.decide import Cause, Label, decide
from rankfilter.decisions.scores import Facts, Scores, ages
from rankfilter.decisions.standings import Standings
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.domain.records import Candidate, Judgment, LabelEvent, Run, Usage
from rankfilter.pipeline import judge
from rankfilter.pipeline.embed import similarities
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Mask
from rankfilter.support.progress import Progress, silent
from rankfilter.workspace import Workspace


@dataclass(frozen=True)
class Item:
    run: Run
    candidate: Candidate
    embedding: float | None  # by the run's own embedder


@dataclass(frozen=True)
class Labelled:
    labels: NDArray[np.int8]
    events: Mapping[int, tuple[LabelEvent, ...]]

    @property
    def keep(self) -> Mask:
        return self.labels == Label.KEEP.value  # type: ignore[no-any-return]

    @property
    def settled(self) -> Mask:
        return np.isin(self.labels, (Label.KEEP.value, Label.DROP.value))


@dataclass(frozen=True, eq=False)
class Pool:
    items: Sequence[Item]

    @classmethod
    def of_runs(cls, store: Store, runs: Iterable[Run]) -> "Pool":
        """Each document comes from the latest run that has it, finished runs first."""
        seen: set[tuple[int, str]] = set()
        items = []
        for run in sorted(runs, key=lambda run: (run.status != "done", -run.id)):
            scores, question = store.candidates.embedding_scores(run.id), run.question.id
            candidates = store.candidates.of_run(run.id)
            items += [
                Item(run, candidate, scores.get(candidate.id))
                for candidate in candidates
                if seen.isdisjoint((question, key) for key in candidate.identity.keys)
            ]
            seen.update((question, name) for candidate in candidates for name in candidate.identity.names)
        return cls(items)

    @classmethod
    def of_ids(cls, store: Store, ids: Sequence[int]) -> "Pool":
        found = store.candidates.by_ids(ids)
        runs = {run_id: store.runs.get(run_id) for run_id in {run_id for run_id, _, _ in found}}
        return cls([Item(runs[run_id], candidate, score) for run_id, candidate, score in found])

    def __len__(self) -> int:
        return len(self.items)

    def where(self, mask: Mask) -> "Pool":
        return Pool([self.items[index] for index in mask.nonzero()[0].tolist()])

    @cached_property
    def ids(self) -> list[int]:
        return [item.candidate.id for item in self.items]

    @cached_property
    def places(self) -> dict[int, int]:
        return {id_: index for index, id_ in enumerate(self.ids)}

    @cached_property
    def questions(self) -> NDArray[np.int64]:
        return np.array([item.run.question.id for item in self.items], dtype=np.int64)

    @cached_property
    def facts(self) -> Facts:
        age_days = np.full(len(self), np.nan)
        for indexes in self._by_run.values():
            dates = [self.items[index].candidate.date for index in indexes]
            age_days[indexes] = ages(dates, self.items[indexes[0]].run.started_at.date())
        return Facts.of([item.candidate for item in self.items], age_days)

    def passing_rules(self, policy: Policy) -> Mask:
        unscored = np.full(len(self), np.nan)
        return decide(Scores(self.facts, unscored, unscored), policy).by(Cause.NOT_EMBEDDED)

    def examples_of(self, store: Store, choices: Iterable[JudgeChoice]) -> Mask:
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
        """`log` gives a question's events: all of them, or the blind ones."""
        labels = np.zeros(len(self), dtype=np.int8)
        events: dict[int, tuple[LabelEvent, ...]] = {}
        for question, (indexes, blank) in self._blank_standings.items():
            standings = blank.after(log(question))
            labels[indexes] = standings.labels
            events |= {indexes[index]: found for index, found in standings.events.items()}
        return Labelled(labels, events)

    def judgments(self, store: Store, choice: JudgeChoice) -> list[Judgment | None]:
        return list(map(store.candidates.judgments_of(self.ids, choice).get, self.ids))

    def scores(self, workspace: Workspace, policy: Policy) -> Scores:
        """As the policy's embedder and judge give them. No judge is asked."""
        judged = [judgment and judgment.score for judgment in self.judgments(workspace.store, policy.judge)]
        return Scores(
            self.facts, self._embedding(workspace.store, policy.embedder), np.array(judged, dtype=float)
        )

    def unjudged(self, store: Store, choice: JudgeChoice) -> "Pool":
        lacking = [
            choice.model != "none" and (j is None or j.score is None) for j in self.judgments(store, choice)
        ]
        return self.where(np.array(lacking, dtype=bool))

    def forecast(self, workspace: Workspace, choice: JudgeChoice) -> Usage:
        return sum(
            (
                judge.forecast(workspace, run.question, choice, some, run.started_at.date())
                for run, some in self._runs()
            ),
            Usage(),
        )

    def judge(self, workspace: Workspace, choice: JudgeChoice, progress: Progress) -> None:
        """A judge that can score nothing for one question is not asked about the rest."""
        done = 0
        for run, candidates in self._runs():

            def report(activity: str, part: int, total: int, before: int = done) -> None:
                progress(activity, *((before + part, len(self)) if activity == "Judging" else (part, total)))

            if not judge.score(workspace, run, choice, candidates, report):
                return
            done += len(candidates)

    def _embedding(self, store: Store, embedder: str) -> Floats:
        scores = np.array(
            [i.embedding if i.run.policy.embedder == embedder else None for i in self.items], dtype=float
        )
        for indexes in self._by_run.values():
            if lacking := [index for index in indexes if np.isnan(scores[index])]:
                question, texts = (
                    self.items[lacking[0]].run.question.text,
                    [self.items[i].candidate.text for i in lacking],
                )
                scores[lacking] = similarities(store, embedder, question, texts, silent)
        return scores

    def _runs(self) -> list[tuple[Run, list[Candidate]]]:
        return [
            (self.items[indexes[0]].run, [self.items[i].candidate for i in indexes])
            for indexes in self._by_run.values()
        ]

    @cached_property
    def _by_run(self) -> dict[int, list[int]]:
        return _places(item.run.id for item in self.items)

    @cached_property
    def _blank_standings(self) -> dict[int, tuple[list[int], Standings]]:
        return {
            question: (indexes, Standings.blank([self.items[index].candidate for index in indexes]))
            for question, indexes in _places(self.questions.tolist()).items()
        }


def _places(keys: Iterable[int]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for index, key in enumerate(keys):
        places[key].append(index)
    return places
