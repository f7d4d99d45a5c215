"""The commands that try the audit and the queue on a labelled file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rankfilter.cli.options import SHARE, open_workspace, promise_options, workspace_option
from rankfilter.cli.terminal import ProgressLine, say, warn

if TYPE_CHECKING:
    from rankfilter.audits.simulate import Simulated

_file = click.argument("file", type=click.Path(path_type=Path))


@click.group()
@workspace_option
def simulate() -> None:
    """Try the audit or the queue on a labelled file, whose labels stand in for the reviewer."""


@simulate.command()
@_file
@promise_options
@click.option("--recall", type=SHARE, default=0.9, show_default=True, metavar="R")
@click.option("--confidence", type=SHARE, default=0.95, show_default=True, metavar="C")
@click.option(
    "--keeps",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="Keeps of the pool, or else questions. Default at 90%: 61 and 29.",
)
@click.option("--trials", type=click.IntRange(1), default=1000, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, metavar="S")
@workspace_option
def audit(file: Path, keeps: int | None, trials: int, seed: int, **chosen: Any) -> None:
    """Print a JSON line for each trial: the ids that were labelled, and those that its policy drops."""
    from rankfilter.audits.audit import usual_terms
    from rankfilter.audits.simulate import audits
    from rankfilter.stats.measures import Confusion, share_reached

    terms = usual_terms(**chosen)
    terms = replace(terms, keeps=keeps or terms.keeps)
    pool = _prepare(file)
    results = []
    is_keep = pool.is_sure_keep if terms.promise == "enough" else pool.is_keep
    for labelled, kept in audits(pool.policy, terms, pool.scores, pool.question_of, is_keep, trials, seed):
        dropped = [id_ for index in (~kept).nonzero()[0].tolist() for id_ in pool.ids[index]]
        labelled_ids = [pool.ids[index][0] for index in labelled]
        say(json.dumps({"labelled": labelled_ids, "dropped": dropped}, ensure_ascii=False))
        reached = share_reached(terms.promise, terms.at_least, pool.question_of, is_keep, kept)
        results.append(
            (reached < terms.recall, reached, Confusion.of(is_keep, kept).precision, 1 - kept.mean())
        )
    missed, reached, precision, cut = (sum(column) / trials for column in zip(*results, strict=True))
    say(
        f"With duplicates grouped, {missed:.1%} of trials missed the promise. On average they reached "
        f"{reached:.3f}, with precision {precision:.3f}, and dropped {cut:.0%}.",
        err=True,
    )


@simulate.command()
@_file
@click.option(
    "--start", "starts", multiple=True, metavar="ID", help="A record to label first. May be repeated."
)
@click.option(
    "--batch",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    metavar="N",
    help="Labels between refits.",
)
@click.option("--criteria", metavar="TEXT", help="What a record must meet, one on each line.")
@workspace_option
def queue(file: Path, starts: tuple[str, ...], batch: int, criteria: str | None) -> None:
    """Print every id of FILE, in the order that "Likeliest keeps" would show them."""
    from rankfilter.audits.simulate import queue_order, with_criteria

    store, pool = open_workspace().store, _prepare(file, every_score=False)
    if criteria:
        pool = with_criteria(store, pool, criteria, ProgressLine())
    say("\n".join(queue_order(store, pool, starts, batch)))


def _prepare(file: Path, *, every_score: bool = True) -> "Simulated":
    from rankfilter.audits.simulate import prepare
    from rankfilter.exchange.labelled import Columns, read_labelled
    from rankfilter.sources.files import read_path

    read = read_path(file)
    labelled = read_labelled(read, Columns())
    warn((*read.warnings, *labelled.label_warnings))
    return prepare(open_workspace().store, labelled, ProgressLine(), every_score=every_score)
