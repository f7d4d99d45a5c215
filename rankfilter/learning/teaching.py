"""What a lesson makes of a question's candidates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rankfilter.domain import addresses
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, Closeness, Question, Teaching
from rankfilter.errors import Unavailable
from rankfilter.learning import question
from rankfilter.learning.learner import Texts
from rankfilter.learning.sites import SiteRecord, site_records
from rankfilter.models.closeness import model_for
from rankfilter.models.embedders import embedder_for
from rankfilter.models.languages import language_of
from rankfilter.models.similarity import vectors
from rankfilter.store import Store
from rankfilter.store.lessons import Lesson
from rankfilter.support.progress import Progress, silent
from rankfilter.support.text import digest

_SLIGHTEST = 0.005  # a smaller move would not show in a score


@dataclass(frozen=True)
class Taught:
    """A Taught holds what a lesson does to each candidate, and which labels would help it most."""

    teachings: list[Teaching]
    wanted: list[int]  # candidates, by place, whose labels would show whether any can be dropped


def teach(
    store: Store,
    lesson: Lesson,
    policy: Policy,
    asked: Question,
    candidates: Sequence[Candidate],
    closeness: Mapping[int, Closeness],
    progress: Progress = silent,
) -> Taught:
    """Return how the lesson moves each candidate, by its likeness to labelled texts and by its site.

    A candidate whose own label is in the lesson is not moved, so that no measure rests on its own answer.
    A run's `closeness`, by candidate id, saves telling each text's language again, which is slow.
    """
    known = question.labelled(store, lesson, asked)
    seen = known.has(candidates)
    teachings = [Teaching(seen=each) for each in seen.tolist()]
    unseen = np.flatnonzero(~seen).tolist()
    wanted: list[int] = []

    by_model = defaultdict(list)
    if known.candidates:
        usual = embedder_for(policy.embedder, asked.text, known.texts)
        for place in unseen:
            stored = closeness.get(candidates[place].id)
            language = stored.language if stored and stored.language else language_of(candidates[place].text)
            by_model[model_for(usual, asked.text, language)].append(place)
    # The largest group says which labels are wanted, and so comes last.
    for model, places in sorted(by_model.items(), key=lambda item: len(item[1])):
        try:
            taught = _by_likeness(
                store, known, asked, model, [candidates[place] for place in places], progress
            )
        except Unavailable:
            if model == policy.embedder:
                raise
            continue  # the run says already that the multilingual model cannot be had
        for place, teaching in zip(places, taught.teachings, strict=True):
            teachings[place] = teaching
        wanted = [places[index] for index in taught.wanted]

    family = store.lessons.question(lesson, asked)[0]
    records = site_records(store, lesson, [candidates[place].domain for place in unseen], family)
    for place in unseen:
        if record := records.get(candidates[place].domain):
            teachings[place] = _with_site(teachings[place], record, candidates[place], policy)
    return Taught([each._replace(lift=round(each.lift, 4)) for each in teachings], wanted)


def _by_likeness(
    store: Store,
    known: question.TrainingLabels,
    asked: Question,
    model: str,
    candidates: Sequence[Candidate],
    progress: Progress,
) -> Taught:
    """Return what the labelled texts teach about candidates that share an embedder."""
    texts = [candidate.text for candidate in candidates]
    fitted = known.fitted(store, asked.text, model, progress)
    features = Texts.of(texts, vectors(store, model, texts, progress))
    lifts = fitted.lifts(features)

    # Labels that were given under other criteria may order, but only those under these may drop.
    dismissed, wanted = np.zeros(len(texts), dtype=bool), []
    current = known.under(asked.criteria)
    if current.candidates:
        own = current.fitted(store, asked.text, model, progress)
        own_lifts = lifts if own is fitted else own.lifts(features)
        dismissed, lower_half, missing = own.cut(features, own_lifts)
        # Sorting by a hash picks at random, yet asks the reviewer for the same labels each time.
        wanted = np.flatnonzero(lower_half).tolist()
        wanted = sorted(wanted, key=lambda place: digest(candidates[place].identity.keys))[:missing]
    teachings = [
        Teaching(lift, reason, drops) if abs(lift) >= _SLIGHTEST else Teaching(dismissed=drops)
        for lift, reason, drops in zip(
            lifts.tolist(), fitted.reasons(features, lifts), dismissed.tolist(), strict=True
        )
    ]
    return Taught(teachings, wanted)


def _with_site(so_far: Teaching, record: SiteRecord, candidate: Candidate, policy: Policy) -> Teaching:
    """Return a teaching with the lift of the candidate's site added. A trusted site is never lowered."""
    kind = kind_of(candidate, policy.judge.kinds)
    lift = record.lift(kind)
    is_trusted = any(addresses.within(candidate.domain, each) for each in policy.rules.trusted_domains)
    if abs(lift) < _SLIGHTEST or (lift < 0 and is_trusted):
        return so_far
    if lift <= -1 and so_far.lift >= 0:  # likeness to a keep is what a spam site aims for
        so_far = so_far._replace(lift=0, reason="")
    return so_far._replace(
        lift=so_far.lift + lift,
        reason="; ".join(filter(None, (record.reason(kind), so_far.reason))),
        site_distrusted=record.unreliable > record.kept,
        site_dismissed=record.is_dismissed(kind),
    )
