"""The embedder and the local judge against people's labels, which the pipeline never sees.

Every figure counts the file's rows, pooled over its questions. For AUC, every candidate is judged.
"""

import tempfile

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import baseline
from benchmarks.common import Records, by_question, labelled_sets, text, verdict
from rankfilter.domain.policy import load_policy
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.workspace import Workspace

DEFAULT_THRESHOLDS = load_policy("literature")
JUDGE_EVERYTHING = DEFAULT_THRESHOLDS.changed(min_embedding=0)
COLUMNS = (
    *(
        "AUC, full model",
        "AUC, int8",
        "AUC, judge with tie-break",
        "AUC, judge alone",
        "AUC, int8 in whole points",
    ),
    *("Recall", "Precision", "Precision of keeping all"),
)


def scores(workspace: Workspace, question: str, records: Records) -> list[tuple[float, float, float, bool]]:
    hits = [
        {"id": n} | {key: r.get(key) for key in ("title", "snippet", "url", "date")}
        for n, r in enumerate(records)
    ]
    sources = [records_source(hits)]
    job = begin(workspace, question, sources, JUDGE_EVERYTHING, "api")
    run_pipeline(job, sources)
    outcome = job.snapshot().under(DEFAULT_THRESHOLDS)
    arrays = outcome.findings.scores
    values = zip(arrays.embedding, arrays.final, arrays.judge, outcome.unaided.keep, strict=True)
    members = workspace.store.candidates.members_of_run(job.run_id)
    by_row = {
        int(member.hit.id): row
        for c, row in zip(outcome.findings.candidates, values, strict=True)
        for member in members[c.id]
    }
    return [by_row[n] for n in range(len(records))]


def measure(model: baseline.SentenceTransformer, records: Records) -> list[float]:
    labels, full, ours = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for question, part in by_question(records).items():
            labels += [record["label"] == "keep" for record in part]
            full += baseline.cosines(model, question, list(map(text, part)))
            ours += scores(Workspace(folder), question, part)
    wanted = np.array(labels)
    embedding, final, judge, kept = map(np.array, zip(*ours, strict=True))
    aucs = [roc_auc_score(wanted, each) for each in (full, embedding, final, judge, np.round(10 * embedding))]
    return [*aucs, kept[wanted].mean(), wanted[kept].mean(), wanted.mean()]


def main() -> None:
    if not (sets := labelled_sets()):
        print("Skipped: it needs a folder of labelled files, as in 'make bench DATA=folder'.")
        return
    model, table = baseline.load(), []
    print("| Set |", " | ".join(COLUMNS), "|")
    for name, records in sets.items():
        table.append(measure(model, records))
        print(f"| {name} |", " | ".join(f"{value:.3f}" for value in table[-1]), "|", flush=True)
    full, int8, final, *_ = means = np.mean(table, axis=0)
    print("| Mean |", " | ".join(f"{value:.3f}" for value in means), "|")
    print(
        f"int8 against the full model: {int8 - full:+.4f}", verdict(abs(int8 - full) <= 0.005, "within 0.005")
    )
    print(f"Judge against the embedding: {final - int8:+.4f}", verdict(final > int8, "above 0"))
    lowest = min(row[COLUMNS.index("Recall")] for row in table)
    print(f"Lowest recall: {lowest:.3f}", verdict(lowest >= 0.6, "at least 0.6"))


if __name__ == "__main__":
    main()
