"""Exporting 50,000 labels from the database, against pandas writing the same rows from memory."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks import made_up
from benchmarks.common import verdict
from rankfilter.cli import main as rankfilter
from rankfilter.workspace import Workspace


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main(folder: Path) -> None:
    workspace = Workspace(folder / "workspace")
    made_up.label(workspace, made_up.run(workspace, made_up.scored_hits(workspace, 50_000)), every=1)

    def export(format_: str) -> None:
        options = [
            "--format",
            format_,
            "--output",
            folder / f"ours.{format_}",
            "--workspace",
            workspace.folder,
        ]
        rankfilter(["export", *map(str, options)], standalone_mode=False)

    export("jsonl")
    rows = pd.read_json(folder / "ours.jsonl", lines=True, dtype=False)
    for format_, write, repeats in (
        ("csv", partial(rows.to_csv, index=False), 3),
        ("jsonl", partial(rows.to_json, orient="records", lines=True), 3),
        ("xlsx", partial(rows.to_excel, index=False, engine="xlsxwriter"), 1),
    ):
        theirs, ours = (
            min(seconds(work) for _ in range(repeats))
            for work in (partial(write, folder / f"theirs.{format_}"), partial(export, format_))
        )
        print(
            f"{len(rows):,} rows as {format_}: pandas {theirs:.2f} s, rankfilter {ours:.2f} s: "
            f"{ours / theirs:.1f} times",
            verdict(ours <= 3 * theirs, "at most 3"),
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
