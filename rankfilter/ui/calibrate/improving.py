"""The Improve step, which makes variants of the judge and compares each with the one in use."""

import streamlit as st

from rankfilter.domain.policy import JudgeChoice
from rankfilter.errors import RankfilterError
from rankfilter.llm import prompt
from rankfilter.pipeline.examples import with_examples
from rankfilter.support.progress import Progress
from rankfilter.support.text import digest, one_line, shorten
from rankfilter.tuning import suggest, thresholds
from rankfilter.tuning.compare import Comparison, compare
from rankfilter.tuning.suggest import Suggestion
from rankfilter.ui.calibrate.bench import Bench, about_the_split, offer_test, open_bench
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, judging, words
from rankfilter.ui.widgets.judge_fields import llm_fields

_LISTED = 30
# The latest suggestion for each judge. Suggestions cost money, so they are kept here to outlive a reload.
_suggestions: dict[JudgeChoice, Suggestion] = {}


def show() -> None:
    """Show the form that makes a variant, beside the variants that there are so far."""
    if (bench := open_bench()) is None:
        return
    about_the_split(bench)
    judging.offer_to_score(bench.labels.both, bench.policy.judge, "measure", unasked=True)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Make a variant", anchor=False)
        _maker(bench)
    with right:
        st.subheader("Against the judge in use", anchor=False)
        markup.small(f"That is {judging.name_of(bench.policy.judge)}.")
        variants = bench.variants()
        for judge in reversed(variants):
            with st.container(border=True, key=f"variant-{digest(judge.model_dump())}", gap="xsmall"):
                _variant(bench, judge)
        if variants:
            calibrate_steps.button("Choose among them", calibrate_steps.CHOOSE)
        else:
            markup.small("Each variant appears here, with what it fixed and what it broke.")


def _variant(bench: Bench, judge: JudgeChoice) -> None:
    """Show what a variant fixed and broke, compared with the judge in use, and offer to test it."""
    workspace = session.workspace()
    key = digest(judge.model_dump())
    heading = st.container()
    judging.offer_to_score(bench.labels.both, judge, f"variant {key}", unasked=True)
    if tasks.is_running(f"variant {key}"):
        # Figures from the first few scores would mislead, and a look at them would be wasted.
        with heading:
            markup.show(tag("h4", judging.name_of(judge)))
        return
    old, new = bench.policy_of(bench.policy.judge), bench.policy_of(judge)
    found = compare(workspace, bench.labels.work, old, new)
    with heading:
        effect = f": {found.describe()}" if len(found.after.pool) else ""
        markup.show(tag("h4", judging.name_of(judge), effect))
    if not len(found.after.pool):
        return
    rubric: list[markup.Html] = []
    if judge.rubric:
        rubric.append(tag("details", tag("summary", "Its rubric"), tag("p", judge.rubric, css="rf-text")))
    markup.show(
        tag(
            "p",
            f"Of the {len(found.after.pool):,} labels that you work on. A variant that was made from them "
            "looks better here than it is.",
            css="rf-small",
        ),
        _rows("What it fixed", found, found.fixed, judge),
        _rows("What it broke", found, found.broke, judge),
        *rubric,
    )
    offer_test(bench, old, new, key)


def _rows(heading: str, found: Comparison, indexes: list[int], judge: JudgeChoice) -> markup.Html:
    """Return a folded table of the candidates at `indexes`, with their scores before and after."""
    if not indexes:
        return tag("span")
    shown = found.after.pool.at(indexes[:_LISTED])
    rows: list[list[object]] = [
        [
            words.source(item),
            "keep" if found.after.wanted[index] else "drop",
            f"{markup.score(found.before.scores.judge[index], 0)} → "
            f"{markup.score(found.after.scores.judge[index], 0)}",
            shorten(judgment.explanation, 200) if judgment else "",
        ]
        for index, item, judgment in zip(
            indexes, shown.items, shown.judgments(session.workspace().store, judge), strict=False
        )
    ]
    first = f"The first {_LISTED}" if len(indexes) > _LISTED else "Source"
    return tag(
        "details",
        tag("summary", heading),
        markup.grid([first, "People", "Score", "Its reason"], rows, "rf-disagreements"),
    )


def _maker(bench: Bench) -> None:
    """Draw the form that makes a variant, and add the variant when its button is pressed."""
    kinds = ["A suggested rubric", "A model, rubric or examples", "A second opinion", "The local model"]
    kind = st.radio(
        "What is different",
        kinds,
        0 if bench.policy.judge.is_llm else 1,
        key="kind of variant",
        label_visibility="collapsed",
        persist_state="session",
    )
    try:
        if kind == kinds[0]:
            judge = _suggested(bench)
        elif kind == kinds[1]:
            changes = llm_fields(bench.policy.judge)
            judge = bench.policy.judge.first.changed(**changes) if changes["model"] else None
        elif kind == kinds[2]:
            judge = _second_opinion(bench)
        else:
            judge = JudgeChoice(purpose=bench.policy.judge.purpose, kinds=bench.policy.judge.kinds)
    except RankfilterError as error:
        markup.notice("error", str(error))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the variant", placeholder="Such as: no vendors", max_chars=60)
        added = st.button("Add the variant", type="primary", disabled=judge is None or not access.is_admin())
    if added and judge:
        _add(bench, judge, one_line(name))


def _add(bench: Bench, judge: JudgeChoice, name: str) -> None:
    """Store the judge as a variant, unless another variant has that name.

    If no name is given, the judge keeps the one that it has, or else gets a numbered one.
    """
    store = session.workspace().store
    policy, warnings = with_examples(store, bench.policy.with_judge(judge))
    if policy.judge == bench.policy.judge:
        markup.notice("error", "That is the judge in use. A variant must differ from it.")
        return
    names = store.tuning.names()
    if name and names.get(policy.judge) != name and name in names.values():
        markup.notice("error", "Another variant has that name; choose another.")
        return
    store.tuning.name(policy.judge, name or names.get(policy.judge) or f"Variant {len(names) + 1}")
    for warning in warnings:
        markup.notice("warning", warning)


def _suggested(bench: Bench) -> JudgeChoice | None:
    """Offer to have an LLM suggest rules for the rubric, and let the user edit them.

    Return the judge with those rules added, or None while there are none.
    """
    workspace = session.workspace()
    work = bench.labels.work
    judges = [judge for judge in (bench.policy.judge, *bench.variants()) if judge.is_llm and not judge.second]
    if not judges:
        markup.small("Only an LLM has a rubric. Add one as a variant first, or choose one in Settings.")
        return None
    if not len(bench.labels.test):
        markup.small("A suggestion needs labels to be tested on, so label more first.")
        return None
    start = st.selectbox("Start from", judges, format_func=judging.name_of) if len(judges) > 1 else judges[0]
    policy = bench.policy_of(start)

    def work_on_it(progress: Progress) -> None:
        _suggestions[start] = suggest.suggest(workspace, work, policy, progress)

    with st.container():
        if tasks.watch("suggest"):
            return None
        usage = session.remembered(
            "budget",
            (bench.labels, policy, workspace.settings().llm),
            lambda: suggest.budget(workspace, work, policy),
        )
        markup.small(
            f"The LLM reads the disagreements and your notes, proposes rules, and tries them, for up to "
            f"{suggest.ROUNDS} rounds. That takes at most about {usage.describe()}."
        )
        if st.button("Suggest a better rubric", icon=":material/lightbulb:", disabled=not access.is_admin()):
            tasks.start("suggest", work_on_it)
    if (found := _suggestions.get(start)) is None:
        return None
    if found.helped:
        markup.notice(
            "info",
            f"On the labels that you work on, these rules {found.effect}. Test them before you trust that.",
        )
    elif found.rules:
        markup.notice(
            "warning", "No rule did better than the rubric as it is. These were tried, and you may mend them."
        )
    else:
        markup.notice("info", "It found nothing to add.")
    markup.show(
        tag(
            "details",
            tag("summary", "The rubric so far"),
            tag("p", start.rubric or prompt("rubric"), css="rf-text"),
        )
    )
    text = st.text_area(
        "Rules to add to it, one on each line",
        "\n".join(found.rules),
        key=f"rules {digest(found.rules)}",
        height=150,
    )
    rules = [line for line in map(one_line, text.splitlines()) if line]
    return suggest.with_rules(policy, rules).judge if rules else None


def _can_be_second(judge: JudgeChoice, cheap: JudgeChoice) -> bool:
    """Return True if the judge's scores can stand for a second opinion on the cheap judge's."""
    if judge.model == cheap.model or judge.is_imported != cheap.is_imported:
        return False
    if judge.is_imported:
        return True
    # A second judge gets the first one's instructions, so the two may differ only in their models.
    return cheap.changed(model=judge.model, fallback_models=()) == judge.changed(fallback_models=())


def _second_opinion(bench: Bench) -> JudgeChoice | None:
    """Draw the choice of a cheap judge and a dear one, and return a judge that combines them.

    Return None if there is no such pair, or if asking the dear judge would not pay.
    """
    judges = [
        judge
        for judge in (bench.policy.judge, *bench.variants())
        if not judge.second and judge.model != "none"
    ]
    markup.small("A cheap judge scores everything. A dear one is asked only for the scores where that pays.")
    cheap = st.selectbox("The cheap judge", judges, format_func=judging.name_of)
    fitting = [judge for judge in judges if cheap and _can_be_second(judge, cheap)]
    if not (cheap and fitting):
        markup.small(
            "Add another model with the same rubric as a variant first, and score the labels with both."
        )
        return None
    dear = st.selectbox("The dear judge", fitting, format_func=judging.name_of)
    found = thresholds.with_second_opinion(
        session.workspace(), bench.labels.work, bench.policy_of(cheap), bench.policy_of(dear)
    )
    if found is None:
        markup.notice("info", "On the labels that both have scored, asking the dear judge would not pay.")
    else:
        scores = ", ".join(map(str, found.second_opinion.scores))
        markup.notice(
            "info", f"By your labels, it pays to ask the dear judge where the cheap one gives {scores}."
        )
    return found
