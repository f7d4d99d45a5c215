"""A search in 100,000 documents, against the embedding of 30 snippets. Every vector is the real model's."""

import random
import re
import subprocess
import sys
import tempfile
import time
from statistics import mean, median

import numpy as np

from benchmarks.common import (
    Records,
    by_question,
    labelled_sets,
    peak_mib,
    read,
    snippets_and_abstracts,
    text,
    verdict,
)
from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Hit
from rankfilter.models.embedders import load_embedder
from rankfilter.sources.collection.indexing import begin
from rankfilter.sources.collection.search import nearest, search
from rankfilter.support.installed import DATA
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

DOCUMENTS = 100_000
_SEARCH_ALONE = """
import sys
from benchmarks.common import peak_mib
from rankfilter.sources.collection.search import search
from rankfilter.workspace import Workspace
search(Workspace(sys.argv[1]), "large", 20, "How do heat pumps work?")
print(f"{peak_mib():,.0f}")
"""


def documents(records: Records) -> list[Hit]:
    """Two sentences each, from one real text and from another, so that words keep their real frequencies."""
    sentences = sorted({s[:200] for record in records for s in re.split(r"(?<=[.!?]) ", text(record))})
    rng = random.Random(0)
    return [Hit("", n, id=str(n), snippet=" ".join(rng.sample(sentences, 2))) for n in range(DOCUMENTS)]


def main() -> None:
    records = [record for each in labelled_sets().values() for record in each] or read(DATA / "demo.jsonl")
    questions, embedder = list(by_question(records))[:100], load_embedder(DEFAULT_EMBEDDER, silent)
    snippets = list(map(text, snippets_and_abstracts()[0][1]))
    with tempfile.TemporaryDirectory() as folder:
        workspace, started = Workspace(folder), time.perf_counter()
        indexing = begin(workspace, "large", documents(records))
        indexing.finish()
        print(
            f"indexing: {time.perf_counter() - started:.0f} s, peak memory {peak_mib():,.0f} MiB", flush=True
        )

        search(workspace, "large", 20, "warm")
        searching, embedding = [], []
        for question in questions:
            batch, started = random.Random(question).sample(snippets, 30), time.perf_counter()
            embedder.encode(batch)
            embedding.append((middle := time.perf_counter()) - started)
            search(workspace, "large", 20, question)
            searching.append(time.perf_counter() - middle)
        ratio = median(searching) / median(embedding)
        print(
            f"median of {len(questions)}: a search {median(searching) * 1000:.0f} ms (slowest "
            f"{max(searching) * 1000:.0f}), embedding 30 snippets {median(embedding) * 1000:.0f} ms:",
            f"{ratio:.2f}",
            verdict(ratio <= 1, "at most 1"),
        )

        ids, vectors = map(np.concatenate, zip(*indexing.collection.vectors(), strict=True))
        found = mean(
            np.isin(
                ids[np.argsort(-(vectors @ asked))[:20]],
                nearest(indexing.collection, DEFAULT_EMBEDDER, question, 20),
            ).mean()
            for question, asked in zip(questions, embedder.encode(questions), strict=True)
        )
        print(f"share of the exact top 20 found: {found:.3f}", verdict(found >= 0.95, "at least 0.95"))
        peak = subprocess.check_output([sys.executable, "-c", _SEARCH_ALONE, folder], text=True).strip()
        print(f"a fresh process that searches: peak memory {peak} MiB")


if __name__ == "__main__":
    main()
