"""On labelled files with published grades: 4,000 audits, counted by row, and the judges compared."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score

from benchmarks import judged
from benchmarks.common import Records, by_question, data_files, read, verdict
from rankfilter.audits import forecast
from rankfilter.audits.audit import usual_terms
from rankfilter.audits.simulate import audits as simulated
from rankfilter.audits.simulate import prepare
from rankfilter.decisions.evidence import for_comparing
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import PRESETS
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.sources.files import read_path
from rankfilter.support.progress import silent
from rankfilter.tuning.agreement import agreement, comparable, for_judge
from rankfilter.workspace import Workspace

TRIALS = 4_000
ENOUGH = {"trec-dl21": (105, 0.7), "trec-dl23": (55, 0.95)}


def rankfilter(folder: str, *arguments: object) -> str:
    command = [sys.executable, "-m", "rankfilter", *map(str, arguments), "--workspace", folder]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def audits(folder: str, path: Path, records: Records, promise: str) -> tuple[float, float]:
    """It counts for itself, by row. Gives the mean labels and share dropped."""
    ids = np.array([str(record["id"]) for record in records])
    wanted = np.array([record["label"] == "keep" for record in records])
    questions = np.unique([record["question"] for record in records], return_inverse=True)[1]
    places, keeps, found = {id_: place for place, id_ in enumerate(ids)}, np.bincount(questions, wanted), []
    for line in rankfilter(
        folder, "simulate", "audit", path, "--promise", promise, "--trials", TRIALS
    ).splitlines():
        trial, kept = json.loads(line), np.ones(len(ids), dtype=bool)
        kept[[places[id_] for id_ in trial["dropped"]]] = False
        each = np.bincount(questions, wanted & kept)[keeps > 0] / keeps[keeps > 0]
        reached = {"pool": kept[wanted].mean(), "future": each.mean(), "enough": (each > 0).mean()}[promise]
        found.append((reached < 0.9, wanted[kept].mean(), len(trial["labelled"]), 1 - kept.mean()))
    missed, precision, labels, dropped = np.mean(found, axis=0)
    error = 1.96 * np.sqrt(0.05 * 0.95 / TRIALS)
    print(
        f"  {promise}: {missed:.1%} of trials fail",
        verdict(missed <= 0.05 + error, f"at most 5% ± {error:.1%}"),
        f"{labels:.0f} labels, {dropped:.1%} dropped, precision {precision:.3f} (keeping all "
        f"{wanted.mean():.3f})",
        flush=True,
    )
    return labels, dropped


def estimates(folder: str, path: Path, promise: str, is_local: bool) -> None:
    """The precision that a certificate would state, against the truth."""
    pool = prepare(Workspace(folder).store, read_labelled(read_path(path), Columns()), silent)
    policy, terms = (
        pool.policy.changed(judge={"model": "local"}) if is_local else pool.policy,
        usual_terms(promise),
    )
    scores, questions = pool.scores, pool.question_of
    if terms.by_question:
        held = []
        for asked, kept in simulated(policy, terms, scores, questions, pool.is_keep, 40, 0):
            own = np.flatnonzero(np.isin(questions, questions[asked]))
            is_keep = pool.is_keep[own]
            stated = forecast.precisions(
                policy, scores.at(own), questions[own], np.isin(own, asked), is_keep, kept[own]
            )
            truths = (is_keep[kept[own]].mean(), is_keep.mean())
            held += [
                (e.low <= true <= e.high, abs(e.value - true)) for e, true in zip(stated, truths, strict=True)
            ]
        print(
            "    stated precisions: {:.0%} within their interval, off by {:.3f}".format(
                *np.mean(held, axis=0)
            )
        )


def with_local_judge(folder: str, records: Records) -> Path:
    lines = []
    for question, part in by_question(records).items():
        outcome, places = judged.run(Workspace(folder), question, part, PRESETS["literature"])
        scores = map(outcome.findings.judge_score, places)
        lines += [
            json.dumps(record | {"judge_score": score}) for record, score in zip(part, scores, strict=True)
        ]
    (path := Path(folder, "local.jsonl")).write_text("\n".join(lines))
    return path


def judges(folder: str, path: Path, records: Records) -> None:
    columns = [name for name in records[0] if "score" in name]
    for column in columns:
        rankfilter(folder, "import", path, "--judge-column", column)
    workspace = Workspace(folder)
    store = workspace.store
    pool = for_comparing(store, Pool.of_runs(store, store.runs.all()), [])[0]
    policies = [for_judge(PRESETS["literature"], judge) for judge in store.candidates.judges()]
    pool = comparable(workspace, pool, *policies)
    for column, policy in zip(columns, policies, strict=True):
        found = agreement(workspace, pool, policy).estimates()
        rows = [(r["label"] == "keep", r[column] >= 6) for r in records if r.get(column) is not None]
        measures = (f"{name} {e.value:.3f} ({e.low:.2f} to {e.high:.2f})" for name, e in found.items())
        print(
            f"  {column}, on {len(pool):,} groups: {', '.join(measures)};",
            f"kappa by row {cohen_kappa_score(*zip(*rows, strict=True)):.3f}",
            flush=True,
        )


for file in data_files("judged/*.jsonl"):
    if "judge_score" in (labelled := read(file))[0]:
        with tempfile.TemporaryDirectory() as scratch:
            judges(scratch, file, labelled)
            for scored in (file, with_local_judge(scratch, labelled)):
                print(f"{file.stem}, with {'its grades' if scored is file else 'the local judge'}")
                for promise in ("pool", "future", "enough"):
                    cost, gain = audits(scratch, scored, labelled, promise)
                    estimates(scratch, scored, promise, scored is not file)
                if scored is file and (target := ENOUGH.get(file.stem)):
                    print(
                        verdict(
                            cost <= target[0] and gain >= target[1], "{} labels, {} dropped".format(*target)
                        )
                    )
