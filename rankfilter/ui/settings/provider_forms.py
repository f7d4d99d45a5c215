"""The search providers on the Settings page."""

import streamlit as st

from rankfilter.sources.named import TRIAL_QUESTION, source_names, try_source
from rankfilter.sources.providers.registry import Readiness, address_variable, readiness
from rankfilter.ui.settings import saving
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import words
from rankfilter.ui.widgets.forms import submit
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import MAX_RESULTS


def defaults(workspace: Workspace) -> None:
    """Draw the form for the default providers, the limits of a search, and the contact address."""
    settings = saving.shown_settings()
    search = settings.search
    with st.form("search"):
        st.subheader("Searching", anchor=False)
        names = list(dict.fromkeys((*source_names(workspace), *search.providers)))
        providers = st.multiselect("Default providers", names, search.providers)
        left, right = st.columns(2)
        results = left.number_input("Results from each", 1, MAX_RESULTS, search.results, step=10)
        seconds = right.number_input("Seconds to wait for a reply", 1, 600, search.timeout_seconds, step=5)
        contact = st.text_input(
            "Your contact address",
            search.contact,
            help="Sent with each search. Wikipedia allows more requests to clients that give one.",
        )

        def save() -> str:
            values = {
                "providers": providers,
                "results": results,
                "timeout_seconds": seconds,
                "contact": contact,
            }
            saving.save_settings(settings.changed(search=values))
            return "Saved."

        submit("Save searching", save)


def providers(workspace: Workspace) -> None:
    """List the providers, each with whether it is ready, a form to set it up and a button to test it."""
    st.caption(
        "Keys are read from the environment or a `.env` file, and never stored. "
        f"A test makes one real search, for “{TRIAL_QUESTION}”, which a paid service may charge for."
    )
    for entry in readiness(workspace):
        with st.container(border=True, key=f"provider-{entry.name}"):
            about, actions = st.columns([3, 1.2], vertical_alignment="center")
            with about:
                _describe(entry)
            with actions, st.container(horizontal=True, horizontal_alignment="right"):
                with st.popover("Set up", type="tertiary"):
                    _set_up(workspace, entry)
                tested = st.button("Test", key=f"test-{entry.name}")
            if tested:
                _test(workspace, entry.name)


def _describe(entry: Readiness) -> None:
    """Show a provider's name, whether it is ready, what it lacks, and its terms."""
    badge = tag(
        "span",
        "Not set up" if entry.missing else "Ready",
        css=f"rf-badge {'drop' if entry.missing else 'keep'}",
    )
    key = f"{entry.key_variable} is set." if entry.has_key else ""
    notes = (words.sentence(entry.missing), key, entry.provider.terms)
    markup.show(
        tag("p", tag("b", entry.provider.label), " ", tag("code", entry.name), " ", badge),
        tag("p", " ".join(filter(None, notes)), css="rf-small"),
    )


def _set_up(workspace: Workspace, entry: Readiness) -> None:
    """Draw the form for a provider's address and options."""
    settings = saving.shown_settings()
    name = entry.name
    stored = settings.providers.get(name, {})
    variable = address_variable(name)
    fallback = variable if workspace.variables.get(variable) else entry.provider.url
    with st.form(f"set-up-{name}", border=False, width=420):
        hint = f"Empty: {fallback}" if fallback else "Such as http://localhost:8080"
        values = {"url": st.text_input("Address", stored.get("url", ""), placeholder=hint)}
        for option, default in entry.provider.options.items():
            label = option.replace("_", " ").capitalize()
            values[option] = st.text_input(label, stored.get(option, ""), placeholder=default)
        if entry.key_variable:
            markup.small(f"Its key or password is read from {entry.key_variable}.")

        def save() -> str:
            filled = {option: value for option, value in values.items() if value.strip()}
            saving.save_settings(settings.changed(providers={name: filled}))
            return "Saved."

        submit("Save", save, name)


def _test(workspace: Workspace, name: str) -> None:
    """Make one real search with the provider, and say how it went."""
    with st.spinner("Asking"):
        report = try_source(workspace, name)
    if report.message:
        markup.notice(
            "error" if report.failed else "warning", f"{report.state.capitalize()}: {report.message}."
        )
    else:
        markup.notice("info", f"It works: {words.source_state(report)} in {report.seconds:.1f} s.")
