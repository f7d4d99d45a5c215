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
    """Return the policy with its judge's examples chosen, and any warnings.

    Keeps and drops are taken in turn. If there are too few labels, the judge's `examples` is lowered to the
    number found, and a warning says so.
    """
    judge = policy.judge
    if judge.examples == len(judge.example):
        return policy, []
    pairs = zip_longest(_undisputed(store, "keep"), _undisputed(store, "drop"))
    chosen = list(islice(filter(None, chain.from_iterable(pairs)), judge.examples))
    warnings = []
    if len(chosen) < judge.examples:
        warnings.append(
            f"Your labels give the judge only {counted(len(chosen), 'example')}; label more to have more."
        )
    return policy.changed(judge={"examples": len(chosen), "example": chosen}), warnings


def _undisputed(store: Store, label: str) -> Iterator[dict[str, str]]:
    """Yield an example for each document that is settled with this label and is not in the test part."""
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
