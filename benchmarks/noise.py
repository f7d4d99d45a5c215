"""What the default policy does with noise: echoes, lookalikes, and invented, model-labelled web results."""

import random
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import judged
from benchmarks.common import (
    Records,
    by_question,
    data_files,
    labelled_sets,
    read,
    scratch_workspace,
    text,
    verdict,
)
from rankfilter.domain.policy import PRESETS
from rankfilter.judges.source import cues
from rankfilter.models.similarity import vectors
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

POLICY = PRESETS["web"]
OWN = Path(__file__).with_name("noisy")


def share_kept(workspace: Workspace, records: Records) -> float:
    runs = (judged.run(workspace, question, part) for question, part in by_question(records).items())
    return float(np.concatenate([outcome.decisions.keep[places] for outcome, places in runs]).mean())


def passages(workspace: Workspace) -> None:
    """An echo is the question and a random passage of another set. Lookalikes are its three nearest there."""
    sets = {name: records for name, records in labelled_sets().items() if len(by_question(records)) > 1}
    for name, records in sets.items():
        others = sorted({text(record) for other in sets if other != name for record in sets[other]})
        questions, pick = list(by_question(records)), random.Random(0).sample
        asked, theirs = (
            vectors(workspace.store, POLICY.embedder, each, silent) for each in (questions, others)
        )
        echoes = [{"question": q, "snippet": f"{q} {other}"} for q in questions for other in pick(others, 3)]
        nearest = [
            {"question": q, "snippet": others[place]}
            for q, vector in zip(questions, asked, strict=True)
            for place in np.argsort(-theirs @ vector)[:3]
        ]
        kept = share_kept(workspace, echoes)
        print(f"{name}: {kept:.1%} of {len(echoes)} echoes kept", verdict(kept <= 0.05, "at most 5%"))
        print(f"{name}: {share_kept(workspace, nearest):.1%} of {len(nearest)} lookalikes kept")


def web(workspace: Workspace, name: str, files: list[Path]) -> None:
    """Duplicates count once."""
    total, kept, first = Counter(), Counter(), []
    for records in map(read, files):
        outcome, places = judged.run(workspace, records[0]["question"], records)
        groups = {place: record["group"] for place, record in zip(places, records, strict=True)}
        context = [
            groups[place] for place in outcome.findings.best_first.tolist() if outcome.decisions.keep[place]
        ]
        total.update(groups.values())
        kept.update(context)
        first.append(context[:8].count("good"))
    counts = ", ".join(f"{group} {kept[group]} of {count}" for group, count in sorted(total.items()))
    print(f"{name}: kept {counts}; {np.mean(first):.1f} of the first 8 are good", flush=True)


def price_of_cues() -> None:
    """Each cue may stay only while real keeps hardly ever have it."""
    keeps = [
        r
        for path in data_files("real/*.jsonl")
        for r in read(path)
        if r.get("label") == "keep" and r.get("url")
    ]
    if keeps:
        found = [cues(r["question"], r.get("title", ""), r.get("snippet", "")) for r in keeps]
        print(
            f"Of {len(keeps):,} real keeps with an address:",
            dict(sorted(Counter(map(len, found)).items())),
            "have that many cues",
        )
        print("The commonest:", Counter(cue.phrase.lower() for some in found for cue in some).most_common(5))


def main(workspace: Workspace) -> None:
    for part in ("tuning", "unseen"):
        web(workspace, part, sorted((OWN / part).glob("*.jsonl")))
    for path in data_files("web/four-day-*.jsonl"):
        web(workspace, path.stem, [path])
    price_of_cues()
    passages(workspace)


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
