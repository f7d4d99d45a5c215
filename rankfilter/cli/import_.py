from pathlib import Path

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, say, warn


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
@workspace_option
def import_(
    file: Path,
    question: str,
    label_column: str | None,
    judge_column: str | None,
    judge_name: str,
    reviewer: str,
    independent: bool,
) -> None:
    """Store the candidates, labels and judge's scores of a labelled FILE. Importing twice adds nothing."""
    from rankfilter.exchange.importing import import_file
    from rankfilter.exchange.labelled import Columns, read_labelled
    from rankfilter.sources.files import read_path

    read = read_path(file)
    labelled = read_labelled(read, Columns(question, label_column, judge_column))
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
