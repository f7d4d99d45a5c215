"""What the steps Measure, Improve and Choose share: the labels, the policy in use, and the variants."""

from dataclasses import dataclass

import streamlit as st

from rankfilter.decisions import evidence
from rankfilter.decisions.choosing import shared_policy
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.support.text import counted
from rankfilter.tuning import compare
from rankfilter.tuning.agreement import for_judge
from rankfilter.tuning.split import FEWEST_LABELS, Split, about_the_audited, split
from rankfilter.ui.shell import markup, session
from rankfilter.ui.widgets import calibrate_steps, judging, scope


@dataclass(frozen=True)
class Bench:
    """The labels to tune on, and the policy that variants are compared with."""

    labels: Split
    policy: Policy  # the policy in use, with an imported judge in place of its own if one was chosen

    def policy_of(self, judge: JudgeChoice) -> Policy:
        """Return the policy under which a judge is compared."""
        policy = for_judge(self.policy, judge)
        if judge.is_imported:
            policy = policy.with_values(session.workspace().store.tuning.thresholds(judge))
        return policy

    def variants(self) -> list[JudgeChoice]:
        """Return the judges to compare with the one in use.

        They are those that were given a name, and those that have scored at least half of the labels that the
        user works on.
        """
        store = session.workspace().store
        work = self.labels.work
        named = list(store.tuning.names())
        # A judge with a suggested rubric has scores too, but is no variant until it gets a name.
        others = [judge for judge in store.candidates.judges() if judge.is_imported or not judge.instructions]
        scored = [judge for judge in others if len(work.unjudged(store, judge)) <= len(work) / 2]
        return [judge for judge in dict.fromkeys([*scored, *named]) if judge != self.policy.judge]


def open_bench() -> Bench | None:
    """Draw the choice of labels and judge, and return what was chosen.

    If there are no labels to tune on, say where to go instead, and return None.
    """
    store = session.workspace().store
    with st.container(horizontal=True, vertical_alignment="bottom"):
        everything = scope.choose("calibrate", evidence=True)
        basis = (everything, store.labels.last_id(), store.labels.compared_count())
        labels = session.shared("split", basis, lambda: split(store, everything))
        pool = session.remembered("labelled", labels, lambda: labels.both)
        policy = judging.policy_with_chosen_judge(pool, shared_policy(store, pool.runs))
    if len(labels.held):
        markup.notice(
            "info",
            f"{counted(len(labels.held), 'label')} that you imported as independent are held back for "
            "certificates. If you tune on them, they can no longer certify.",
        )
        st.button("Tune on them too", on_click=evidence.give_up, args=(store, labels.held))
    audited = session.shared("audited", basis, lambda: about_the_audited(store, everything))
    if len(labels.work):
        if audited:
            markup.small(audited)
        return Bench(labels, policy)
    if audited:
        markup.notice("info", f"{audited} To go on tuning, label other results in Review, or import some.")
        return None
    markup.notice(
        "info",
        "Tuning starts from keep and drop labels. Give some in Review or Queue, or import a file of them, "
        "with your own judge's scores if you have any. An audit needs none beforehand.",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        calibrate_steps.button("Go straight to an audit", calibrate_steps.PROMISE)
        session.link("labels", "Import labels", ":material/upload:", section="Import")
    return None


def about_the_split(bench: Bench) -> None:
    """Say how many labels the user works on, and how many are set aside to test changes on."""
    work, test = bench.labels.work, bench.labels.test
    if not len(test):
        markup.small(
            f"These figures rest on {counted(len(work), 'label')}, so they are rough. From "
            f"{FEWEST_LABELS} on, half are set aside to test changes on."
        )
        return
    looks = counted(session.workspace().store.tuning.look_count(), "time")
    markup.small(
        f"You work on {counted(len(work), 'label')}. Another {len(test):,} are set aside to test "
        f"changes on, and have been looked at {looks}. People label what they are shown, so only an audit "
        "can promise a recall."
    )


def offer_test(bench: Bench, old: Policy, new: Policy, key: str) -> None:
    """Show how a change did on the labels set aside, or offer to test it if that has not been done."""
    workspace = session.workspace()
    if not len(bench.labels.test):
        return

    def look() -> None:
        compare.on_the_test_part(workspace, bench.labels, old, new, look=True)

    with st.container():
        tested = compare.on_the_test_part(workspace, bench.labels, old, new, look=False)
        if tested:
            markup.notice("warning" if tested.gain.verdict == "worse" else "info", tested.describe())
            return
        st.button(
            "Test it on the labels set aside",
            key=f"test {key}",
            help=(
                "Each look makes the later intervals wider, so that trying many things proves "
                "nothing by luck."
            ),
            on_click=look,
        )
