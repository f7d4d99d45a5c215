"""Options that commands share. --workspace may stand before or after any of them."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rankfilter.workspace import Workspace


def _remember(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["workspace"] = folder


SHARE = click.FloatRange(0.5, 0.999)

workspace_option = click.option(
    "--workspace",
    metavar="DIR",
    expose_value=False,
    callback=_remember,
    help="The folder of runs and labels. Default: RANKFILTER_WORKSPACE, else the platform's data folder.",
)


def workspace_folder() -> str | None:
    return click.get_current_context().meta.get("workspace")


def open_workspace() -> "Workspace":
    from rankfilter.workspace import Workspace

    return Workspace(workspace_folder())
