"""What a lesson makes of a question's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankfilter.domain import addresses
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, Question, Teaching
from rankfilter.learning import question
from rankfilter.learning.learner import Texts
from rankfilter.learning.sites import site_records
from rankfilter.models.similarity import vectors
from rankfilter.store import Store
from rankfilter.store.lessons import Lesson
from rankfilter.support.progress import Progress, silent
from rankfilter.support.text import digest

_SLIGHTEST = 0.005  # a smaller move would not show in a score


@dataclass(frozen=True)
class Taught:
    teachings: list[Teaching]
    wanted: list[int]  # candidates, by place, whose labels would show whether any can be dropped


def teach(
    store: Store,
    lesson: Lesson,
    policy: Policy,
    asked: Question,
    candidates: Sequence[Candidate],
    progress: Progress = silent,
) -> Taught:
    """A candidate whose label the lesson has is not moved, so that no figure sees its own answer."""
    known = question.labelled(store, lesson, asked)
    seen = known.has(candidates)
    teachings, unseen, wanted = [Teaching(seen=each) for each in seen.tolist()], np.flatnonzero(~seen), []
    if len(known.candidates) and len(unseen):
        fitted, texts = (
            known.fitted(store, asked.text, policy.embedder, progress),
            [candidates[i].text for i in unseen.tolist()],
        )
        features = Texts.of(texts, vectors(store, policy.embedder, texts, progress))
        lifts = fitted.lifts(features)
        dismissed, lower_half, missing = fitted.cut(features, lifts)
        for place, lift, reason, drops in zip(
            unseen.tolist(), lifts.tolist(), fitted.reasons(features, lifts), dismissed.tolist(), strict=True
        ):
            teachings[place] = (
                Teaching(lift, reason, drops) if abs(lift) >= _SLIGHTEST else Teaching(dismissed=drops)
            )
        # At random, but the same ones each time, so that the request holds still.
        wanted = sorted(
            unseen[lower_half].tolist(), key=lambda place: digest(candidates[place].identity.keys)
        )[:missing]

    records = site_records(store, lesson, [candidates[place].domain for place in unseen.tolist()])
    for place in unseen.tolist():
        candidate, so_far = candidates[place], teachings[place]
        if record := records.get(candidate.domain):
            kind = kind_of(candidate, policy.judge.kinds)
            trusted = any(addresses.within(candidate.domain, each) for each in policy.rules.trusted_domains)
            if (lift := record.lift(kind)) >= _SLIGHTEST or (lift <= -_SLIGHTEST and not trusted):
                # Likeness to a keep is what a spam site aims for, so it does not make up for the site.
                own = so_far if lift > -1 or so_far.lift < 0 else so_far._replace(lift=0, reason="")
                reason = "; ".join(filter(None, (record.reason(kind), own.reason)))
                teachings[place] = own._replace(lift=own.lift + lift, reason=reason)
    return Taught([each._replace(lift=round(each.lift, 4)) for each in teachings], wanted)
