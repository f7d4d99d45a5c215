"""The decisions that another policy would change."""

from collections import Counter

from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy
from rankfilter.review.policies import flips
from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import words

_LISTED = 50


def show(pool: Pool, old: Policy, new: Policy) -> None:
    changes = {index: " → ".join(pair) for index, pair in flips(session.workspace(), pool, old, new).items()}
    flipped = list(changes)
    kinds = ", ".join(f"{count:,} {change}" for change, count in Counter(changes.values()).most_common())
    markup.show(
        tag(
            "p",
            tag("b", f"{len(flipped):,} of {counted(len(pool), 'decision')} would flip"),
            f": {kinds}." if kinds else ".",
        ),
        tag(
            "p",
            "From stored scores, with your labels, the budget and the top N, and without reading pages. No "
            "judge is asked.",
            css="rf-small",
        ),
    )
    if flipped:
        judgments = Pool([pool.items[index] for index in flipped[:_LISTED]]).judgments(
            session.workspace().store, new.judge
        )
        rows: list[list[object]] = [
            [
                words.source(pool.items[index]),
                changes[index],
                shorten(judgment.reason, 200) if judgment else "",
            ]
            for index, judgment in zip(flipped, judgments, strict=False)
        ]
        first = f"The first {_LISTED}" if len(flipped) > _LISTED else "Source"
        markup.show(markup.grid([first, "Decision", "The judge's reason"], rows, "rf-flips"))
