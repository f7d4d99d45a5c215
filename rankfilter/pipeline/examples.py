"""Choosing reviewers' labels as the judge's examples, and freezing them with the policy."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from rankfilter.decisions.evidence import is_for_testing
from rankfilter.decisions.pool import Pool
from rankfilter.domain.label_state import settle, standing_of
from rankfilter.domain.policy import Policy
from rankfilter.store import Store
from rankfilter.support.text import counted, shorten


def with_examples(store: Store, policy: Policy) -> tuple[Policy, list[str]]:
    """Keeps and drops in turn. With too few labels, `examples` says how many there are, as does a warning."""
    judge = policy.judge
    if judge.examples == len(judge.example):
        return policy, []
    turns = zip_longest(_undisputed(store, "keep"), _undisputed(store, "drop"))
    chosen = list(islice(filter(None, chain.from_iterable(turns)), judge.examples))
    too_few = f"Your labels give the judge only {counted(len(chosen), 'example')}; label more to have more."
    return (
        policy.changed(judge={"examples": len(chosen), "example": chosen}),
        [too_few] * (len(chosen) < judge.examples),
    )


def _undisputed(store: Store, label: str) -> Iterator[dict[str, str]]:
    parts = store.tuning.parts()
    for id_ in store.label_search.for_examples(label):
        [item] = Pool.of_ids(store, [id_]).items
        if is_for_testing(store, parts, item):
            continue
        candidate, question = item.candidate, store.questions.get(item.run.question.id)
        standing = standing_of(candidate, store.labels.history(question.id, candidate.identity))
        if settle(standing).name.lower() == label:
            event = next(event for event in reversed(standing) if event.label == label)
            yield {
                "question": question.text,
                "document": candidate.identity.keys[0],
                "title": shorten(candidate.title, 200),
                "text": shorten(candidate.snippet, 400),
                "label": label,
                "note": shorten(f"{event.drop_reason} {event.note}".strip(), 200),
            }
