"""The default filter against people's labels, beside the embedding alone and a bare cross-encoder.

Every figure counts a file's rows. An AUC is the mean over the questions that have both keeps and drops.
"""

from collections.abc import Sequence

import numpy as np
from sentence_transformers import SentenceTransformer
from sklearn.metrics import roc_auc_score

from benchmarks import judged, reranker
from benchmarks.common import Records, by_question, data_files, read, scratch_workspace, text, verdict
from rankfilter.domain import addresses
from rankfilter.domain.identity import Identity
from rankfilter.domain.kinds import built_in_kind
from rankfilter.domain.records import Candidate
from rankfilter.judge import Passage
from rankfilter.judges.source import judge_source
from rankfilter.workspace import Workspace

WEB = ("web-2012", "web-2024", "claims")


def mean_auc(records: Records, scores: Sequence[float]) -> float:
    scored = by_question([record | {"score": score} for record, score in zip(records, scores, strict=True)])
    aucs = []
    for part in scored.values():
        wanted = [record["label"] == "keep" for record in part]
        if any(wanted) and not all(wanted):
            aucs.append(roc_auc_score(wanted, [record["score"] for record in part]))
    return float(np.mean(aucs))


def default_path(workspace: Workspace, records: Records) -> tuple[np.ndarray, np.ndarray]:
    """Return whether each record is kept, and its place in the order. Records must be grouped by question."""
    kept, order = [], []
    for question, part in by_question(records).items():
        outcome, places = judged.run(workspace, question, part)
        kept += outcome.decisions.keep[places].tolist()
        order += judged.delivered_order(outcome)[places].tolist()
    return np.array(kept), np.array(order)


def baselines(records: Records) -> tuple[np.ndarray, np.ndarray]:
    """Return each record's cosine and logit, from the two models at their defaults."""
    embedder, ranker = SentenceTransformer("all-MiniLM-L6-v2"), reranker.load()
    cosines, logits = [], []
    for question, part in by_question(records).items():
        asked, *vectors = embedder.encode([question, *map(text, part)])
        cosines += [vector @ asked for vector in vectors]
        logits += list(reranker.logits(ranker, question, part))
    return np.array(cosines), np.array(logits)


def source_scores(records: Records) -> list[float]:
    scores = []
    for record in records:
        url = record.get("url", "")
        site = addresses.domain(url)
        kind = built_in_kind(Candidate(Identity(()), "", "", url, site, "", 1))
        passage = Passage(
            title=record.get("title", ""),
            snippet=record.get("snippet", ""),
            url=url,
            site=site,
            date="",
            kind=kind,
        )
        source = judge_source(record["question"], passage, stuffed=False)
        scores.append(source.standing - source.marks / 2 - source.is_promotional / 4)
    return scores


def grouped(records: Records) -> Records:
    """Return the records question by question, without any that is empty."""
    return [record for part in by_question(records).values() for record in part if text(record)]


def main(workspace: Workspace) -> None:
    paths = [*data_files("real/*.jsonl"), *data_files("judged/trec-*.jsonl")]
    if not paths:
        print("Skipped: it needs a folder of labelled files, as in 'make bench DATA=folder'.")
        return
    figures = {}
    print("| Set | Recall | Drops gone | AUC | Embedding: recall | gone | AUC | Cross-encoder: AUC |")
    for path in paths:
        records = grouped(read(path))
        if "label" not in records[0]:
            print(f"{path.stem}: {default_path(workspace, records)[0].mean():.1%} kept", flush=True)
            continue
        wanted = np.array([record["label"] == "keep" for record in records])
        if path.stem == "reliability":
            scores = source_scores(records)
            print(
                f"reliability: the source's AUC is {roc_auc_score(wanted, scores):.3f} over all rows,",
                end=" ",
            )
            print(f"and {mean_auc(records, scores):.3f} within questions", flush=True)
            continue
        kept, order = default_path(workspace, records)
        cosines, logits = baselines(records)
        row = figures[path.stem] = [
            *(kept[wanted].mean(), 1 - kept[~wanted].mean(), mean_auc(records, order)),
            *((cosines >= 0.25)[wanted].mean(), (cosines < 0.25)[~wanted].mean(), mean_auc(records, cosines)),
            mean_auc(records, logits),
        ]
        print(f"| {path.stem} |", " | ".join(f"{value:.3f}" for value in row), "|", flush=True)
    if figures.keys() >= set(WEB):
        recall, gone, auc = np.array([figures[name][:3] for name in WEB]).T
        print(f"Web: mean recall {recall.mean():.3f}", verdict(recall.mean() >= 0.95, "at least 0.95"))
        print(f"Least recall {recall.min():.3f}", verdict(recall.min() >= 0.92, "at least 0.92"))
        print(f"Drops gone {gone.mean():.3f}", verdict(gone.mean() >= 0.22, "at least 0.22"))
        print(f"Mean AUC {auc.mean():.3f}", verdict(auc.mean() >= 0.72, "at least 0.72"))


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
