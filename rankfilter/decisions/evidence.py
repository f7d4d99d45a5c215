"""Which labels may serve as evidence for what.

| A label that | Teaches, is an example | Compares judges | Certifies |
|---|---|---|---|
| was given with the scores in view | yes | yes | no |
| was given in an audit | no | no | yes |
| was imported as independent | no | if the user gives it up | until then |

A blind label certifies only the text and the criteria that it was given for. Whatever taught the policy, or
may have chosen it, is left out of its audit.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np

from rankfilter.decisions.pool import Item, Labelled, Pool
from rankfilter.domain.identity import IdentityIndex
from rankfilter.domain.label_state import settle, standing_of
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.domain.records import Label, LabelEvent, Question
from rankfilter.store import Store
from rankfilter.store.labels import Shown
from rankfilter.support.arrays import Mask
from rankfilter.support.text import digest


def blind(store: Store, pool: Pool, until: datetime | None = None) -> Labelled:
    """Return the pool's blind labels that were given for its own texts and criteria, before any `until`."""
    labels = np.zeros(len(pool), dtype=np.int8)
    found = {}
    for question, places in pool.by_question.items():
        if not (log := store.labels.since_blind(question)):
            continue
        index = IdentityIndex([pool.items[p].candidate.identity for p in places])
        histories = defaultdict(list)
        for event, shown in log:
            for place in map(places.__getitem__, index.matching(event.identity)):
                item = pool.items[place]
                given_for = Shown(item.run.question.criteria, item.candidate.title, item.candidate.snippet)
                if shown == given_for and (until is None or event.at < until):
                    histories[place].append(event)
        for place, history in histories.items():
            standing = standing_of(
                pool.items[place].candidate, [event for event in history if event.is_blind]
            )
            if standing:
                labels[place] = _on_second_thoughts(standing, history)
                found[place] = standing
    return Labelled(labels, found)


def _on_second_thoughts(standing: Sequence[LabelEvent], history: Sequence[LabelEvent]) -> Label:
    """Return what blind labels amount to after any later events.

    A label's own reviewer or a ruling can clear it, or put it in doubt, but cannot reverse it.
    """
    labels = []
    for event in standing:
        later = [e for e in history if e.id > event.id and (e.reviewer == event.reviewer or e.is_ruling)]
        if not later or later[-1].label:
            labels += [event, *later[-1:]]
    return settle(labels)


def for_comparing(store: Store, pool: Pool, choices: Sequence[JudgeChoice]) -> tuple[Pool, Pool]:
    """Return the settled candidates that judges may be compared on, and the independent ones held back."""
    labelled_blind, in_an_audit = _blind_and_audited(store, pool)
    usable = pool.labelled(store.labels.since).settled & ~in_an_audit & ~pool.examples_of(store, choices)
    held = labelled_blind & ~_compared(store, pool)
    return pool.where(usable & ~held), pool.where(usable & held)


def audited(store: Store, pool: Pool) -> Mask:
    """Return which candidates have a label that was given in an audit."""
    _, in_an_audit = _blind_and_audited(store, pool)
    return in_an_audit


def _blind_and_audited(store: Store, pool: Pool) -> tuple[Mask, Mask]:
    """Return which candidates have a blind label, for whatever text, and which have one from an audit."""
    origins = pool.labelled(lambda question: [e for e, _ in store.labels.since_blind(question) if e.is_blind])
    labelled_blind, in_an_audit = np.zeros((2, len(pool)), dtype=bool)
    for index, events in origins.events.items():
        labelled_blind[index] = True
        in_an_audit[index] = any(event.origin == "audit" for event in events)
    return labelled_blind, in_an_audit


def is_for_testing(store: Store, parts: Mapping[int, str], item: Item) -> bool:
    """Return True if a candidate's label is in the test part, which no suggestion or example may see."""
    part = parts.get(item.run.question.id)
    if part == "by document":
        return int(digest(store.uid, "part", item.candidate.identity.keys[0]), 16) % 2 == 1
    return part == "test"


def give_up(store: Store, pool: Pool) -> None:
    """Record that these candidates' labels helped to choose a judge, and so can no longer certify."""
    events = pool.labelled(store.labels.since).events.values()
    store.labels.mark_compared(event.id for standing in events for event in standing)


def tainted(store: Store, pool: Pool, policy: Policy) -> Mask:
    """Return which candidates' labels are the judge's examples, taught the lesson, or compared judges."""
    return pool.examples_of(store, [policy.judge]) | pool.taught(store, policy) | _compared(store, pool)


def has_taught(store: Store, policy: Policy, question: Question) -> bool:
    """Return True if a question's labels are in the policy's lesson or among its judge's examples.

    Such a question is not scored as a new one would be.
    """
    lesson = store.lessons.of(policy)
    asked = store.questions.find(question.text, demo=question.demo)
    shown = (store.questions.find(example.question) for example in policy.judge.example)
    return bool(lesson and store.lessons.question(lesson, question)[1]) or (
        asked is not None and asked in shown
    )


def _compared(store: Store, pool: Pool) -> Mask:
    """Return which candidates have a label that was used to compare judges."""
    compared = np.zeros(len(pool), dtype=bool)
    if store.labels.compared_count():
        compared[list(pool.labelled(store.labels.compared).events)] = True
    return compared
