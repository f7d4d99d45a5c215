import json

import click

from rankfilter.api import run_for
from rankfilter.cli.options import workspace_folder, workspace_option
from rankfilter.cli.terminal import ProgressLine


@click.command()
@click.argument("question")
@click.option(
    "--from", "files", metavar="FILE", multiple=True, help="A JSON, JSON Lines or CSV file of hits."
)
@click.option("--provider", "providers", metavar="NAME", multiple=True, help="A source by name: demo.")
@click.option(
    "--policy",
    metavar="FILE",
    help="A policy file, or the preset web or literature. Default: the active policy.",
)
@click.option("--all", "everything", is_flag=True, help="Add every candidate, with its scores and decision.")
@workspace_option
def run(
    question: str, files: tuple[str, ...], providers: tuple[str, ...], policy: str | None, everything: bool
) -> None:
    """Filter sources for QUESTION, and print the context as JSON.

    --from and --provider may each be given several times.
    """
    if not files and not providers:
        raise click.UsageError("There is nothing to filter; give --from FILE, or --provider demo.")
    result = run_for("cli", ProgressLine(), question, None, files, providers, policy, workspace_folder())
    for warning in result.warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(json.dumps(result.context(candidates=everything), ensure_ascii=False, indent=2))
    if result.judge_failed:
        raise SystemExit(1)
