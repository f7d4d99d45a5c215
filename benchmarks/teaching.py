"""What labels teach, through the import and the real pipeline. Each trial has a workspace of its own."""

import json
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import mean, median

import numpy as np
from sklearn.metrics import roc_auc_score

import rankfilter
from benchmarks import judged, made_up
from benchmarks.common import (
    Records,
    by_question,
    data_files,
    labelled_sets,
    read,
    scratch_workspace,
    verdict,
)
from rankfilter.audits import simulate
from rankfilter.audits.audit import usual_terms
from rankfilter.decisions.scores import Scores
from rankfilter.domain.addresses import domain
from rankfilter.domain.policy import PRESETS
from rankfilter.domain.records import Teaching
from rankfilter.exchange.importing import import_file
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.review.likeliest import Ranker, review
from rankfilter.sources.files import read_file
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

LITERATURE, SEEDS = PRESETS["literature"], 20
BY_SCORE = LITERATURE.changed(learning={"drops": "by score"})
REASONS = {"spam": "unreliable", "vendor": "unreliable", "forum": "unreliable"}


@contextmanager
def trial(cached: Workspace) -> Iterator[Workspace]:
    """A copy, whose caches spare the models."""
    with tempfile.TemporaryDirectory() as folder:
        cached.store.upkeep.back_up(Path(folder, "copy", "rankfilter.db"))
        yield Workspace(Path(folder, "copy"))


def give(workspace: Workspace, records: Records) -> None:
    lines = "".join(json.dumps(record | {"judge_score": None}) + "\n" for record in records)
    import_file(workspace, read_labelled(read_file("labels.jsonl", lines.encode()), Columns()), silent)


def keeps(records: Records) -> np.ndarray:
    return np.array([record["label"] == "keep" for record in records])


def certified_share(scores: Scores, is_keep: np.ndarray) -> float:
    one_question = np.zeros(len(is_keep), dtype=int)
    trials = simulate.audits(BY_SCORE, usual_terms(), scores.under(BY_SCORE), one_question, is_keep, 50, 0)
    return mean(1 - kept.mean() for _, kept in trials)


def taught_run(cached: Workspace, labelled: Records, others: Records) -> list[float]:
    with trial(cached) as workspace:
        give(workspace, labelled)
        outcome, places = judged.run(workspace, others[0]["question"], others, LITERATURE)
    scores, kept, wanted = outcome.findings.scores, outcome.unaided.keep[places], keeps(others)
    groups = np.bincount(places, wanted) > 0
    return [
        *(roc_auc_score(wanted, each[places]) for each in (scores.untaught, scores.final)),
        kept[wanted].mean(),
        1 - kept.mean(),
        *(certified_share(each, groups) for each in (scores.taught_by([Teaching()] * len(groups)), scores)),
    ]


def reviews(cached: Workspace, sets: dict[str, Records]) -> None:
    print(
        "| Review | AUC untaught | taught | Lowest recall | Dropped "
        "| A certificate drops, untaught | taught | After the queue: recall | dropped |"
    )
    aucs = []
    for name, records in sets.items():
        outcome, places = judged.run(cached, records[0]["question"], records, LITERATURE)
        orders = [random.Random(seed).sample(records, len(records)) for seed in range(SEEDS)]
        table = np.array([taught_run(cached, order[:100], order[100:]) for order in orders])
        figures = [*table[:, :2].mean(axis=0), table[:, 2].min(), *table[:, 3:].mean(axis=0)]

        findings = outcome.findings
        ranker = Ranker(
            cached.store, LITERATURE.embedder, [records[0]["question"]], findings.candidates, findings.scores
        )
        dealt = set(islice(review(ranker, np.bincount(places, keeps(records)) > 0, [], 10), 200))
        top, rest = (
            [r for r, place in zip(records, places, strict=True) if (place in dealt) is side]
            for side in (True, False)
        )
        figures += taught_run(cached, top, rest)[2:4]
        print(f"| {name} |", " | ".join(f"{value:.3f}" for value in figures), "|", flush=True)
        aucs.append(table[:, 1])
    by_seed = np.mean(aucs, axis=0)
    print(
        f"Mean AUC {by_seed.mean():.3f}, by seed {by_seed.round(3)}",
        verdict(by_seed.mean() >= 0.85, "at least 0.85"),
    )


def few_labels(cached: Workspace, name: str, records: Records) -> None:
    questions = {q: random.Random(0).sample(part, len(part)) for q, part in by_question(records).items()}
    for question, part in questions.items():
        judged.run(cached, question, part, LITERATURE)
    for count in (5, 10, 20):
        pairs = []
        with trial(cached) as workspace:
            give(workspace, [record for part in questions.values() for record in part[:count]])
            for question, part in questions.items():
                if len(set(wanted := keeps(part[count:]))) == 2:
                    outcome, places = judged.run(workspace, question, part[count:], LITERATURE)
                    scores = outcome.findings.scores
                    pairs.append(
                        [roc_auc_score(wanted, each[places]) for each in (scores.untaught, scores.final)]
                    )
        before, after = np.mean(pairs, axis=0)
        print(
            f"{name}, {count} labels a question: AUC {before:.3f} to {after:.3f}",
            verdict(after >= before - 0.01, "no worse"),
            flush=True,
        )


def next_week(first: Records, second: Records) -> None:
    dropped = {domain(record["url"]) for record in first if record["group"] in REASONS}
    new = [record for record in second if record["url"] not in {each["url"] for each in first}]
    for question in (first[0]["question"], "What happens to output when firms move to a four-day week?"):
        with scratch_workspace() as workspace:
            give(
                workspace,
                [record | {"drop_reason": REASONS.get(record["group"], record["group"])} for record in first],
            )
            scores = {
                c.url: c.score
                for c in rankfilter.run(question, hits=second, workspace=workspace.folder).candidates
            }
        junk = [scores[record["url"]] for record in new if domain(record["url"]) in dropped]
        good = [scores[record["url"]] for record in new if record["group"] == "good"]
        print(
            f"{question} New pages of dropped sites score {junk}, and new good ones {good}",
            verdict(max(junk) < min(good), "all below"),
        )


def speed(records: Records) -> None:
    question, timings = records[0]["question"], {}
    with scratch_workspace() as plain, scratch_workspace() as taught, scratch_workspace() as crowded:
        give(taught, records[:1_000])
        for number in range(10):
            other = f"{made_up.QUESTION} {number}"
            made_up.label(
                crowded, made_up.run(crowded, made_up.scored_hits(crowded, 10_000, other), other), 1
            )
        for turn in range(12):
            # On sites that the other questions' labels know.
            hits = [
                r | {"url": f"https://site{n}.example/{turn}"}
                for n, r in enumerate(records[1_000 + 30 * turn :][:30])
            ]
            for name, workspace in (
                ("no labels", plain),
                ("1,000 labels", taught),
                ("100,000 labels on other questions", crowded),
            ):
                started = time.perf_counter()
                rankfilter.run(question, hits=hits, policy="literature", workspace=workspace.folder)
                timings.setdefault(name, []).append(time.perf_counter() - started)
    for name, seconds in timings.items():
        ratio = median(each / base for each, base in zip(seconds[1:], timings["no labels"][1:], strict=True))
        print(
            f"30 hits with {name}: {median(seconds[1:]):.2f} s, ratio {ratio:.2f};",
            f"the first run {seconds[0]:.2f} s",
            verdict(ratio <= 1.2, "at most 1.2"),
        )


def main(cached: Workspace) -> None:
    sets = labelled_sets()
    if len(weeks := data_files("web/*.jsonl")) == 2:
        next_week(*map(read, weeks))
    if single := {name: records for name, records in sets.items() if len(by_question(records)) == 1}:
        reviews(cached, single)
        speed(next(iter(single.values())))
    for name, records in sets.items():
        if name not in single and len(records) > 50 * len(by_question(records)):
            few_labels(cached, name, records)


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
