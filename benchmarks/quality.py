"""The embedder and the local judge against people's labels.

Every figure counts the file's rows, pooled over its questions. No rule or budget applies.
"""

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import judged
from benchmarks.common import Records, by_question, labelled_sets, scratch_workspace, verdict
from rankfilter.domain.policy import PRESETS
from rankfilter.workspace import Workspace

LITERATURE, WEB = PRESETS["literature"], PRESETS["web"]
THRESHOLDS = LITERATURE.changed(min_embedding=WEB.min_embedding, min_score=WEB.min_score)
COLUMNS = (
    "AUC, embedding",
    "AUC, score",
    "Recall, literature",
    "Recall, web",
    "Precision, web",
    "Share of keeps",
)


def measure(workspace: Workspace, records: Records) -> list[float]:
    labels, rows = [], []
    for question, part in by_question(records).items():
        labels += [record["label"] == "keep" for record in part]
        outcome, places = judged.run(workspace, question, part, LITERATURE)
        scores = outcome.findings.scores
        columns = (
            scores.embedding,
            scores.final,
            outcome.unaided.keep,
            outcome.under(THRESHOLDS).unaided.keep,
        )
        rows.append(np.stack(columns, axis=1)[places])
    wanted, (embedding, final, ranked, kept) = np.array(labels), np.concatenate(rows).T
    aucs = [roc_auc_score(wanted, each) for each in (embedding, final)]
    return [*aucs, ranked[wanted].mean(), kept[wanted].mean(), wanted[kept > 0].mean(), wanted.mean()]


def main(workspace: Workspace) -> None:
    if not (sets := labelled_sets()):
        print("Skipped: it needs a folder of labelled files, as in 'make bench DATA=folder'.")
        return
    table = []
    print("| Set |", " | ".join(COLUMNS), "|")
    for name, records in sets.items():
        table.append(measure(workspace, records))
        print(f"| {name} |", " | ".join(f"{value:.3f}" for value in table[-1]), "|", flush=True)
    means = np.mean(table, axis=0)
    print("| Mean |", " | ".join(f"{value:.3f}" for value in means), "|")
    print(f"Mean AUC {means[1]:.4f}", verdict(means[1] >= 0.718, "at least version 1's 0.718"))
    for name, records in sets.items():
        if not any(record.get("title") for record in records):
            titled = measure(workspace, [record | {"title": record["question"]} for record in records])
            print(f"{name}, with the question as each title: recall {titled[3]:.3f}", flush=True)


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
