"""A cheap judge with GPT-4o as its second opinion, replayed from published grades.

The band is chosen on half of the questions, and tested on the others.
"""

import numpy as np

from benchmarks.common import data_files, read, verdict
from rankfilter.stats.measures import kappa
from rankfilter.tuning.thresholds import best_band

SPLITS = 500

for path in data_files("judged/trec-dl21.jsonl"):
    for column in ("score_llama3_70b", "score_llama3_8b"):
        records = [r for r in read(path) if None not in (r.get(column), r.get("judge_score"))]
        wanted = np.array([record["label"] == "keep" for record in records])
        cheap, dear = (
            np.array([record[name] for record in records], dtype=float) for name in (column, "judge_score")
        )
        names, questions = np.unique([record["question"] for record in records], return_inverse=True)
        rng, rows = np.random.default_rng(0), []
        for _ in range(SPLITS):
            work = np.isin(questions, rng.permutation(len(names))[: len(names) // 2])
            sent = np.isin(cheap, best_band(wanted[work], cheap[work], cheap[work] >= 6, dear[work] >= 6))
            kappas = (
                kappa(wanted[~work], each[~work] >= 6) for each in (cheap, np.where(sent, dear, cheap), dear)
            )
            rows.append((*kappas, sent[~work].mean()))
        alone, both, best, share = np.array(rows).T
        met = verdict((best - both).mean() <= 0.03 and share.mean() <= 0.4, "within 0.03, at most 40% sent")
        print(
            f"{column}: kappa {alone.mean():.3f} alone, {both.mean():.3f} with a second opinion on "
            f"{share.mean():.0%}, and {best.mean():.3f} for GPT-4o; both hold in "
            f"{((best - both <= 0.03) & (share <= 0.4)).mean():.0%} of {SPLITS} splits {met}"
        )
