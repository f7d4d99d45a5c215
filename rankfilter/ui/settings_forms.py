"""The forms of the Settings page."""

from collections.abc import Callable

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.policy import Policy
from rankfilter.settings import OPENAI_URL
from rankfilter.ui import markup
from rankfilter.workspace import Workspace

_JUDGES = {
    "local": (
        "Local model",
        "A small ranking model on this computer. It needs no key, and it is not an LLM.",
    ),
    "llm": ("LLM", "Any OpenAI-compatible endpoint. Your question and the candidates' text are sent to it."),
    "none": ("None", "The embedding alone decides. This is the fastest."),
}


def reviewer(workspace: Workspace) -> None:
    settings = workspace.settings()
    with st.form("reviewer"):
        st.subheader("Reviewer", anchor=False)
        name = st.text_input("Your name", settings.reviewer_name, max_chars=80)
        st.caption("Each label is stored under this name. Labels already given keep the name they had.")

        def save() -> str:
            changed = settings.changed(reviewer=name)
            workspace.save_settings(changed)
            return f"Saved. You are labelling as {changed.reviewer_name}."

        submit("Save name", save)


def rules(workspace: Workspace, policy: Policy) -> None:
    with st.form("rules"):
        st.subheader("Rules", anchor=False)
        domains = st.text_area(
            "Blocked domains",
            "\n".join(policy.rules.blocked_domains),
            placeholder="One on each line. Subdomains are blocked too, and no label overrides a block.",
        )
        left, right = st.columns(2)
        shortest = left.number_input(
            "Shortest snippet, in characters", 0, value=policy.rules.min_snippet_chars
        )
        oldest = right.number_input("Greatest age, in days", 0, value=policy.rules.max_age_days, step=30)
        st.caption("0 turns a rule off. A source without a date passes.")
        values = {
            "blocked_domains": domains.replace(",", " ").split(),
            "min_snippet_chars": shortest,
            "max_age_days": oldest,
        }
        submit("Save rules", lambda: _activate(workspace, policy.changed(rules=values)))


def judge(workspace: Workspace, policy: Policy) -> None:
    settings = workspace.settings()
    current = policy.judge.model if policy.judge.model in ("local", "none") else "llm"
    with st.form("judge"):
        st.subheader("Judge", anchor=False)
        kind = st.radio(
            "Who scores the candidates",
            list(_JUDGES),
            list(_JUDGES).index(current),
            format_func=lambda name: _JUDGES[name][0],
            captions=[caption for _, caption in _JUDGES.values()],
        )
        budget = st.number_input(
            "Most candidates judged in a run (0 for all)", 0, value=policy.max_judged, step=50
        )
        left, right = st.columns(2)
        model = left.text_input("LLM's model name", policy.judge.model if current == "llm" else "")
        fallback = "OPENAI_BASE_URL" if workspace.variable("OPENAI_BASE_URL") else OPENAI_URL
        url = right.text_input("LLM's endpoint", settings.llm.base_url, placeholder=f"Empty: {fallback}")
        found = (
            "is set" if workspace.variable("OPENAI_API_KEY") else "is not set, which suits most local servers"
        )
        st.caption(
            f"`OPENAI_API_KEY` {found}. It is read from the environment or a `.env` file, and never stored."
        )

        def save() -> str:
            if kind == "llm" and not model.strip():
                raise RankfilterError("An LLM judge needs a model; type its name as the endpoint knows it.")
            changed = policy.changed(max_judged=budget, judge={"model": model if kind == "llm" else kind})
            workspace.save_settings(settings.changed(llm={"base_url": url}))
            return _activate(workspace, changed)

        submit("Save judge", save)


def _activate(workspace: Workspace, policy: Policy) -> str:
    number = workspace.store.policies.activate(policy, workspace.settings().reviewer_name)
    return f"Saved. New runs use policy {number}."


def submit(label: str, save: Callable[[], str], form: str = "") -> None:
    key = f"saved by {label} {form}"
    if st.form_submit_button(label):
        try:
            st.session_state[key] = save()
        except RankfilterError as error:
            markup.notice("error", str(error))
        else:
            st.rerun()
    if message := st.session_state.pop(key, None):
        markup.notice("info", message)
