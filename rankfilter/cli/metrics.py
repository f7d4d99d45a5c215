import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import say


@click.command()
@workspace_option
def metrics() -> None:
    """Print counts of the stored runs, and the alerts, in Prometheus' text format."""
    from rankfilter.monitor.prometheus import as_text

    say(as_text(open_workspace().store), nl=False)
