import json
from pathlib import Path

import click

from rankfilter.cli.options import column_option, workspace_option
from rankfilter.cli.terminal import say, warn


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
