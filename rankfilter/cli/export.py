"""The command that exports candidates and their labels."""

import sys
from pathlib import Path

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import emit
from rankfilter.errors import RankfilterError


@click.command()
@click.option(
    "--format", "format_", type=click.Choice(["csv", "xlsx", "jsonl", "ris", "qrels"]), required=True
)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
@click.option(
    "--run", "run_id", type=int, metavar="N", help="Only this run. Default: each candidate's latest run."
)
@click.option("--question", help="Only this question.")
@click.option(
    "--label",
    type=click.Choice(["any", "keep", "drop", "unsure", "conflict"]),
    help="Only those so labelled.",
)
@click.option("--reviewer", metavar="NAME", default="", help="Only what this reviewer labelled.")
@click.option(
    "--per-reviewer", is_flag=True, help="A row for each reviewer's label, instead of the settled one."
)
@click.option("--judge", metavar="NAME", help="Give this imported judge's scores, instead of each run's own.")
@workspace_option
def export(
    format_: str,
    output: Path | None,
    run_id: int | None,
    question: str | None,
    label: str | None,
    reviewer: str,
    per_reviewer: bool,
    judge: str | None,
) -> None:
    """Write candidates with their scores, decisions and labels."""
    from rankfilter.exchange.exporting import Selection, records
    from rankfilter.exchange.importing import imported_judge
    from rankfilter.exchange.writers import WRITERS, as_file

    workspace = open_workspace()
    store = workspace.store
    selection = Selection(
        label or "", reviewer, per_reviewer, imported_judge(store, judge) if judge else None
    )
    runs = store.runs.all() if run_id is None else [store.runs.get(run_id)]
    if question is not None:
        asked = store.questions.find(question) or store.questions.find(question, demo=True)
        if asked is None:
            raise RankfilterError("This workspace has no such question; copy its wording from the app.")
        runs = [run for run in runs if run.question.id == asked.id]
    selection = selection.with_cells_of(runs)
    found = records(store, runs, selection)
    if output is None:
        if format_ == "xlsx" and sys.stdout.isatty():
            raise click.UsageError("A workbook cannot be shown in a terminal; give --output FILE.")
        emit(WRITERS[format_](selection.columns, found))
    else:
        workspace.write_outside(output, as_file(format_, selection.columns, found))
