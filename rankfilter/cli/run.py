"""The commands that filter sources: run and batch."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from rankfilter.cli.options import column_option, open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, log, say, warn
from rankfilter.domain.columns import typed_fields

_OPTIONS = (
    click.option(
        "--provider",
        "providers",
        metavar="NAME",
        multiple=True,
        callback=lambda _, __, names: names or None,
        help="A search provider, such as ddgs, wikipedia or openalex; a collection; or demo.",
    ),
    click.option("--results", type=int, metavar="N", help="Results to ask of each provider. Default: 20."),
    click.option(
        "--policy",
        metavar="FILE",
        help="A policy file, or the preset web or literature. Default: the question's.",
    ),
    click.option(
        "--criteria",
        metavar="TEXT",
        help="What a source must meet, one on each line. A question that has no criteria keeps them.",
    ),
    click.option(
        "--field",
        "fields",
        metavar="NAME=DESCRIPTION",
        multiple=True,
        callback=lambda _, __, lines: typed_fields(lines) or None,
        help="What an LLM should extract from each source, with a quote. May be repeated.",
    ),
    click.option("--since", metavar="DATE", help="Drop what is dated earlier: 2023, 2023-04 or 2023-04-15."),
    click.option("--until", metavar="DATE", help="Drop what is dated later."),
    click.option(
        "--site",
        metavar="DOMAIN",
        multiple=True,
        callback=lambda _, __, domains: domains or None,
        help="Keep only this domain and its subdomains. May be repeated.",
    ),
    click.option(
        "--must", metavar="QUERY", help="Keep only texts that match, as in 'randomi* NOT protocol'."
    ),
    click.option(
        "--query",
        "queries",
        metavar="TEXT",
        multiple=True,
        help="What to search for, in the place of the question. May be repeated.",
    ),
    click.option("--rounds", type=int, metavar="N", help="Search, read and search again, up to N times."),
    click.option(
        "--expand", default=0, metavar="N", help="Let the LLM write up to N further search queries."
    ),
    click.option(
        "--purpose",
        type=click.Choice(["auto", "answers", "evidence"]),
        help="Whether the best answers lead, or studies and official sources. Default: the policy's.",
    ),
    click.option("--read", is_flag=True, help="Read the best kept pages, and add extracts with quotes."),
    click.option("--only-new", is_flag=True, help="Leave out what was delivered for the question before."),
    click.option(
        "--top",
        "top_n",
        type=click.IntRange(0),
        metavar="N",
        help="Give N sources at most. Default: the policy's.",
    ),
    click.option("--max-tokens", type=click.IntRange(0), metavar="N", help="Give what fits in N tokens."),
    click.option("--no-store", is_flag=True, help="Leave no trace of the question or its hits."),
    workspace_option,
)


def _call_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that run and batch share."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("question")
@click.option(
    "--from", "files", metavar="FILE", multiple=True, help="A file of hits: CSV, XLSX, JSON, RIS, ..."
)
@click.option("--all", "everything", is_flag=True, help="Add every candidate, with its scores and decision.")
@column_option
@_call_options
def run(files: tuple[str, ...], everything: bool, **options: Any) -> None:
    """Filter sources for QUESTION, and print the context as JSON.

    --from and --provider may each be given several times. With neither, the default providers are asked.
    """
    from rankfilter.pipeline.call import Call, answer

    call = Call(files=files or None, **options)
    with open_workspace() as workspace:
        deliveries = workspace.store.deliveries
        with nullcontext("") if call.no_store else deliveries.printing() as printer:
            result = answer(workspace, call, "cli", ProgressLine(), printer=printer)
            warn(result.warnings)
            say(json.dumps(result.context(candidates=everything), ensure_ascii=False, indent=2))
            if result.run:
                deliveries.mark_printed(result.run)
    if result.rounds and result.run:
        log.info("%s For its brief: rankfilter brief --run %d --format md", result.rounds.ending, result.run)
    if result.judge_failed:
        raise SystemExit(1)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@_call_options
def batch(file: Path, **options: Any) -> None:
    """Run every question of FILE, and print a context a line.

    A question without hits in FILE is searched. After a kill, the same command goes on where it was.
    """
    from rankfilter.pipeline.batch import run_batch
    from rankfilter.pipeline.call import Call
    from rankfilter.sources.questions import read_questions
    from rankfilter.support.decoding import read_bytes
    from rankfilter.support.text import one_line, shorten

    questions = read_questions(one_line(file.name), read_bytes(file))
    total, failed = len(questions), 0

    def resuming(done: int) -> None:
        log.info("Going on from an earlier start, which answered %d of %d.", done, total)

    lines = run_batch(open_workspace(), questions, Call(question="", **options), ProgressLine(), resuming)
    for number, line in enumerate(lines, start=1):
        say(json.dumps(line, ensure_ascii=False))
        name = f"{number} of {total}, “{shorten(line['question'], 60)}”"
        if "error" in line:
            failed += 1
            warn([f"{name}, failed. {line['error']}"])
        else:
            warn(line["warnings"])
            log.info("%s: %d kept", name, line["count"])
    if failed:
        raise click.ClickException(f"{failed:,} of {total:,} questions failed; their lines say why.")
