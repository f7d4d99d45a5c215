"""Criteria with no key: the order with them and without, on screened reviews. reviews.toml words them."""

import time
from statistics import mean

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import judged
from benchmarks.common import Records, read, reviews, scratch_workspace, text, verdict
from rankfilter.domain.policy import PRESETS, Policy
from rankfilter.models.entailment import entailer
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

EVERY_RECORD = PRESETS["literature"].changed(max_judged=0)


def measured(
    workspace: Workspace, question: str, records: Records, policy: Policy | None, criteria: str
) -> tuple[float, int]:
    """Return the AUC of the order as delivered, and the number of people's keeps that are kept."""
    outcome, places = judged.run(workspace, question, records, policy, criteria)
    wanted = np.array([record["label"] == "keep" for record in records])
    auc = roc_auc_score(wanted, judged.delivered_order(outcome)[places])
    return auc, int(outcome.decisions.keep[places][wanted].sum())


def seconds_a_pair(records: Records, criterion: str) -> float:
    """Return the processor time of one check, which is its time on one core."""
    model, texts = entailer(silent), [text(record)[:700] for record in records[:40]]
    started = time.process_time()
    model.log_chances(criterion, texts)
    return (time.process_time() - started) / len(texts)


def main(workspace: Workspace) -> None:
    rows = []
    print("| Review | AUC without | The best 100 checked | All checked | Keeps lost | Seconds a pair |")
    for path, question, criteria in reviews():
        records = [record for record in read(path) if text(record)]
        (plain, kept), (some, kept_some), (every, kept_every) = (
            measured(workspace, question, records, policy, lines)
            for policy, lines in ((None, ""), (None, criteria), (EVERY_RECORD, criteria))
        )
        lost, seconds = kept - min(kept_some, kept_every), seconds_a_pair(records, criteria.splitlines()[0])
        rows.append((plain, some, every, lost, seconds))
        print(
            f"| {path.stem} | {plain:.3f} | {some:.3f} | {every:.3f} | {lost} | {seconds:.2f} |", flush=True
        )
    if rows:
        plain, some, every, lost, seconds = map(mean, zip(*rows, strict=True))
        print(f"The best 100: {some - plain:+.3f}", verdict(some - plain >= 0.03, "at least 0.03"))
        print(f"All: {every - plain:+.3f}", verdict(every - plain >= 0.03 and lost <= 0, "0.03, none lost"))
        print(f"{seconds:.2f} s a pair", verdict(seconds <= 0.25, "at most 0.25"))


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
