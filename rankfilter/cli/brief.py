"""The commands that report on a run: brief and prisma."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import emit
from rankfilter.errors import RankfilterError

if TYPE_CHECKING:
    from rankfilter.decisions.snapshot import Outcome
    from rankfilter.workspace import Workspace

_run = click.option("--run", "run_id", type=int, metavar="N", help="Default: the latest run.")
_whole = click.option("--whole", is_flag=True, help="Join all the runs of that run's question.")
_output = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output."
)


@click.command()
@_run
@_whole
@click.option(
    "--format", "format_", type=click.Choice(["md", "html", "docx", "ris", "bibtex"]), required=True
)
@_output
@click.option("--only-checked", is_flag=True, help="Only the sources that a person kept.")
@click.option("--only-new", is_flag=True, help="Only those that no earlier run of the question had.")
@workspace_option
def brief(run_id: int | None, whole: bool, format_: str, output: Path | None, **which: bool) -> None:
    """Write the cited list of a run's kept sources, to read or for a reference manager."""
    from rankfilter.exchange import brief
    from rankfilter.exchange.brief_formats import FORMATS

    if format_ == "docx" and output is None and sys.stdout.isatty():
        raise click.UsageError("A Word document cannot be shown in a terminal; give --output FILE.")
    workspace = open_workspace()
    content = brief.brief(workspace.store, _outcome(workspace, run_id, whole), **which)
    _write(workspace, output, FORMATS[format_].write(content))


@click.command()
@_run
@_whole
@click.option("--format", "format_", type=click.Choice(["svg", "csv"]), required=True)
@_output
@workspace_option
def prisma(run_id: int | None, whole: bool, format_: str, output: Path | None) -> None:
    """Write a run's PRISMA 2020 flow diagram, or its numbers."""
    from rankfilter.exchange.prisma import as_svg, flow

    workspace = open_workspace()
    numbers = flow(workspace.store, _outcome(workspace, run_id, whole))
    _write(workspace, output, as_svg(numbers) if format_ == "svg" else numbers.as_csv())


def _outcome(workspace: "Workspace", run_id: int | None, whole: bool) -> "Outcome":
    """Return the outcome of the given run, or of the latest. With `whole`, join all runs of its question."""
    from rankfilter.decisions.snapshot import load
    from rankfilter.decisions.whole import load_whole

    runs = workspace.store.runs
    found = runs.all(1) if run_id is None else [runs.get(run_id)]
    if not found:
        raise RankfilterError("This workspace has no run yet; run a question first.")
    run = found[0]
    if whole:
        return load_whole(workspace.store, run.question.id).under()
    if run.status == "failed" and not run.candidate_count:
        raise RankfilterError(f"Run {run.id} failed, and has no sources; choose another with --run.")
    return load(workspace.store, run.id).under()


def _write(workspace: "Workspace", output: Path | None, content: bytes) -> None:
    if output is None:
        emit(content)
    else:
        workspace.write_outside(output, content)
