"""The form fields that set up an LLM judge."""

import streamlit as st

from rankfilter.domain.policy import MAX_EXAMPLES, JudgeChoice
from rankfilter.llm import prompt
from rankfilter.support.text import digest
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.markup import tag


def llm_fields(current: JudgeChoice) -> dict[str, object]:
    """Draw the fields for the model, fallbacks, rubric and examples, and return the values they set."""
    chosen = [current.model] if current.is_llm else []
    key = digest(current.model_dump())  # what was typed stays, until another judge is saved
    typed = [st.session_state.get(f"model {key}"), *st.session_state.get(f"fallbacks {key}", ())]
    listed = [*st.session_state.get("models", []), *filter(None, typed)]
    hint = "Type a name, or choose one"
    left, right = st.columns(2)
    model = left.selectbox(
        "Model",
        list(dict.fromkeys(chosen + listed)),
        0 if chosen else None,
        key=f"model {key}",
        persist_state="session",
        accept_new_options=True,
        placeholder=hint,
        help="A model of your LLM endpoint; or cross-encoder:NAME, for one from Hugging Face that runs here.",
    )
    fallbacks = right.multiselect(
        "If it fails, try",
        list(dict.fromkeys([*current.fallback_models, *listed])),
        current.fallback_models,
        key=f"fallbacks {key}",
        persist_state="session",
        accept_new_options=True,
        placeholder=hint,
    )
    rubric = st.text_area(
        "Rubric",
        current.rubric or prompt("rubric"),
        height=260,
        key=f"rubric {key}",
        persist_state="session",
        help="Empty it for the built-in one.",
    )
    examples = st.number_input(
        "Examples from your labels",
        0,
        MAX_EXAMPLES,
        current.examples,
        help="Your overrides come first. They are frozen with the policy, and sent with every request.",
    )
    changes = {"model": model or "", "fallback_models": fallbacks, "examples": examples}
    changes["rubric"] = "" if rubric.strip() == prompt("rubric") else rubric
    if current.example:
        with st.expander("The examples in use"):
            markup.show(*(tag("p", tag("b", f"{e.label}: "), e.title or e.text) for e in current.example))
            if st.checkbox("Choose them again from today's labels"):
                changes["example"] = []
    return changes
