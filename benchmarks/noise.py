"""What the default policy does with noise: echoes, lookalikes, and invented, model-labelled web results."""

import random
from collections import Counter
from datetime import date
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
from rankfilter.models.similarity import vectors
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

POLICY = PRESETS["web"]
OWN = Path(__file__).with_name("noisy")


def share_kept(workspace: Workspace, records: Records) -> float:
    runs = (judged.run(workspace, question, part, POLICY) for question, part in by_question(records).items())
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
        for what, made, limit in (("echoes", echoes, 0.05), ("lookalikes", nearest, 0.5)):
            kept = share_kept(workspace, made)
            print(
                f"{name}: {kept:.1%} of {len(made)} {what} kept", verdict(kept <= limit, f"at most {limit}")
            )


def web(workspace: Workspace, name: str, files: list[Path], *, undated: bool) -> None:
    """Duplicates count once."""
    total, kept, first = Counter(), Counter(), []
    for records in map(read, files):
        hits = [record | {"date": None} for record in records] if undated else records
        outcome, places = judged.run(workspace, records[0]["question"], hits, POLICY)
        groups = {place: record["group"] for place, record in zip(places, records, strict=True)}
        context = [
            groups[place] for place in outcome.findings.best_first.tolist() if outcome.decisions.keep[place]
        ]
        total.update(groups.values())
        kept.update(context)
        first.append(context[:8].count("good"))
    counts = ", ".join(f"{group} {kept[group]} of {count}" for group, count in sorted(total.items()))
    print(f"{name}: kept {counts}; {np.mean(first):.1f} of the first 8 are good", flush=True)


def main(workspace: Workspace) -> None:
    for part in ("tuning", "unseen"):  # undated, so that they do not age out
        web(workspace, part, sorted((OWN / part).glob("*.jsonl")), undated=True)
    for path in data_files("web/*.jsonl"):
        web(workspace, f"{path.stem}, on {date.today()}", [path], undated=False)
    passages(workspace)


if __name__ == "__main__":
    with scratch_workspace() as opened:
        main(opened)
