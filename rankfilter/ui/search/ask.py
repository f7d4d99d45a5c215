"""The Search page's form, which takes a question, its sources and its policy, and starts the run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from rankfilter.decisions import describe
from rankfilter.decisions.choosing import choose_policy, has_own_policy
from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import PRESETS, Policy
from rankfilter.domain.records import UNCUT, Question, Searches
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.call import Call
from rankfilter.pipeline.expand import MAX_QUERIES
from rankfilter.pipeline.forecast import before_a_run
from rankfilter.pipeline.rounds import MAX_ROUNDS, limits
from rankfilter.pipeline.run import MAX_QUESTION_CHARS
from rankfilter.review.questions import Wanted, wanted_by
from rankfilter.sources.base import HitSource
from rankfilter.sources.demo import DEMO, demo_questions
from rankfilter.sources.hits import HitFile
from rankfilter.sources.named import named_sources
from rankfilter.sources.providers.registry import readiness
from rankfilter.support.text import counted, shorten
from rankfilter.ui.search import batch, starting
from rankfilter.ui.shell import markup, session
from rankfilter.ui.widgets import uploads, wanted_form
from rankfilter.ui.widgets.wanted_form import Typed
from rankfilter.workspace.settings import MAX_RESULTS

_ALL_ROWS = "All of its records"
_USUAL = "The question's policy"


def show(*, first_visit: bool) -> None:
    """Draw the form, and start a run when asked. A first visit shows the demo questions as cards."""
    with st.container():
        starting.ready_for_a_file()
    question_row = st.container(horizontal=True, vertical_alignment="bottom")
    message = st.container()
    left, right = st.columns([3, 2], gap="large")
    with left:
        provider_row = st.container(horizontal=True)
        uploaded = uploads.show("Files to filter", starting.UPLOADS)
        files = list(uploaded.files.values())
        unreadable = uploaded.unreadable
        if uploaded.changed:
            _suit(files, any_file=bool(files) or unreadable)
        sources = [_source(file, id_) for id_, file in uploaded.files.items()]
        with provider_row:
            sources += _providers()
    with right:
        named, policy = _policy(files, sources)
        typed = _wanted(sources)
        read, expand = _options(policy)
        rounds = _rounds(policy)
        _forecast(policy, files, sources, typed)
    with left:
        state = st.session_state
        like = Call(question="", providers=state["providers"], results=state["results"], policy=named)
        try:
            batch.offer(_with_wanted(replace(like, read=read, expand=expand, rounds=rounds), typed.checked()))
        except RankfilterError as error:
            markup.notice("warning", str(error))
    with st.container():
        batch.watch()

    with question_row:
        question = st.text_input(
            "Question",
            key="question",
            placeholder="What should the sources help you answer?",
            persist_state="session",
        )
        asked = st.button("Run", key="ask", type="primary", icon=":material/play_arrow:", width=120)

    with message:
        _warn_of_other_questions(files, question)
    if first_visit:
        demo = _demo_cards()
    else:
        demo = right.menu_button("Try a demo question", demo_questions(), type="tertiary")
    if demo:
        # A demo question runs at once, without the form's files, policy, criteria, reading or extra queries.
        asked = True
        question = demo
        sources = [DEMO]
        unreadable = False
        named = None
        read = False
        expand = 0
        typed = Typed()

    if asked:
        with message:
            if unreadable:
                markup.notice(
                    "error", "A file could not be read, so nothing was run; remove it or correct it."
                )
            else:
                starting.start(
                    question, typed, sources, named, expand, read=read, searches=Searches(max_rounds=rounds)
                )


def _warn_of_other_questions(files: Sequence[HitFile], question: str) -> None:
    for file in files:
        named = file.distinct_questions()
        if question and len(named) == 1 and question_key(named[0]) != question_key(question):
            markup.notice(
                "warning",
                f"{file.name} names another question, “{shorten(named[0], 160)}”. "
                "It would be judged against the one above.",
            )


def _demo_cards() -> str | None:
    """Draw a button for each demo question, and return the question that was clicked, if any."""
    st.subheader("Or try a demo question", anchor=False)
    questions = demo_questions()
    clicked = [
        question
        for column, question in zip(st.columns(len(questions)), questions, strict=True)
        if column.button(question, width="stretch", wrap=True)
    ]
    st.caption("No key is needed. The first run downloads two small models, about 115 MB in all.")
    return clicked[0] if clicked else None


def _providers() -> list[HitSource]:
    """Draw the choice of providers and collections, and return the chosen ones as sources."""
    workspace = session.workspace()
    search = workspace.settings().search
    known = readiness(workspace)
    labels = {name: f"Collection {name}" for name in workspace.collections.names()}
    # A default that is not set up is asked all the same, so that the run says what it lacks.
    labels |= {e.name: e.provider.label for e in known if not e.missing or e.name in search.providers}
    labels[DEMO.name] = "Demo collection (invented)"
    if st.session_state.setdefault("default search", search) != search:
        st.session_state.update(
            {"default search": search, "providers": search.providers, "results": search.results}
        )
    linked = st.query_params.pop("collection", None)
    chosen = [linked] if linked else st.session_state.get("providers", search.providers)
    st.session_state["providers"] = [name for name in chosen if name in labels]
    st.session_state.setdefault("results", search.results)
    names = st.multiselect(
        "Search in",
        list(labels),
        format_func=labels.__getitem__,
        key="providers",
        placeholder="Nothing but the files below",
        help="Your question is sent to the services that you choose. Settings lists more.",
        persist_state="session",
    )
    results = st.number_input(
        "Results from each", 1, MAX_RESULTS, step=10, key="results", width=150, persist_state="session"
    )
    return named_sources(workspace, names, results)


def _suit(files: Sequence[HitFile], *, any_file: bool) -> None:
    """Adjust the question and the providers to the uploaded files.

    Whoever brings a file rarely means to search the web too, so the default providers are cleared.
    """
    state = st.session_state
    defaults = list(session.workspace().settings().search.providers)
    questions = {text for file in files for text in file.distinct_questions()}
    if len(questions) == 1 and state.get("question", "") in ("", state.get("question from a file")):
        state["question"] = state["question from a file"] = questions.pop()
    if any_file and state.get("providers", defaults) == defaults:
        state["providers"] = []
    elif not any_file and not state.get("providers"):
        state["providers"] = defaults


def _source(file: HitFile, id_: str) -> HitSource:
    """Return a file as a source. If it holds hits for several questions, let the user choose one."""
    questions = file.distinct_questions()
    if len(questions) > 1:
        key = f"part-{id_}"

        def ask_it() -> None:
            if st.session_state[key] != _ALL_ROWS:
                st.session_state["question"] = st.session_state[key]

        label = f"This file holds hits for {len(questions)} questions. Use those of:"
        part = st.selectbox(
            label, [_ALL_ROWS, *questions], key=key, on_change=ask_it, persist_state="session"
        )
        if part != _ALL_ROWS:
            return HitSource(file.name, lambda _: file.only(part))
    return HitSource(file.name, lambda _: file.whole())


def _policy(files: Sequence[HitFile], sources: Sequence[HitSource]) -> tuple[Policy | None, Policy]:
    """Return the preset that the user named, if any, and the policy that the run is likely to get."""
    store = session.workspace().store
    name = st.selectbox(
        "Policy",
        [_USUAL, *PRESETS],
        format_func=lambda name: name if name == _USUAL else f"Preset: {name}",
        key="policy",
        persist_state="session",
    )
    named = PRESETS.get(name)
    scholarly = any(file.scholarly for file in files)
    known = _typed_question(sources)
    policy = choose_policy(store, known.id if known else None, scholarly=scholarly, named=named)
    parts = []
    if not named and known and has_own_policy(store, known.id):
        parts.append("This question has its own policy.")
    elif not named:
        parts.append(f"The shared policy ({store.policies.active()[0]}).")
    if UNCUT.only_ranks_under(policy):
        parts.append(
            "Scholarly records are only ranked, so that no paper is dropped unread."
            if scholarly
            else "It only ranks."
        )
    markup.small(" ".join([*parts, describe.policy_summary(policy)]))
    return named, policy


def _options(policy: Policy) -> tuple[bool, int]:
    """Return whether to read pages, and how many further queries the LLM may write."""
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Fetches the best kept pages, and adds extracts with checked quotes to the brief."
        read = not policy.reading.max_pages and st.toggle(
            "Read the best pages", key="read", help=hint, persist_state="session"
        )
        expand = policy.judge.is_llm and st.number_input(
            "Further queries, by the LLM", 0, MAX_QUERIES, key="expand", width=200, persist_state="session"
        )
    return read, int(expand)


def _rounds(policy: Policy) -> int:
    """Return the most rounds that the run may make, and show its limits beforehand."""
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Searches, reads, and searches again for what is still open. You can label meanwhile."
        if not st.toggle("Research in rounds", key="in rounds", help=hint, persist_state="session"):
            return 1
        rounds = st.number_input(
            "Rounds at most", 2, MAX_ROUNDS, 3, key="rounds", width=130, persist_state="session"
        )
    markup.small(limits(session.workspace().settings(), policy, rounds))
    return int(rounds)


def _wanted(sources: Sequence[HitSource]) -> Typed:
    """Draw the inputs for criteria, rules and fields, and return what was typed.

    The inputs are emptied when a run starts, since their values are then stored with the question.
    """
    own = Typed.of(_wanted_before(sources))
    key = starting.criteria_key()
    if own.criteria:
        placeholder = f"This question has: {shorten(own.criteria, 200)}"
    else:
        placeholder = "What a source must meet, one on each line"
    criteria = st.text_area(
        "Criteria, if any",
        placeholder=placeholder,
        help=wanted_form.CRITERIA_HELP,
        key=key,
        max_chars=MAX_QUESTION_CHARS,
        height=68,
        persist_state="session",
    )
    with st.expander("Dates, sites, words and fields"):
        return wanted_form.further_inputs(key, criteria, Typed(), own)


def _typed_question(sources: Sequence[HitSource]) -> Question | None:
    """Return the stored question with the typed wording. The demo has questions of its own."""
    demo = [source.name for source in sources] == [DEMO.name]
    return session.workspace().store.questions.find(st.session_state.get("question", ""), demo=demo)


def _wanted_before(sources: Sequence[HitSource]) -> Wanted:
    """Return the criteria, rules and fields that are already stored for the typed question."""
    return wanted_by(session.workspace().store, _typed_question(sources))


def _with_wanted(call: Call, wanted: Wanted) -> Call:
    rules = wanted.rules
    return replace(
        call,
        criteria=wanted.criteria or None,
        fields={field.name: field.description for field in wanted.fields} or None,
        since=rules.since or None,
        until=rules.until or None,
        site=rules.sites or None,
        must=rules.must or None,
    )


def _forecast(policy: Policy, files: Sequence[HitFile], sources: Sequence[HitSource], typed: Typed) -> None:
    """Say what judging with an LLM is expected to take, or else that a small model checks the criteria."""
    wanted = _wanted_before(sources)
    with suppress(RankfilterError):  # the page says what is wrong with it
        wanted = typed.over(wanted).checked()
    if policy.judge.asks_an_llm and sources:
        asked = st.session_state["results"] * (len(sources) - len(files))
        question = Question(0, "", wanted.criteria, fields=wanted.fields)
        hits = [hit for file in files for hit in file.hits]
        count, usage = before_a_run(session.workspace(), policy, question, hits, asked)
        markup.small(f"Judging up to {counted(count, 'candidate')} takes about {usage.describe()}.")
    elif wanted.criteria:
        markup.small("With no LLM, a small model checks the criteria, as hints. It downloads once, 380 MB.")
