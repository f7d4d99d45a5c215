"""The commands that show and change the active policy."""

from typing import TYPE_CHECKING

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import say, warn

if TYPE_CHECKING:
    from rankfilter.domain.policy import Policy
    from rankfilter.workspace import Workspace


@click.group()
@workspace_option
def policy() -> None:
    """Show or change the active policy: the rules, thresholds and models that decide."""


@policy.command()
@click.argument("number", type=int, required=False)
@workspace_option
def show(number: int | None) -> None:
    """Print the active policy, or policy NUMBER, as TOML."""
    policies = open_workspace().store.policies
    active = policies.active()[0]
    number = active if number is None else number
    mark = " (active)" if number == active else ""
    say(f"# Policy {number}{mark}\n{policies.get(number).to_toml()}", nl=False)


@policy.command("set")
@click.argument("file")
@workspace_option
@click.pass_context
def set_(context: click.Context, file: str) -> None:
    """Make FILE, or the preset web or literature, the active policy."""
    from rankfilter.domain.policy import load_policy

    _activate(open_workspace(), load_policy(file))
    context.invoke(show)


@policy.command()
@click.argument("number", type=int)
@workspace_option
@click.pass_context
def use(context: click.Context, number: int) -> None:
    """Make the stored policy NUMBER active again."""
    workspace = open_workspace()
    _activate(workspace, workspace.store.policies.get(number))
    context.invoke(show, number=None)


@policy.command("list")
@workspace_option
def list_() -> None:
    """List the stored policies, with how each differs from the defaults."""
    from rankfilter.domain.policy import Policy

    policies = open_workspace().store.policies
    active = policies.active()[0]
    for number, stored in policies.all().items():
        differences = ", ".join(stored.differences(Policy())) or "the defaults"
        mark = " (active)" if number == active else ""
        say(f"{number}{mark}: {differences}")


def _activate(workspace: "Workspace", chosen: "Policy") -> None:
    from rankfilter.review.policies import activate
    from rankfilter.workspace.sign_in import owner

    warn(activate(workspace.store, chosen, owner(workspace)))
