import json
from typing import Any

import click

from rankfilter.api import run_for
from rankfilter.cli.options import workspace_folder, workspace_option
from rankfilter.cli.terminal import ProgressLine, warn


@click.command()
@click.argument("question")
@click.option(
    "--from", "files", metavar="FILE", multiple=True, help="A file of hits: CSV, XLSX, JSON, RIS, ..."
)
@click.option(
    "--provider",
    "providers",
    metavar="NAME",
    multiple=True,
    help="A search provider, such as ddgs, wikipedia or openalex; a collection; or demo.",
)
@click.option("--results", type=int, metavar="N", help="Results to ask of each provider. Default: 20.")
@click.option(
    "--policy",
    metavar="FILE",
    help="A policy file, or the preset web or literature. Default: the active policy.",
)
@click.option("--criteria", metavar="TEXT", help="What a source must meet. It stays with the question.")
@click.option("--expand", default=0, metavar="N", help="Let the LLM write up to N further search queries.")
@click.option("--read", is_flag=True, help="Read the best kept pages, and add extracts with quotes.")
@click.option("--only-new", is_flag=True, help="Leave out what an earlier run of the question had.")
@click.option("--all", "everything", is_flag=True, help="Add every candidate, with its scores and decision.")
@workspace_option
def run(
    question: str, files: tuple[str, ...], providers: tuple[str, ...], everything: bool, **options: Any
) -> None:
    """Filter sources for QUESTION, and print the context as JSON.

    --from and --provider may each be given several times. With neither, the default providers are asked.
    """
    result = run_for(
        "cli",
        ProgressLine(),
        question,
        files=files or None,
        providers=providers or None,
        workspace=workspace_folder(),
        **options,
    )
    warn(result.warnings)
    click.echo(json.dumps(result.context(candidates=everything), ensure_ascii=False, indent=2))
    if result.judge_failed:
        raise SystemExit(1)
