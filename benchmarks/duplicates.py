"""Grouping duplicates: how its cost grows, and, given labelled duplicates, how often it is right."""

import gc
import random
import time
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from statistics import median

from benchmarks.common import Records, data_files, peak_mib, read, verdict, words_of_demo
from rankfilter.domain.records import Hit
from rankfilter.duplicates.grouping import dedupe
from rankfilter.sources.files import read_path


def invented(count: int) -> list[Hit]:
    """Pages and papers. A fifth repeat another, and a tenth have a stock title, which makes a huge block."""
    rng, words, hits = random.Random(0), words_of_demo(), []
    for rank in range(count):
        title = rng.choice(["Editorial", "Home"]) if rank % 10 == 0 else " ".join(rng.sample(words, 8))
        hit = Hit("invented", rank, title=title, snippet=" ".join(rng.sample(words, 40)))
        if hits and rank % 5 == 1:
            hit = replace(rng.choice(hits), rank=rank)
        if hit.authors or (not hit.url and rank % 2):
            authors = hit.authors or "; ".join(rng.sample(words, 3))
            hit = replace(
                hit, authors=authors, volume=hit.volume or str(rank % 90), pages=hit.pages or str(rank)
            )
        else:
            hit = replace(hit, url=f"https://site{rank % 5000}.example/{rank}?utm_source=x")
        hits.append(hit)
    return hits


def growth() -> None:
    """The small input runs ten times over, so that both sides span as much of the machine's ups and downs."""

    def seconds(hits: list[Hit], times: int) -> float:
        gc.collect()
        started = time.perf_counter()
        for _ in range(times):
            dedupe(hits)
        return (time.perf_counter() - started) / times

    small, large = invented(17_000), invented(170_000)
    pairs = [(seconds(small, 10), seconds(large, 1)) for _ in range(3)]
    few, many = map(median, zip(*pairs, strict=True))
    print(
        f"17,000 records {few:.2f} s, 170,000 {many:.2f} s: {many / few:.1f} times",
        verdict(many / few <= 12, "at most 12"),
        f"peak memory {peak_mib():,.0f} MiB",
    )


def amp(pairs: Records) -> str:
    found = sum(
        len(dedupe([Hit("", 1, url=pair["canonical"]), Hit("", 2, url=pair["amp"])])) == 1 for pair in pairs
    )
    return f"{found} of {len(pairs)} pairs group by address"


def pairwise(records: Records, hits: tuple[Hit, ...]) -> str:
    clusters = defaultdict(list)
    for record in records:
        clusters[record["cluster"]].append(str(record["id"]))
    groups = ([member.hit.id for member in group.members] for group in dedupe(hits))
    true, found = (
        {frozenset(pair) for ids in grouping for pair in combinations(ids, 2)}
        for grouping in (clusters.values(), groups)
    )
    right = len(true & found)
    return " ".join(
        (
            f"precision {right / len(found):.3f} ({right} of {len(found)})",
            verdict(right / len(found) >= 0.99, "at least 0.99"),
            f"recall {right / len(true):.3f} ({right} of {len(true)})",
            verdict(right / len(true) >= 0.9, "at least 0.90"),
        )
    )


def unlabelled(hits: tuple[Hit, ...]) -> str:
    groups = dedupe(hits)
    documents = sum(len(group.candidate.identity.keys) for group in groups)
    return (
        f"{len(hits):,} records: {len(hits) - documents} merged by key, {documents - len(groups)} by content"
    )


def main() -> None:
    growth()
    for path in data_files("duplicates/*.jsonl"):
        records = read(path)
        if "amp" in records[0]:
            found = amp(records)
        else:
            hits = read_path(path).hits
            found = pairwise(records, hits) if "cluster" in records[0] else unlabelled(hits)
        print(f"{path.stem}: {found}")


if __name__ == "__main__":
    main()
