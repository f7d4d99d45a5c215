"""The commands on files of records: preview and index."""

import json
from pathlib import Path

import click

from rankfilter.cli.options import column_option, open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, say, warn
from rankfilter.errors import RankfilterError
from rankfilter.support.progress import Cancelled


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@column_option
@workspace_option
def preview(file: Path, columns: dict[str, str]) -> None:
    """Print each record of FILE as it was read, before duplicates are grouped, as JSON Lines."""
    from rankfilter.sources.files import read_path

    read = read_path(file, columns)
    for hit in read.hits:
        record = {"id": hit.id or None, "title": hit.title, "snippet": hit.snippet, "url": hit.link}
        say(json.dumps(record | {"date": hit.date or None}, ensure_ascii=False))
    warn(read.warnings)


@click.command()
@click.argument("name")
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Keep only these files' records in the collection.")
@column_option
@workspace_option
def index(name: str, files: tuple[Path, ...], replace: bool, columns: dict[str, str]) -> None:
    """Add the records of FILE... to the collection NAME, which becomes a provider.

    Only new texts are embedded. After an interruption, run it again, with or without the files.
    """
    from rankfilter.sources.collection.indexing import begin
    from rankfilter.sources.files import read_path
    from rankfilter.support.text import counted

    read = [read_path(path, columns) for path in files]
    warn(warning for file in read for warning in file.warnings)
    hits = [hit for file in read for hit in file.hits]
    indexing = begin(open_workspace(), name, hits, replace=replace)
    try:
        embedded = indexing.finish(ProgressLine())
    except Cancelled:
        raise RankfilterError(f"Indexing {name} was stopped in the app; run this again to go on.") from None
    say(
        f"{name} holds {counted(indexing.collection.state().documents, 'document')}: "
        f"{indexing.added:,} added, {len(hits) - indexing.added:,} already there, "
        f"{counted(embedded, 'text')} embedded. Search it with --provider {name}."
    )
