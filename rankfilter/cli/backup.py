from pathlib import Path

import click

from rankfilter.cli.options import workspace_folder, workspace_option
from rankfilter.errors import RankfilterError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@workspace_option
def backup(file: Path) -> None:
    """Copy the runs, labels, policies and certificates to FILE, even while the app is in use.

    To restore, put FILE in an empty folder as rankfilter.db, and use that folder as the workspace.
    """
    from rankfilter.workspace import DATABASE, Workspace, locate

    if not ((folder := locate(workspace_folder())) / DATABASE).exists():
        raise RankfilterError(f"{folder} holds no database to back up; check --workspace.")
    workspace = Workspace(folder)
    workspace.check_outside(file)
    workspace.store.upkeep.back_up(file)
    click.echo(f"Wrote and checked {file}. To restore, put it in an empty folder as {DATABASE}.")
