"""Do queries made of the kept sources' words find more keeps than reading on down the list?"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import rankfilter
from benchmarks.common import read
from rankfilter.decisions.snapshot import load
from rankfilter.decisions.whole import load_whole
from rankfilter.pipeline.expand import from_words
from rankfilter.workspace import Workspace
from tests.support import label

PAGE, NAME = 20, "passages"


def index(folder: Path, rows: list[dict]) -> None:
    texts = dict.fromkeys(row["snippet"] for row in rows)
    file = folder / "passages.jsonl"
    file.write_text("".join(json.dumps({"id": n, "snippet": text}) + "\n" for n, text in enumerate(texts)))
    command = [sys.executable, "-m", "rankfilter", "index", NAME, file, "--workspace", folder]
    subprocess.run(command, check=True, capture_output=True)


def found(folder: Path, question: str, results: int, query: str | None = None) -> tuple[int, list[str]]:
    """Return a run, and its passages' texts in the collection's order."""
    result = rankfilter.run(question, providers=NAME, results=results, queries=query, workspace=folder)
    in_order = sorted(result.candidates, key=lambda candidate: min(hit.rank for hit in candidate.hits))
    return result.run, [candidate.snippet for candidate in in_order]


def one_question(folder: Path, question: str, keeps: set[str]) -> tuple[int, int, int]:
    """Return the keeps among the next results and among further queries' results, and the queries' number."""
    run, first = found(folder, question, PAGE)
    further, asked = [], 0
    with Workspace(folder) as workspace:
        for candidate in load(workspace.store, run).findings.candidates:
            label(workspace, candidate, "keep" if candidate.snippet in keeps else "drop")
        question_id = workspace.store.runs.get(run).question.id
        while len(further) < PAGE and (
            offered := from_words(load_whole(workspace.store, question_id).under(), 1)
        ):
            texts, asked = found(folder, question, PAGE, offered[0])[1], asked + 1
            further += [text for text in texts if text not in first and text not in further]
    following = [text for text in found(folder, question, 3 * PAGE)[1] if text not in first]
    return len(keeps.intersection(following[:PAGE])), len(keeps.intersection(further[:PAGE])), asked


def main(folder: Path, rows: list[dict]) -> None:
    counts = []
    for question in dict.fromkeys(row["question"] for row in rows):
        keeps = {
            " ".join(r["snippet"].split()) for r in rows if r["question"] == question and r["label"] == "keep"
        }
        counts.append(one_question(folder, question, keeps))
    following, further, asked = np.array(counts).T
    print(f"Keeps among {PAGE} more results, over {len(counts)} questions:")
    print(
        f"the next ones {following.sum()}, further queries {further.sum()}, with {asked.mean():.1f} "
        "queries each;"
    )
    print(f"more for {(further > following).sum()} questions, and fewer for {(further < following).sum()}")


if __name__ == "__main__" and sys.argv[1:]:
    with tempfile.TemporaryDirectory() as scratch:
        passages = read(Path(sys.argv[1], "judged", "trec-dl23.jsonl"))
        index(Path(scratch), passages)
        main(Path(scratch), passages)
