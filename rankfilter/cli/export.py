import sys
from pathlib import Path

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.errors import RankfilterError


@click.command()
@click.option("--format", "format_", type=click.Choice(["csv", "jsonl"]), required=True)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
@click.option(
    "--run", "run_id", type=int, metavar="N", help="Only this run. Default: each candidate's latest run."
)
@workspace_option
def export(format_: str, output: Path | None, run_id: int | None) -> None:
    """Write candidates with their scores, decisions and labels."""
    from rankfilter.export import FORMATS, run_records, workspace_records
    from rankfilter.pipeline.snapshot import load

    workspace = open_workspace()
    store = workspace.store
    # Read first, so that a failure does not empty an earlier export.
    records = list(
        workspace_records(store) if run_id is None else run_records(store, load(store, run_id).under())
    )
    write, encoding = FORMATS[format_]
    if output is None:
        write(records, sys.stdout)
        return
    if output.resolve().parent == workspace.folder and output.name.startswith(
        ("rankfilter.db", "rankfilter.toml")
    ):
        raise RankfilterError(f"{output} is part of the workspace itself; export to another file.")
    try:
        with output.open("w", encoding=encoding, newline="") as file:
            write(records, file)
    except OSError as error:
        raise RankfilterError(f"Cannot write {output} ({error.strerror}); choose another place.") from error
