"""The judge, its rubric and its endpoint on the Settings page."""

from collections.abc import Callable

import streamlit as st

from rankfilter.domain.policy import LLM_BUDGET, JudgeChoice, Policy
from rankfilter.errors import RankfilterError
from rankfilter.judges.registry import plugins
from rankfilter.judges.trial import QUESTION, SAMPLES, try_judge
from rankfilter.llm.endpoints import KNOWN_ENDPOINTS, OPENAI_URL, endpoint_of
from rankfilter.ui.settings import saving
from rankfilter.ui.shell import markup
from rankfilter.ui.widgets.forms import submit
from rankfilter.ui.widgets.judge_fields import llm_fields
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import LlmSettings, Settings

_JUDGES = {
    "local": (
        "Local model",
        "A small ranking model on this computer. It needs no key, and it is not an LLM.",
    ),
    "llm": ("LLM", "A model of the endpoint. Your question and the candidates' text are sent to it."),
    "none": ("None", "The embedding alone decides. This is the fastest."),
}


def judge(workspace: Workspace, policy: Policy, on_screen: Callable[[], Settings]) -> None:
    """Draw the form that chooses, tests and saves the judge and its budget.

    `on_screen` returns the settings as the endpoint's form shows them, whether or not they are saved.
    """
    current = policy.judge
    installed = list(plugins())
    if not current.is_llm:
        installed.append(current.model)
    judges = _JUDGES | {
        name: (name, "A cross-encoder, or a judge from another package.")
        for name in installed
        if name not in _JUDGES
    }
    with st.container(border=True):
        st.subheader("Judge", anchor=False)
        kind = st.radio(
            "Who scores the candidates",
            list(judges),
            list(judges).index("llm" if current.is_llm else current.model),
            format_func=lambda name: judges[name][0],
            captions=[caption for _, caption in judges.values()],
            key=f"kind of judge {current.model}",
            persist_state="session",
        )
        changes: dict[str, object] = llm_fields(current) if kind == "llm" else {"model": kind}
        leaves_llm = current.is_llm and kind != "llm"
        budget = st.number_input(
            "Most candidates judged in a run (0 for all)",
            0,
            value=None if policy.max_judged == "auto" or leaves_llm else policy.max_judged,
            step=50,
            placeholder=f"{LLM_BUDGET}, since an LLM costs money" if kind == "llm" else "All",
        )

        def save() -> str:
            chosen = policy.changed(
                max_judged="auto" if budget is None else budget, judge=_with_model(changes)
            )
            if kind == "llm":  # the model belongs to the endpoint that is on screen
                saving.save_settings(on_screen())
            return saving.save_policy(chosen)

        submit("Save judge", save, button=st.button)
        if kind == "llm" and st.button(
            "Test on two samples", help="Makes a real request to the endpoint on the right, saved or not."
        ):
            _test(workspace.trying(on_screen()), current.changed(**_with_model(changes)))


def _with_model(changes: dict[str, object]) -> dict[str, object]:
    """Return the changes as they are, or raise RankfilterError if they name no model."""
    if not changes["model"]:
        raise RankfilterError("An LLM judge needs a model; type its name as the endpoint knows it.")
    return changes


def _test(workspace: Workspace, choice: JudgeChoice) -> None:
    """Have the judge score a good sample and a bad one, and warn if it does not rank the good one higher."""
    with st.spinner("Judging two samples"):
        trial = try_judge(workspace, choice)
    if failed := [judgment.reason for judgment in trial.judgments if judgment.score is None]:
        markup.notice("error", failed[0])
        return
    good, bad = trial.judgments
    markup.notice(
        "info",
        f"{good.served_by} answered in {trial.seconds:.1f} s, with {trial.dialect.describe()}: "
        f"{trial.usage.describe()}.",
    )
    rows: list[list[object]] = [
        [title, j.score, j.reason] for title, j in zip(SAMPLES, trial.judgments, strict=True)
    ]
    markup.show(markup.grid([QUESTION, "Score", "Reason"], rows))
    if (good.score or 0) <= (bad.score or 0):
        markup.notice("warning", "It does not rank the answer above the advertisement; try a larger model.")


def endpoint(workspace: Workspace) -> Callable[[], Settings]:
    """Draw the form for the LLM endpoint, and return a function that gives the settings now on screen."""
    settings = saving.shown_settings()
    llm = settings.llm
    usual = endpoint_of(workspace)
    with st.container(border=True):
        st.subheader("LLM endpoint", anchor=False)
        if name := st.pills("Fill in a preset", list(KNOWN_ENDPOINTS)):
            preset = KNOWN_ENDPOINTS[name]
            if preset.url != llm.base_url:  # another service must not be sent this one's key or headers
                fresh = {"base_url": preset.url, "key_variable": preset.key_variable}
                llm = LlmSettings(headers=dict.fromkeys(preset.headers, ""), prices=llm.prices)
                # This copy skips validation, since Azure's address is still to be filled in.
                llm = llm.model_copy(update=fresh)
        with st.container(key=f"endpoint-{name}"):
            left, right = st.columns([3, 2])
            fallback = "OPENAI_BASE_URL" if workspace.variables.get("OPENAI_BASE_URL") else OPENAI_URL
            url = left.text_input("Address", llm.base_url, placeholder=f"Empty: {fallback}")
            variable = right.text_input("Variable that holds the key", llm.key_variable, placeholder="No key")
            if llm.key_variable:
                state = "is set" if workspace.variables.get(llm.key_variable) else "is not set"
                markup.small(
                    f"{llm.key_variable} {state}. Keys come from the environment or a .env file, "
                    "and are never stored."
                )
            one, two, three = st.columns(3)
            hint = "0 chooses by the address. In use: {:,}."
            numbers = {
                "concurrency": one.number_input(
                    "Requests at once (0: automatic)",
                    0,
                    64,
                    llm.concurrency,
                    help=hint.format(usual.concurrency),
                ),
                "context_tokens": two.number_input(
                    "Context, in tokens",
                    0,
                    value=llm.context_tokens,
                    step=1024,
                    help=hint.format(usual.context_tokens),
                ),
                "timeout_seconds": three.number_input(
                    "Seconds to wait", 1, 3600, llm.timeout_seconds, step=30
                ),
            }
            left, right = st.columns(2)
            temperature = left.number_input(
                "Temperature",
                0.0,
                2.0,
                None if llm.temperature == "auto" else float(llm.temperature),
                0.1,
                placeholder="Automatic",
                help="Left empty, it is 0, unless that harms the model.",
            )
            effort = right.text_input("Reasoning effort", llm.reasoning_effort, placeholder="Such as: low")
            headers = st.text_area(
                "Extra headers",
                "\n".join(f"{header}: {value}" for header, value in llm.headers.items()),
                placeholder="name: value, one on each line. Write a secret as ${MY_KEY}.",
                help="A header without a value is not sent.",
            )
            prices = st.text_area(
                "Prices for a million tokens",
                "\n".join(f"{model} {price[0]:g} {price[1]:g}" for model, price in llm.prices.items()),
                placeholder="model, price in, price out; such as: my-model 0.15 0.60",
            )

        def on_screen() -> Settings:
            values = {
                "base_url": url,
                "key_variable": variable,
                "headers": _headers(headers),
                "prices": _prices(prices),
                "temperature": "auto" if temperature is None else temperature,
                "reasoning_effort": effort.strip().lower(),
            }
            return settings.changed(llm=values | numbers)

        def save() -> str:
            saving.save_settings(on_screen())
            return "Saved."

        submit("Save endpoint", save, button=st.button)
        submit("List its models", lambda: _list_models(workspace.trying(on_screen())), button=st.button)
    return on_screen


def _list_models(workspace: Workspace) -> str:
    """Fetch the endpoint's models for the Model field to offer, and return a sentence that says so."""
    from rankfilter.llm.wire import Wire

    st.session_state["models"] = models = Wire(endpoint_of(workspace)).models()
    return f"Its models ({len(models):,}) are now offered under Model, when the judge is an LLM."


def _headers(text: str) -> dict[str, str]:
    """Return the headers that were typed, one "name: value" on each line."""
    lines = [line.partition(":") for line in text.splitlines() if line.strip()]
    return {name.strip(): value for name, _, value in lines}


def _prices(text: str) -> dict[str, list[float]]:
    """Return each model's prices in and out, or raise RankfilterError if a line cannot be read."""
    try:
        lines = (line.rsplit(maxsplit=2) for line in text.splitlines() if line.strip())
        return {model.rstrip(","): [float(one.rstrip(",")), float(other)] for model, one, other in lines}
    except ValueError:
        raise RankfilterError("A price cannot be read; write each line like: my-model 0.15 0.60") from None
