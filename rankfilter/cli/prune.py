from datetime import UTC, datetime, timedelta

import click

from rankfilter.cli.options import open_workspace, workspace_option


@click.command()
@click.option("--older-than", "days", type=click.IntRange(0, 36_500), required=True, metavar="DAYS")
@click.option("--dry-run", is_flag=True, help="Only say what would go.")
@workspace_option
def prune(days: int, dry_run: bool) -> None:
    """Remove old runs and cache entries. Labels stay, as do the runs that they or an audit rest on."""
    from rankfilter.support.text import counted

    pruning, before = open_workspace().store.pruning, datetime.now(UTC) - timedelta(days=days)
    pruned = pruning.preview(before) if dry_run else pruning.prune(before)
    spared = f" {counted(pruned.spared, 'old run stays', 'old runs stay')}, for labels or audits."
    click.echo(
        f"{'Would remove' if dry_run else 'Removed'} {counted(pruned.runs, 'run')} and "
        f"{counted(pruned.cache_entries, 'cache entry', 'cache entries')}." + spared * bool(pruned.spared)
    )
