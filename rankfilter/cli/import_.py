"""The command that imports a labelled file."""

from pathlib import Path

import click

from rankfilter.cli.options import column_option, open_workspace, pairs, workspace_option
from rankfilter.cli.terminal import ProgressLine, say, warn


def _spellings(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    """Parse --label-map into the label that each value means, with "" for no label."""
    mapped = {value: label.lower() for value, label in pairs(texts, "VALUE=LABEL").items()}
    if wrong := set(mapped.values()) - {"keep", "drop", "unsure", "none", ""}:
        raise click.BadParameter(f"there is no label {wrong.pop()!r}; use keep, drop, unsure or none.")
    return {value: label.replace("none", "") for value, label in mapped.items()}


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--question", default="", help="The question of every row. Default: the file's column.")
@click.option("--label-column", metavar="C", help="Default: label, or another usual name.")
@click.option("--judge-column", metavar="C", help="Whole scores from 0 to 10. Default: judge_score.")
@click.option(
    "--judge-name", metavar="N", default="", help="Who gave those scores. Default: the column's name."
)
@click.option("--reviewer", metavar="NAME", default="", help="Who labelled, where the file does not say.")
@click.option(
    "--independent",
    is_flag=True,
    help="The labels were given without these scores in view, so audits may use them.",
)
@click.option(
    "--label-map",
    "spellings",
    metavar="VALUE=LABEL",
    multiple=True,
    callback=_spellings,
    help="What a value of the label column means: keep, drop, unsure or none.",
)
@column_option
@workspace_option
def import_(
    file: Path,
    question: str,
    label_column: str | None,
    judge_column: str | None,
    judge_name: str,
    reviewer: str,
    independent: bool,
    spellings: dict[str, str],
    columns: dict[str, str],
) -> None:
    """Store the candidates, labels and judge's scores of a labelled FILE. Importing twice adds nothing."""
    from rankfilter.exchange.importing import import_file
    from rankfilter.exchange.labelled import Columns, read_labelled
    from rankfilter.sources.columns import LABELLED_FIELDS
    from rankfilter.sources.files import read_path

    named = {"label": label_column, "judge_score": judge_column}
    chosen = {field: columns.pop(field) for field in LABELLED_FIELDS if field in columns}
    chosen |= {field: name for field, name in named.items() if name is not None}
    read = read_path(file, columns)
    labelled = read_labelled(read, Columns(question, chosen, spellings))
    summary = import_file(
        open_workspace(),
        labelled,
        ProgressLine(),
        judge_name=judge_name,
        reviewer=reviewer,
        independent=independent,
    )
    warn((*read.warnings, *labelled.label_warnings))
    say(summary.describe())
