"""Screen a review with ASReview's default model, and print the order in which it shows the records.

ASReview needs older packages than rankfilter, so this runs in a Python of its own.
Standard input has the `records`, the `batch` size and the `starts`: for each trial, the rows labelled first.
"""

import json
import sys
from dataclasses import replace

import asreview
import numpy as np
import pandas as pd
from asreview.models.models import get_ai_config


def main() -> None:
    job = json.load(sys.stdin)
    records = pd.DataFrame(job["records"])
    labels = records["keep"].to_numpy(dtype=int)
    cycle = asreview.ActiveLearningCycle.from_meta(replace(get_ai_config()["value"], n_query=job["batch"]))
    features = cycle.transform(records)
    orders = []
    for starts in job["starts"]:
        order = list(starts)
        unread = np.setdiff1d(np.arange(len(labels)), order)
        while labels[unread].any():
            cycle.fit(features[order], labels[order])
            order += unread[cycle.rank(features[unread])[: cycle.n_query]].tolist()
            unread = np.setdiff1d(unread, order)
        orders.append(order + unread.tolist())
    json.dump(orders, sys.stdout)


if __name__ == "__main__":
    main()
