import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import say


@click.command()
@click.option("--older-than", "days", type=click.IntRange(0, 36_500), required=True, metavar="DAYS")
@click.option("--dry-run", is_flag=True, help="Only say what would go.")
@workspace_option
def prune(days: int, dry_run: bool) -> None:
    """Remove old runs and cache entries. Labels stay, as do the runs that they or an audit rest on."""
    from rankfilter.review import pruning
    from rankfilter.support.text import counted

    pruned = pruning.prune(open_workspace().store, days, dry_run=dry_run)
    spared = f" {counted(pruned.spared, 'old run stays', 'old runs stay')}, for labels or audits."
    say(
        f"{'Would remove' if dry_run else 'Removed'} {counted(pruned.runs, 'run')} and "
        f"{counted(pruned.cache_entries, 'cache entry', 'cache entries')}." + spared * bool(pruned.spared)
    )
