"""Choosing reviewers' labels as the judge's examples, and freezing them with the policy."""

from itertools import chain, zip_longest

from rankfilter.domain.policy import Policy
from rankfilter.store import Store
from rankfilter.support.text import counted


def with_examples(store: Store, policy: Policy) -> Policy:
    """Keeps and drops in turn. With too few labels, `examples` says how many there are."""
    judge = policy.judge
    if judge.examples == len(judge.example):
        return policy
    offered = store.label_search.examples(judge.examples)
    turns = zip_longest(*([each for each in offered if each.label == label] for label in ("keep", "drop")))
    chosen = [each.model_dump() for each in chain(*turns) if each][: judge.examples]
    return policy.changed(judge={"examples": len(chosen), "example": chosen})


def too_few(frozen: Policy) -> str:
    return (
        f"Your labels give the judge only {counted(frozen.judge.examples, 'example')}; "
        "label more to have more."
    )
