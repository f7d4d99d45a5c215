"""The forms for reviewers, rules, learning and reading pages on the Settings page."""

import streamlit as st

from rankfilter.decisions.scores import TRUST
from rankfilter.domain import addresses
from rankfilter.domain.policy import KINDS, MAX_PAGES, Learning, Policy
from rankfilter.errors import RankfilterError
from rankfilter.support.text import shorten
from rankfilter.ui.settings import saving
from rankfilter.ui.shell import access
from rankfilter.ui.widgets.forms import submit
from rankfilter.workspace import Workspace

_REACHES = {"public": "The public web only", "loopback": "This computer too", "any": "Private networks too"}


def reviewer(workspace: Workspace) -> None:
    """Draw the form for the reviewer's name, and for the share of a queue that two people label."""
    settings = saving.shown_settings()
    with st.form("reviewers"):
        st.subheader("Reviewers", anchor=False)
        name = settings.reviewer
        same_person = False
        if not access.has_own_name():
            name = st.text_input("Your name", settings.reviewer_name, max_chars=80)
            if workspace.store.people.has_labelled(settings.reviewer_name):
                same_person = st.checkbox("If I change it, my labels take the new name", True)
            st.caption(
                "Each label is stored under this name. A second person at this computer adds "
                "`?reviewer=NAME` to the app's address."
            )
        hint = "Both label these, blind to each other, which shows how far they agree."
        overlap = st.number_input(
            "Share of a queue that two people label, in %",
            0,
            100,
            round(settings.team.overlap * 100),
            5,
            help=hint,
        )

        def save() -> str:
            saving.save_settings(settings.changed(reviewer=name, team={"overlap": overlap / 100}))
            if same_person:
                workspace.store.people.rename(settings.reviewer_name, workspace.settings().reviewer_name)
            return f"Saved. You are labelling as {access.reviewer()}."

        submit("Save reviewers", save)


def rules(policy: Policy) -> None:
    """Draw the form for the policy's rules on domains, kinds of source, length and age."""
    with st.form("rules"):
        st.subheader("Rules", anchor=False)
        domains = st.text_area(
            "Blocked domains",
            "\n".join(policy.rules.blocked_domains),
            placeholder="One on each line. Subdomains are blocked too, and no label overrides a block.",
        )
        kinds = st.multiselect(
            "Blocked kinds of source", KINDS, policy.rules.blocked_kinds, placeholder="None"
        )
        trusted = st.text_area(
            "Trusted domains",
            "\n".join(policy.rules.trusted_domains),
            placeholder=f"One on each line. They get {TRUST} more points, and pass whatever their kind.",
            height=68,
        )
        left, right = st.columns(2)
        shortest = left.number_input(
            "Shortest title and snippet, in characters", 0, value=policy.rules.min_snippet_chars
        )
        oldest = right.number_input("Greatest age, in days", 0, value=policy.rules.max_age_days, step=30)
        st.caption("0 turns a rule off. A source without a date passes.")

        def save() -> str:
            values = {
                "blocked_domains": _domains(domains, policy.rules.blocked_domains),
                "blocked_kinds": kinds,
                "trusted_domains": _domains(trusted, policy.rules.trusted_domains),
                "min_snippet_chars": shortest,
                "max_age_days": oldest,
            }
            return saving.save_policy(policy.changed(rules=values))

        submit("Save rules", save)


def _domains(text: str, listed: tuple[str, ...]) -> list[str]:
    """Return the domains that were typed, or raise RankfilterError if a new one is a page or a bare word.

    A bare word is refused because it would stand for a whole ending, such as all of .com.
    """
    entries = text.replace(",", " ").split()
    for entry in entries:
        if entry in listed:
            continue
        shown = shorten(entry, 60)
        domain = addresses.domain(entry)
        if entry.startswith((".", "*.")):
            continue
        if "." not in domain:
            raise RankfilterError(
                f"“{shown}” is not a domain; write one like example.org, or a whole ending like *.example."
            )
        if "/" in addresses.url_keys(entry)[0]:
            raise RankfilterError(f"“{shown}” is one page. For its whole site, write {domain}.")
    return entries


def learning(workspace: Workspace, policy: Policy) -> None:
    """Draw the form that chooses whether new runs follow the latest labels, a fixed lesson, or none."""
    current = policy.learning.lesson
    options: dict[object, str] = {"latest": "Follow the latest labels", "none": "Learn nothing"}
    if fixed := workspace.store.lessons.of(policy if isinstance(current, int) else Policy()):
        options[fixed.number] = f"Stay with what was learnt (lesson {fixed.number})"
        if current != fixed.number:
            options[fixed.number] += ", from the labels so far"
    with st.form("learning"):
        st.subheader("Learning from labels", anchor=False)
        lesson = st.radio(
            "What new runs do", list(options), list(options).index(current), options.__getitem__
        )
        st.caption("A certificate fixes the lesson, and does not hold for any other.")
        chosen = {} if lesson == current else Learning().model_dump() | {"lesson": lesson}
        submit("Save learning", lambda: saving.save_policy(policy.changed(learning=chosen)))


def reading(policy: Policy) -> None:
    """Draw the form for how many pages a run reads, and where they may be fetched from."""
    settings = saving.shown_settings()
    with st.form("reading"):
        st.subheader("Reading pages", anchor=False)
        pages = st.number_input(
            "Pages read in every run (0 for none unless asked)", 0, MAX_PAGES, policy.reading.max_pages
        )
        reach = st.radio(
            "Pages may be fetched from",
            list(_REACHES),
            list(_REACHES).index(settings.reading.reach),
            format_func=_REACHES.__getitem__,
            help="Search results can name any address, so widen this only for sources that you trust.",
        )

        def save() -> str:
            saving.save_settings(settings.changed(reading={"reach": reach}))
            return saving.save_policy(policy.changed(reading={"max_pages": pages}))

        submit("Save reading", save)
