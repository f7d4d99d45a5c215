"""What the forms of Settings start from, and saving only what was changed in them."""

from rankfilter.domain.policy import Policy
from rankfilter.review import policies
from rankfilter.ui.shell import access, session
from rankfilter.workspace.settings import Settings


def shown_settings() -> Settings:
    return session.as_first_shown("settings", session.workspace().settings)


def shown_policy() -> tuple[int, Policy]:
    """Return the active policy as this page first showed it, with its number."""
    return session.as_first_shown("policy", session.workspace().store.policies.active)


def save_settings(edited: Settings) -> None:
    workspace = session.workspace()
    workspace.save_settings(workspace.settings().with_edits(shown_settings(), edited))


def save_policy(edited: Policy) -> str:
    """Make the changes active, and return the sentence that says so."""
    store, (_, shown), person = session.workspace().store, shown_policy(), access.person()
    warnings = policies.activate(store, store.policies.active()[1].with_edits(shown, edited), person)
    return " ".join([f"Saved. New runs use policy {store.policies.active()[0]}.", *warnings])
