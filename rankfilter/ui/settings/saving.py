"""The values that the forms of Settings start from, and the saving of only what was changed in them."""

from rankfilter.domain.policy import Policy
from rankfilter.review import policies
from rankfilter.ui.shell import access, session
from rankfilter.workspace.settings import Settings


def shown_settings() -> Settings:
    """Return the settings as this page first showed them."""
    return session.as_first_shown("settings", session.workspace().settings)


def shown_policy() -> tuple[int, Policy]:
    """Return the active policy as this page first showed it, with its number."""
    return session.as_first_shown("policy", session.workspace().store.policies.active)


def save_settings(edited: Settings) -> None:
    """Save what differs from the settings that were shown, so that changes made elsewhere are kept."""
    workspace = session.workspace()
    workspace.save_settings(workspace.settings().with_edits(shown_settings(), edited))


def save_policy(edited: Policy) -> str:
    """Make the edits to the active policy, activate the result, and return a message that says so."""
    store = session.workspace().store
    _, shown = shown_policy()
    person = access.person()
    warnings = policies.activate(store, store.policies.active()[1].with_edits(shown, edited), person)
    return " ".join([f"Saved. New runs use policy {store.policies.active()[0]}.", *warnings])
