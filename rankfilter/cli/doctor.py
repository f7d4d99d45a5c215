import click

from rankfilter.cli.options import workspace_folder, workspace_option
from rankfilter.cli.terminal import ProgressLine, say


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
