"""The Choose step, which weighs each judge's quality against its cost, and sets and saves the thresholds."""

from typing import Any, Literal

import altair as alt
import pandas as pd
import streamlit as st

from rankfilter.decisions import evidence
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import RANK_ONLY, JudgeChoice, Policy
from rankfilter.review import policies
from rankfilter.support.arrays import Mask
from rankfilter.support.text import counted, digest
from rankfilter.tuning import thresholds
from rankfilter.tuning.agreement import Agreement, Lists, comparable
from rankfilter.tuning.costs import Costs, priced_models
from rankfilter.ui.calibrate.bench import Bench, about_the_split, offer_test, open_bench
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, judging, words

_LISTED = 50
_CHOSEN = "chosen variant"


def show() -> None:
    """Show the judges' quality and cost, beside the thresholds of the judge that is chosen."""
    if (bench := open_bench()) is None:
        return
    about_the_split(bench)
    workspace = session.workspace()
    in_use = bench.policy.judge
    judging.offer_to_score(bench.labels.both, in_use, "measure", unasked=True)
    judges = [
        judge
        for judge in (in_use, *bench.variants())
        if len(comparable(workspace, bench.labels.work, bench.policy_of(judge)))
    ]
    if not judges:
        return
    left, right = st.columns([2, 3], gap="large")
    with left:
        _plot(bench, judges)
    with right:
        last = st.session_state.get(_CHOSEN)
        judge = st.session_state[_CHOSEN] = st.selectbox(
            "Variant",
            judges,
            judges.index(last) if last in judges else 0,
            format_func=lambda judge: judging.name_of(judge) + (" (in use)" if judge == in_use else ""),
            key=f"variant beside {digest(in_use.model_dump())}",
        )
        _thresholds(bench, judge)


def _plot(bench: Bench, judges: list[JudgeChoice]) -> None:
    """Plot and list each judge's kappa and cost, on the labels that all the judges have scored."""
    workspace = session.workspace()
    rows: list[dict[str, Any]] = []
    pool = comparable(workspace, bench.labels.work, *map(bench.policy_of, judges))
    if len(pool):
        for judge in judges:
            policy = bench.policy_of(judge)
            lists = Lists.of(workspace, pool, policy)
            money = Costs(workspace, lists, judge).under(policy).money
            rows.append({"name": judging.name_of(judge), "kappa": lists.under(policy).kappa, "money": money})
    st.subheader("Quality against money", anchor=False)
    if priced := [row for row in rows if row["money"] is not None]:
        base = alt.Chart(pd.DataFrame(priced), height=280).encode(
            alt.X(
                "money:Q",
                title="Money for 1,000 results",
                scale=alt.Scale(domain=[0, 1.25 * max(row["money"] for row in priced) or 1]),
            ),
            alt.Y("kappa:Q", title="Agreement with people (kappa)", scale=alt.Scale(padding=25, zero=False)),
        )
        points = base.mark_circle(size=130, opacity=1, color="#1a87a0")
        st.altair_chart(
            points
            + base.mark_text(dy=-13, align="left", dx=-6, limit=160, color="gray").encode(text="name:N")
        )
    table: list[list[object]] = [
        [row["name"], markup.score(row["kappa"]), _money(row["money"])] for row in rows
    ]
    markup.show(markup.grid(["Variant", "Kappa", "For 1,000 results"], table, "rf-judges"))
    markup.small(
        f"On the {counted(len(pool), 'label')} that all have scored. Money is estimated from the length of "
        "the requests."
    )
    _prices([model for judge in judges for model in priced_models(judge)])


def _prices(models: list[str]) -> None:
    """Ask for the prices of those models that have none yet."""
    workspace = session.workspace()
    lacking = [model for model in dict.fromkeys(models) if model not in workspace.settings().llm.prices]
    if not lacking:
        return
    with st.form("prices"):
        markup.small("These have no price yet. Give what a million tokens cost, in and out.")
        given = {}
        for number, model in enumerate(lacking, start=1):
            with st.container(horizontal=True, vertical_alignment="center"):
                markup.small(model)
                given[model] = [
                    st.number_input(
                        f"Price {side} {number}",
                        0.0,
                        value=None,
                        placeholder=side,
                        label_visibility="collapsed",
                        width=110,
                    )
                    for side in ("in", "out")
                ]
        if st.form_submit_button("Save the prices", disabled=not access.is_admin()):
            settings = workspace.settings()
            prices = settings.llm.prices | {model: pair for model, pair in given.items() if None not in pair}
            workspace.save_settings(settings.changed(llm={"prices": prices}))
            st.rerun()


def _thresholds(bench: Bench, judge: JudgeChoice) -> None:
    """Draw the judge's thresholds, show what they would lose, let in and cost, and offer to save them."""
    workspace = session.workspace()
    saved = bench.policy
    if judge != saved.judge:
        saved = saved.with_judge(judge).changed(min_score=bench.policy_of(judge).min_score)
    pool = comparable(workspace, bench.labels.work, saved)
    lists = session.remembered(
        "lists", (bench.labels, saved, len(pool)), lambda: Lists.of(workspace, pool, saved, whole=True)
    )
    if not lists.labelled.keep.any():
        markup.notice(
            "info", "None of these labels is a keep, so no threshold can be weighed. Label some more."
        )
        return
    key = digest(saved.identity)
    _suggestion(lists, saved, key)
    tried = _sliders(saved, key)
    found = lists.under(tried)
    confusion = found.confusion
    markup.show(
        tag("h4", f"Recall {words.share(confusion.recall)}, precision {words.share(confusion.precision)}"),
        _sources(
            f"You would lose {confusion.lost:,} of the {found.wanted.sum():,} sources you kept",
            found,
            found.wanted & ~found.kept,
        ),
        _sources(
            f"You would let in {confusion.let_in:,} of the {(~found.wanted).sum():,} you dropped",
            found,
            ~found.wanted & found.kept,
        ),
        *(tag("p", line, css="rf-small") for line in _bill(lists, tried)),
    )
    if tried != bench.policy:
        offer_test(bench, bench.policy, tried, "thresholds")
    _offer_to_save(bench, tried)


def _suggestion(lists: Lists, saved: Policy, key: str) -> None:
    """Ask for a target recall or precision, and offer to move the sliders to thresholds that reach it."""
    names: dict[Literal["recall", "precision"], str] = {
        "recall": "Keep this share of my keeps",
        "precision": "Have this share of what it keeps be good",
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = st.selectbox(
            "I want to", list(names), format_func=names.__getitem__, key="wish", persist_state="session"
        )
        share = st.number_input(
            "Share, in %", 1, 100, 90, 5, key="wished share", width=130, persist_state="session"
        )
        found = session.remembered(
            "suggested",
            (lists, measure, share),
            lambda: thresholds.suggest(lists, saved, measure, share / 100),
        )
        suggested = found or saved
        values = {f"{name} {key}": getattr(suggested, name) for name in RANK_ONLY}
        level = suggested.min_score if saved.has_judge else suggested.min_embedding
        if found is None:
            label = "No threshold reaches that"
        elif found == saved:
            label = f"Stay at {level:g}"
        else:
            label = f"Use the suggested {level:g}"
        st.button(
            label,
            key="use the suggestion",
            disabled=not found,
            on_click=st.session_state.update,
            args=(values,),
        )


def _sliders(saved: Policy, key: str) -> Policy:
    """Draw the controls for the thresholds and the budget, and return the policy with their values."""

    def options(name: str, value: object) -> dict[str, Any]:
        st.session_state.setdefault(f"{name} {key}", value)
        return {"key": f"{name} {key}", "persist_state": "session"}

    score, embedding, budget = st.columns([3, 3, 2], gap="medium")
    values: dict[str, Any] = {}
    if saved.has_judge:
        top = max(10.0, saved.min_score)
        values["min_score"] = round(
            score.slider(
                "Judge's score needed",
                0.0,
                top,
                step=0.1,
                format="%g",
                **options("min_score", saved.min_score),
            ),
            6,
        )
        most = budget.number_input(
            "Judge at most (0: all)", 0, step=10, help="In each run.", **options("max_judged", saved.budget)
        )
        values["max_judged"] = saved.max_judged if most == saved.budget else most
    values["min_embedding"] = round(
        embedding.slider(
            "Embedding needed", 0.0, 1.0, step=0.01, **options("min_embedding", saved.min_embedding)
        ),
        6,
    )
    return saved.changed(**values)


def _bill(lists: Lists, policy: Policy) -> list[str]:
    """Return sentences on what 1,000 results cost, and what the embedding threshold and the budget save.

    Each saving comes with the number of keeps that it loses. A policy without a judge has no sentences.
    """
    if not policy.has_judge:
        return []
    workspace = session.workspace()
    costs = session.remembered(
        "costs", (lists, workspace.settings().llm), lambda: Costs(workspace, lists, policy.judge)
    )
    now = costs.under(policy)
    wanted = lists.labelled.keep
    kept = lists.kept(policy)
    second = f", and {now.second_opinions:,.0f} get a second opinion" if policy.judge.second else ""
    price = "That is free." if now.money == 0 else f"Their cost, at your prices: {_money(now.money)}."
    lines = [f"Of 1,000 results, {now.judged:,.0f} are judged{second}. {price}"]
    savers = (
        ("The embedding threshold", policy.min_embedding, policy.changed(min_embedding=0.0)),
        ("The budget", policy.budget, policy.changed(max_judged=0)),
    )
    for name, is_on, without in savers:
        if is_on:
            then = costs.under(without)
            lost = int((wanted & lists.kept(without) & ~kept).sum())
            money = f" and {_money(then.money - now.money)}" if then.money and now.money is not None else ""
            lines.append(
                f"{name} saves {then.judged - now.judged:,.0f} judgments{money}, and costs {lost:,} "
                "of your keeps."
            )
    return lines


def _money(money: float | None) -> str:
    """Format an amount with two decimals, or with two significant digits if it is small."""
    if money is None:
        return "no price"
    return f"{money:,.2f}" if money >= 0.1 or not money else f"{money:.2g}"


def _sources(heading: str, found: Agreement, mask: Mask) -> markup.Html:
    """Return a folded table of the first candidates in the mask, with their scores."""
    rows: list[list[object]] = [
        [
            words.source(found.pool.items[index]),
            markup.score(found.scores.embedding[index]),
            markup.score(found.scores.final[index], 1),
        ]
        for index in mask.nonzero()[0][:_LISTED].tolist()
    ]
    first = f"The first {_LISTED}" if mask.sum() > _LISTED else "Source"
    return tag(
        "details", tag("summary", heading), markup.grid([first, "Embedding", "Score"], rows) if rows else ""
    )


def _offer_to_save(bench: Bench, tried: Policy) -> None:
    """Offer to save the policy that was tried, or offer the next steps if it is saved already."""
    both = bench.labels.both
    if tried == bench.policy:
        if tried.judge.is_imported:
            markup.small("This is saved with the imported judge.")
        else:
            markup.small("This is saved, and in use.")
        with st.container(horizontal=True):
            calibrate_steps.button("Certify it", calibrate_steps.PROMISE)
            calibrate_steps.button("Lock it in", calibrate_steps.LOCK_IN, primary=False)
        return
    for_all = False
    if tried.judge.is_imported:
        markup.small(
            "Its scores came from a file, so it cannot judge new runs. The thresholds are kept for "
            "its fixture."
        )
    else:
        reaches = ["For all questions", f"For the {counted(len(both.by_question), 'labelled question')}"]
        for_all = st.radio("Where", reaches, horizontal=True, label_visibility="collapsed") == reaches[0]
    if tried.judge != bench.policy.judge and not tried.judge.is_imported:
        markup.small(
            f"Choosing a judge on these {counted(len(both), 'label')} spends them: audits will leave "
            "their candidates out, and a promise on new questions will leave out their questions."
        )
    st.button(
        "Save",
        type="primary",
        icon=":material/save:",
        disabled=not access.is_admin(),
        on_click=_save,
        args=(both, bench.policy, tried, for_all),
    )


def _save(labelled: Pool, old: Policy, new: Policy, for_all: bool) -> None:
    """Save the tuned policy, or only its thresholds and budget if its judge is imported.

    Changing to a judge that is not imported spends the labels that it was chosen on, so audits can no longer
    use them.
    """
    store = session.workspace().store
    policies.require_admin(access.person())
    with store.transaction():
        if new.judge.is_imported:
            store.tuning.save_thresholds(
                new.judge, {name: getattr(new, name) for name in (*RANK_ONLY, "max_judged")}
            )
        else:
            policies.save_tuned(store, labelled.runs, new, access.person(), for_all=for_all)
            if new.judge != old.judge:
                evidence.give_up(store, labelled)
    st.session_state[judging.CHOSEN] = new.judge
