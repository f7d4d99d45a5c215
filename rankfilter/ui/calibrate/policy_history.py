"""The history of the active policy, and a comparison of any two policies."""

import json
from collections import Counter

import streamlit as st

from rankfilter.decisions.certificate_status import standing_for
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy
from rankfilter.review.policies import flips
from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import certificates, scope, words

_SHOWN = 200  # changes of policy
_LISTED = 50  # decisions that would flip


def show() -> None:
    """Show who changed the policy and when, and what going from one policy to another would do."""
    st.caption(
        "A policy is everything that decides: rules, thresholds, embedder, judge and rubric. None is "
        "ever changed. These are the shared ones. A question's own policy, such as a certificate for its "
        "results gives it, is shown and undone in its Review."
    )
    _history()
    st.subheader("Compare two", anchor=False)
    _comparison()


def _history() -> None:
    """List the latest changes of the active policy, each with what differs from the one before."""
    store = session.workspace().store
    store.policies.active()  # in a new workspace, this stores the default policy
    changes = store.policies.history(_SHOWN)
    rows: list[list[object]] = []
    for (number, author, at), earlier in zip(changes, [*changes[1:], None], strict=True):
        policy = store.policies.get(number)
        before = store.policies.get(earlier[0]) if earlier else Policy()
        changed = policy.differences(before)
        certified = ""
        if standing_for(store, number):
            certified = tag("span", "certified", css="rf-badge keep")
        elif store.audits.certificates_of(number):
            certified = tag("span", "certificate no longer holds", css="rf-badge warning")
        rows.append(
            [
                session.local_time(at),
                author or "–",
                tag("span", f"{number} ", certified),
                ", ".join(changed) or "the defaults",
            ]
        )
    with st.container(height=260 if len(rows) > 6 else "content", border=False):
        markup.show(markup.grid(["When", "Who", "Policy", "What changed"], rows, "rf-changes"))


def _comparison() -> None:
    """Show how two chosen policies differ, and their certificates, and offer to make the second active."""
    store = session.workspace().store
    active = store.policies.active()[0]
    policies = store.policies.all()
    once_active = {number for number, _, _ in store.policies.history(-1)}
    numbers = sorted(policies, key=lambda number: (number not in once_active, -number))
    if len(numbers) < 2:
        markup.small("There is only one policy so far. Saving thresholds, rules or a judge makes another.")
        return

    def name(number: int) -> str:
        if number == active:
            return f"Policy {number} (active)"
        if policies[number].judge.is_imported:
            return f"Policy {number} (of an import)"
        if number not in once_active:
            return f"Policy {number} (never shared)"
        return f"Policy {number}"

    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = st.selectbox(
            "From", numbers, numbers.index(active), format_func=name, key=f"from policy {active}", width=220
        )
        new = st.selectbox(
            "To",
            numbers,
            next((place for place, n in enumerate(numbers) if n != active), 0),
            format_func=name,
            key=f"to policy {active}",
            width=220,
        )
        unusable = new == active or policies[new].judge.is_imported or not access.is_admin()
        st.button(
            f"Make policy {new} active",
            key=f"activate-{new}",
            on_click=access.activate,
            args=(policies[new],),
            disabled=unusable,
        )
    if old != new:
        markup.show(
            markup.grid(["Setting", f"Policy {old}", f"Policy {new}"], _changes(policies[old], policies[new]))
        )
        if st.toggle("Show which stored decisions would flip"):
            _show_flips(scope.choose("policies"), policies[old], policies[new])
    for number in dict.fromkeys((new, old)):
        for certificate in store.audits.certificates_of(number):
            with st.expander(f"Certificate {certificate.number}, of policy {number}"):
                certificates.show(certificate)


def _changes(old: Policy, new: Policy) -> list[list[object]]:
    """Return a row for each setting that differs, with its key, its old value and its new value."""

    def shown(value: object) -> str:
        if isinstance(value, tuple) and all(isinstance(each, str) for each in value):
            return ", ".join(value) or "none"
        return shorten(
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=dict), 2_000
        )

    before = old.flat()
    return [
        [key, shown(before[key]), shown(value)] for key, value in new.flat().items() if value != before[key]
    ]


def _show_flips(pool: Pool, old: Policy, new: Policy) -> None:
    """Count the pool's decisions that would differ under the new policy, and list the first of them."""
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
