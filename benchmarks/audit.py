"""On labelled files with published grades: 4,000 audits, counted by row, and the judges compared."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score

from benchmarks.common import Records, data_files, read, verdict
from rankfilter.audits.compare import comparable, compare
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy
from rankfilter.workspace import Workspace

TRIALS = 4_000


def rankfilter(folder: str, *arguments: object) -> str:
    command = [sys.executable, "-m", "rankfilter", *map(str, arguments), "--workspace", folder]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def audits(folder: str, path: Path, records: Records) -> None:
    keeps, found = {str(record["id"]) for record in records if record["label"] == "keep"}, []
    for line in rankfilter(folder, "simulate", "audit", path, "--keeps", 61, "--trials", TRIALS).splitlines():
        trial = json.loads(line)
        kept = len(keeps - set(trial["dropped"]))
        found.append(
            (kept / len(keeps), kept / (len(records) - len(trial["dropped"])), len(trial["labelled"]))
        )
    recall, precision, labels = np.array(found).T
    missed, error = np.mean(recall < 0.9), 1.96 * np.sqrt(0.05 * 0.95 / TRIALS)
    print(
        f"{path.stem}: {missed:.1%} of trials below 90%",
        verdict(missed <= 0.05 + error, f"at most 5% ± {error:.1%}"),
        f"recall {recall.mean():.3f}, precision {precision.mean():.3f} (keeping all "
        f"{len(keeps) / len(records):.3f}),",
        f"{labels.mean():.0f} labels",
    )


def judges(folder: str, path: Path, records: Records) -> None:
    columns = [name for name in records[0] if "score" in name]
    for column in columns:
        rankfilter(folder, "import", path, "--judge-column", column)
    workspace = Workspace(folder)
    store = workspace.store
    pool = comparable(store, Pool.of_runs(store, store.runs.all()), [])
    found = compare(workspace, pool, Policy(), store.candidates.judges(), 6, 0.9)
    for column, merit in zip(columns, found.merits, strict=True):
        rows = [(r["label"] == "keep", r[column] >= 6) for r in records if r.get(column) is not None]
        measures = (
            f"{name} {e.value:.3f} ({e.low:.2f} to {e.high:.2f})" for name, e in merit.measures.items()
        )
        print(
            f"  {column}, on {found.items:,} groups: {', '.join(measures)};",
            f"kappa by row {cohen_kappa_score(*zip(*rows, strict=True)):.3f}",
            flush=True,
        )


for file in data_files("judged/*.jsonl"):
    if "judge_score" in (labelled := read(file))[0]:
        with tempfile.TemporaryDirectory() as scratch:
            audits(scratch, file, labelled)
            judges(scratch, file, labelled)
