"""The learning queue, the stopping test and the final check, on labelled files of one question each.

Loss is ASReview's, over the file's rows: from one random keep and one random drop, refitted every 10 labels.
"""

import json
import tempfile
from functools import cache
from statistics import mean

import numpy as np

from benchmarks.common import by_question, data_files, read, reviews, text, verdict
from rankfilter.audits.simulate import prepare, queue_order, with_criteria
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.sources.files import read_file, read_path
from rankfilter.stats import final_check, stopping
from rankfilter.store import Store
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace

ASREVIEW = {"nudging": 0.097, "depression-models": 0.092, "opioids": 0.138, "ace-inhibitors": 0.148}  # 3.0.8
# These had no part in choosing the settings. ASReview's losses are from the same ten pairs of first labels.
LEFT_OUT = {"review-covid": 0.179, "review-smartphones": 0.086, "review-soft-skills": 0.164}
SEEDS, ORDERS, CHECKS = 3, 1_000, 200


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


def left_out(store: Store) -> None:
    """Measure with the question alone, and with its criteria too, both as reviews.toml words them."""
    losses = {}
    for path, question, criteria in (review for review in reviews() if review[0].stem in LEFT_OUT):
        records = [r | {"question": question, "id": str(n)} for n, r in enumerate(read(path)) if text(r)]
        wanted = np.array([record["label"] == "keep" for record in records])
        file = read_file(path.name, "\n".join(map(json.dumps, records)).encode())
        plain = prepare(store, read_labelled(file, Columns()), silent, every_score=False)
        by_id, table = {record["id"]: keep for record, keep in zip(records, wanted, strict=True)}, []
        pools = (plain, with_criteria(store, plain, criteria, silent))
        for rng in map(np.random.default_rng, range(10)):
            starts = [records[rng.choice(np.flatnonzero(wanted == side))]["id"] for side in (True, False)]
            orders = ([by_id[id_] for id_ in queue_order(store, pool, starts, 10)] for pool in pools)
            table.append([loss(np.array(order)) for order in orders])
        losses[path.stem] = np.mean(table, axis=0)
        print(f"{path.stem}: loss without and with criteria {losses[path.stem].round(3)}", flush=True)
    if losses.keys() == LEFT_OUT.keys():
        without, with_them = sum(losses.values()) / sum(LEFT_OUT.values())
        print(f"Left out: {without:.2f} of ASReview's loss", verdict(without <= 1, "at most 1"))
        print(f"With criteria: {with_them:.2f}", verdict(with_them <= 0.75, "goal 0.75"), flush=True)


def main(store: Store) -> None:
    left_out(store)
    losses, queues, rng = {}, [], np.random.default_rng(0)
    for path in data_files("judged/*.jsonl"):
        if len(by_question(records := read(path))) > 1:
            continue
        wanted = {str(record["id"]): record["label"] == "keep" for record in records}
        pool, orders = (
            prepare(store, read_labelled(read_path(path), Columns()), silent, every_score=False),
            [],
        )
        for _ in range(SEEDS):
            starts = [
                str(rng.choice([id_ for id_ in wanted if wanted[id_] is side])) for side in (True, False)
            ]
            orders.append(np.array([wanted[id_] for id_ in queue_order(store, pool, starts, 10)]))
        losses[path.stem] = mean(map(loss, orders))
        print(f"{path.stem}: loss {losses[path.stem]:.3f}; {describe(orders)}", flush=True)
        print("  The final check:", checked(orders, impatient=False), flush=True)
        queues += orders
    if losses.keys() >= ASREVIEW.keys():
        ratio = sum(losses[name] for name in ASREVIEW) / sum(ASREVIEW.values())
        print(
            f"{ratio:.2f} of ASReview's loss",
            verdict(ratio <= 0.9, "at most 0.90"),
            verdict(ratio <= 0.75, "goal 0.75"),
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
