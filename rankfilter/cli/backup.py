from pathlib import Path

import click

from rankfilter.cli.options import workspace_folder, workspace_option
from rankfilter.cli.terminal import say


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@workspace_option
def backup(file: Path) -> None:
    """Copy the whole workspace, keys apart, to FILE, even while it is in use."""
    from rankfilter.workspace import backups, locate

    backups.back_up(locate(workspace_folder()), file)
    say(f"Wrote and checked {file}. 'rankfilter restore' brings it back.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@workspace_option
def restore(file: Path) -> None:
    """Make the workspace, which must be new or empty, from the backup FILE."""
    from rankfilter.workspace import backups, locate

    backups.restore(file, folder := locate(workspace_folder()))
    say(f"Restored and checked {folder}. Keys are not in a backup; set them again.")
