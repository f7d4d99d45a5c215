"""The learning queue, the stopping test and the final check, on labelled files of one question each.

Loss is ASReview's, over the file's rows: from one random keep and one random drop, refitted every 10 labels.
ASReview itself screens each review from the same first labels, in the Python that ASREVIEW_PYTHON names.
"""

import json
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.common import Records, by_question, data_files, read, reviews, text, verdict
from rankfilter.audits.simulate import Simulated, prepare, queue_order, with_criteria
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.sources.files import read_file
from rankfilter.stats import final_check, stopping
from rankfilter.store import Store
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

BATCH, ORDERS, CHECKS = 10, 1_000, 200


class Review:
    """A screened review, with the pairs of first labels from which both tools start."""

    def __init__(self, records: Records, trials: int) -> None:
        self.records = [record | {"id": str(row)} for row, record in enumerate(filter(text, records))]
        self.is_keep = np.array([record["label"] == "keep" for record in self.records])
        self.starts = [
            [int(rng.choice(np.flatnonzero(self.is_keep == side))) for side in (True, False)]
            for rng in map(np.random.default_rng, range(trials))
        ]

    def scored(self, store: Store) -> Simulated:
        file = read_file("review.jsonl", "\n".join(map(json.dumps, self.records)).encode())
        return prepare(store, read_labelled(file, Columns()), silent, every_score=False)

    def in_our_order(self, store: Store, pool: Simulated) -> list[Mask]:
        orders = (queue_order(store, pool, list(map(str, start)), BATCH) for start in self.starts)
        return [self.is_keep[list(map(int, order))] for order in orders]

    def in_asreviews_order(self) -> list[Mask]:
        records = [
            {"title": record.get("title", ""), "abstract": record.get("snippet", ""), "keep": bool(keep)}
            for record, keep in zip(self.records, self.is_keep, strict=True)
        ]
        job = json.dumps({"records": records, "starts": self.starts, "batch": BATCH})
        command = [os.environ["ASREVIEW_PYTHON"], "-P", Path(__file__).with_name("asreview_orders.py")]
        with tempfile.TemporaryDirectory() as folder:  # ASReview leaves a cache where it is started
            orders = subprocess.check_output(command, input=job, text=True, cwd=folder)
        return [self.is_keep[order] for order in json.loads(orders)]


def loss(is_keep: Mask) -> float:
    total, keeps = len(is_keep), is_keep.sum()
    return float((keeps * (total - (keeps - 1) / 2) - is_keep.cumsum().sum()) / (keeps * (total - keeps)))


def stop(is_keep: Mask) -> tuple[bool, float]:
    """Whether it stops below its target, looking after every label, and the share of the work that it saves.

    Between two keeps the p-value only falls, so it is lowest just before the next keep.
    """
    total, seen = len(is_keep), 0
    for end in (*np.flatnonzero(is_keep).tolist(), total):
        if stopping.can_stop(is_keep[:end], total):
            seen = next(n for n in range(seen, end + 1) if stopping.can_stop(is_keep[:n], total))
            break
        seen = end
    return is_keep[:seen].sum() < stopping.TARGET * is_keep.sum(), 1 - seen / total


def describe(orders: list[Mask]) -> str:
    misses, saved = zip(*map(stop, orders), strict=True)
    return f"{sum(misses)} of {len(orders):,} stop below the target, saving {mean(saved):.0%} of the work"


def checked(orders: list[Mask], *, impatient: bool) -> str:
    """Reads in each order, and checks when the page advises it, or else after every 200; until one passes."""
    rng, errors, saved, attempts = np.random.default_rng(0), 0, [], []
    size, most = cache(final_check.sample_size), cache(final_check.most_keeps)
    for order in orders:
        steps = range(200, len(order), 200 if impatient else 50)
        estimates = {step: stopping.remaining_keeps(order[:step], len(order)) for step in steps}
        for _ in range(CHECKS):
            read, attempt, wrong, last = np.zeros(len(order), dtype=bool), 0, False, -100
            for step, estimate in estimates.items():
                read[:step] = True
                found, unread = int(order[read].sum()), np.flatnonzero(~read)
                ripe = estimate and final_check.is_ripe(found, estimate[1]) and step >= last + 100
                if found and len(unread) and (impatient or ripe):
                    attempt, last = attempt + 1, step
                    sample = rng.choice(unread, size(found, len(unread), attempt), replace=False)
                    read[sample], seen = True, int(order[sample].sum())
                    bound = final_check.percent(found, seen, most(len(unread), len(sample), seen, attempt))
                    wrong |= bound > 100 * (found + seen) / order.sum()
                    if bound >= final_check.TARGET:
                        break
            else:
                read[:] = True
            errors += wrong
            saved.append(1 - read.mean())
            attempts.append(attempt)
    return (
        f"{errors / len(saved):.1%} of {len(saved):,} trials state too high a recall in some attempt; "
        f"{mean(attempts):.1f} attempts; {mean(saved):.0%} of the work saved "
        + verdict(errors <= 0.05 * len(saved), "at most 5%")
    )


def estimates_hold(orders: list[Mask]) -> float:
    cuts = [(order, len(order) * tenth // 10) for order in orders for tenth in range(1, 9)]
    ranges = [(stopping.remaining_keeps(order[:cut], len(order)), order[cut:].sum()) for order, cut in cuts]
    return mean(float(found[0] <= true <= found[2]) for found, true in ranges if found)


def mean_loss(orders: list[Mask]) -> float:
    return mean(map(loss, orders))


def left_out(store: Store) -> None:
    """Measure on the reviews that had no part in tuning the learner, as reviews.toml words them."""
    losses = []
    for path, question, criteria in reviews():
        if path.parent.name != "real":
            continue
        review = Review([record | {"question": question} for record in read(path)], trials=10)
        pool = review.scored(store)
        plain = mean_loss(review.in_our_order(store, pool))
        hinted = mean_loss(review.in_our_order(store, with_criteria(store, pool, criteria, silent)))
        theirs = mean_loss(review.in_asreviews_order())
        print(f"{path.stem}: loss {plain:.3f}, with criteria {hinted:.3f}, ASReview {theirs:.3f}", flush=True)
        losses.append((plain, hinted, theirs))
    if losses:
        plain, hinted, theirs = np.sum(losses, axis=0)
        print(f"Left out: {plain / theirs:.2f} of ASReview's loss", verdict(plain <= theirs, "at most 1"))
        print(
            f"With criteria: {hinted / theirs:.2f}", verdict(hinted <= 0.75 * theirs, "goal 0.75"), flush=True
        )


def main(store: Store) -> None:
    left_out(store)
    losses, queues, rng = [], [], np.random.default_rng(0)
    for path in data_files("judged/*.jsonl"):
        if len(by_question(records := read(path))) > 1:
            continue
        review = Review(records, trials=3)
        orders = review.in_our_order(store, review.scored(store))
        ours, theirs = mean_loss(orders), mean_loss(review.in_asreviews_order())
        print(f"{path.stem}: loss {ours:.3f}, ASReview {theirs:.3f}; {describe(orders)}", flush=True)
        print("  The final check:", checked(orders, impatient=False), flush=True)
        losses.append((ours, theirs))
        queues += orders
    if losses:
        ours, theirs = np.sum(losses, axis=0)
        print(
            f"{ours / theirs:.2f} of ASReview's loss",
            verdict(ours <= 0.9 * theirs, "at most 0.90"),
            verdict(ours <= 0.75 * theirs, "goal 0.75"),
        )
    if queues:
        picks = [queues[number % len(queues)] for number in range(ORDERS)]
        blurred = [
            each[np.argsort(np.arange(len(each)) * rng.lognormal(0, 0.5, len(each)))] for each in picks
        ]
        print("Those orders, each place multiplied by noise:", describe(blurred), flush=True)
        print("Random orders, the test's worst case:", describe([rng.permutation(each) for each in picks]))
        for name, orders in (("the queue's", queues), ("random", list(map(rng.permutation, queues)))):
            print(f"In {name} order, {estimates_hold(orders):.0%} of the ranges hold the keeps that remain")
            for impatient in (False, True):
                when = "after every 200" if impatient else "when advised"
                print(f"  The final check, {when}:", checked(orders, impatient=impatient), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Workspace(scratch).store)
