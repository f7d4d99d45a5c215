"""The commands that keep a workspace sound: backup, restore, prune and doctor."""

from pathlib import Path

import click

from rankfilter.cli.options import open_workspace, workspace_folder, workspace_option
from rankfilter.cli.terminal import ProgressLine, say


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

    folder = locate(workspace_folder())
    backups.restore(file, folder)
    say(f"Restored and checked {folder}. Keys are not in a backup; set them again.")


@click.command()
@click.option("--older-than", "days", type=click.IntRange(0, 36_500), required=True, metavar="DAYS")
@click.option("--dry-run", is_flag=True, help="Only say what would go.")
@workspace_option
def prune(days: int, dry_run: bool) -> None:
    """Remove old runs and cache entries. Labels stay, as do the runs that they or an audit rest on."""
    from rankfilter.review import pruning
    from rankfilter.support.text import counted

    pruned = pruning.prune(open_workspace().store, days, dry_run=dry_run)
    message = (
        f"{'Would remove' if dry_run else 'Removed'} {counted(pruned.runs, 'run')} and "
        f"{counted(pruned.cache_entries, 'cache entry', 'cache entries')}."
    )
    if pruned.spared:
        message += f" {counted(pruned.spared, 'old run stays', 'old runs stay')}, for labels or audits."
    say(message)


@click.command()
@click.option(
    "--online", is_flag=True, help="Also fetch the models, and ask the default providers and the LLM once."
)
@workspace_option
def doctor(online: bool) -> None:
    """Check the workspace, models, providers and endpoint. Exits 1 if something needs a fix."""
    from rankfilter.monitor.doctor import examine

    healthy = True
    for finding in examine(workspace_folder(), online, ProgressLine()):
        say(f"{finding.state:4} {finding.subject}: {finding.text}")
        healthy &= finding.state != "fix"
    raise SystemExit(0 if healthy else 1)
