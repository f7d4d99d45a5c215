import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rankfilter.cli.options import SHARE, open_workspace, workspace_option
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
@click.option("--recall", type=SHARE, default=0.9, show_default=True, metavar="R")
@click.option("--confidence", type=SHARE, default=0.95, show_default=True, metavar="C")
@click.option(
    "--keeps",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="Default: enough for three cuts, such as 61.",
)
@click.option("--trials", type=click.IntRange(1), default=1000, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, metavar="S")
@workspace_option
def audit(file: Path, recall: float, confidence: float, keeps: int | None, trials: int, seed: int) -> None:
    """Print a JSON line for each trial: the ids that were labelled, and those that its thresholds drop."""
    from rankfilter.audits.simulate import audits
    from rankfilter.stats.measures import Confusion
    from rankfilter.stats.tolerance import USUAL_CUTS, keeps_needed

    pool, results = _prepare(file), []
    keeps = keeps or keeps_needed(recall, confidence, USUAL_CUTS)
    for labelled, kept in audits(
        pool.policy, pool.scores, pool.is_keep, recall, confidence, keeps, trials, seed
    ):
        dropped = [id_ for index in (~kept).nonzero()[0].tolist() for id_ in pool.ids[index]]
        say(
            json.dumps(
                {"labelled": [pool.ids[index][0] for index in labelled], "dropped": dropped},
                ensure_ascii=False,
            )
        )
        results.append(Confusion.of(pool.is_keep, kept))
    say(
        f"With duplicates grouped, {sum(r.recall < recall for r in results) / trials:.1%} of "
        "trials missed the recall. "
        f"Mean recall {sum(r.recall for r in results) / trials:.3f}, "
        f"precision {sum(r.precision for r in results) / trials:.3f}.",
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
@workspace_option
def queue(file: Path, starts: tuple[str, ...], batch: int) -> None:
    """Print every id of FILE, in the order that "Likeliest keeps" would show them."""
    from rankfilter.audits.simulate import queue_order

    say("\n".join(queue_order(open_workspace().store, _prepare(file, every_score=False), starts, batch)))


def _prepare(file: Path, *, every_score: bool = True) -> "Simulated":
    from rankfilter.audits.simulate import prepare
    from rankfilter.exchange.labelled import Columns, read_labelled
    from rankfilter.sources.files import read_path

    read = read_path(file)
    labelled = read_labelled(read, Columns())
    warn((*read.warnings, *labelled.label_warnings))
    return prepare(open_workspace().store, labelled, ProgressLine(), every_score=every_score)
