"""Choosing among the judges that have scores, and asking one for more, with the cost shown first."""

from functools import partial

import streamlit as st

from rankfilter.decisions import describe
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.pipeline import forecast
from rankfilter.pipeline.judge import score_pool
from rankfilter.support.text import counted
from rankfilter.ui.shell import markup, session, tasks

CHOSEN = "calibrated judge"


def policy_with_chosen_judge(pool: Pool, policy: Policy) -> Policy:
    """Return the policy with the judge that the user chooses.

    The choice is drawn only if candidates came with a file's scores, which can stand in for the policy's own
    judge.
    """
    store = session.workspace().store
    others = session.remembered(
        "imported judges", (pool, store.candidates.judges()), lambda: pool.imported_judges(store)
    )
    if not others:
        return policy
    own_has_scores = session.remembered(
        "own judge has scores",
        (pool, policy.judge),
        lambda: len(pool.unjudged(store, policy.judge)) < len(pool),
    )
    judges = list(dict.fromkeys([policy.judge, *others, *(j for j in store.tuning.names() if j.is_imported)]))
    # The choice outlives a visit to a step that does not show it, and a change of the policy's own judge.
    chosen = st.session_state.get(CHOSEN, None if own_has_scores else others[0])
    index = judges.index(chosen) if chosen in judges else 0
    key = f"judge {index} {policy.judge.model_dump_json()}"
    judge = st.selectbox(
        "Judge",
        judges,
        index,
        format_func=name_of,
        key=key,
        on_change=lambda: st.session_state.update({CHOSEN: st.session_state[key]}),
        width=420,
    )
    if not judge.is_imported:
        return policy
    return policy.with_judge(judge).with_values(store.tuning.thresholds(judge))


def name_of(judge: JudgeChoice) -> str:
    """Return the name that a judge was saved under, or else its usual label."""
    return session.workspace().store.tuning.names().get(judge) or describe.judge_label(judge)


def offer_to_score(
    pool: Pool,
    choice: JudgeChoice,
    name: str,
    meanwhile: str = "",
    *,
    unasked: bool = False,
    noun: str = "labelled candidate",
) -> bool:
    """Return True if every candidate has this judge's score. Otherwise offer to score the rest.

    `name` names the background task, and `meanwhile` is added to the warning. With `unasked`, the local
    judge, which costs nothing, is started once without a click.
    """
    workspace = session.workspace()
    with st.container():
        if tasks.watch(name):
            return False
        if not len(lacking := pool.unjudged(workspace.store, choice)):
            return True
        if unasked and choice.model == "local" and not st.session_state.get(f"asked {name}"):
            st.session_state[f"asked {name}"] = True
            tasks.start(name, partial(score_pool, workspace, lacking, choice))
        text = f"{name_of(choice)} has no score for {counted(len(lacking), noun)}."
        if choice.asks_an_llm:
            usage = forecast.of_stored(workspace, choice, lacking.by_run())
            text += f" Scoring them takes about {usage.describe()}."
        markup.notice("warning", f"{text} {meanwhile}".strip())
        reasons = (judgment.reason for judgment in lacking.judgments(workspace.store, choice) if judgment)
        if failed := next(reasons, ""):
            markup.notice("error", failed)
        if not choice.is_imported and st.button("Score them", key=f"score {name}", icon=":material/gavel:"):
            tasks.start(name, partial(score_pool, workspace, lacking, choice))
    return False
