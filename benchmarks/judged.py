"""Running labelled records through the real pipeline, which never sees their labels."""

import numpy as np

from benchmarks.common import Records
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import Policy
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.workspace import Workspace


def run(
    workspace: Workspace, question: str, records: Records, policy: Policy | None = None, criteria: str = ""
) -> tuple[Outcome, list[int]]:
    """Return the outcome, and each record's candidate by index. With no policy, this is the default path."""
    hits = [
        {"id": n} | {key: r.get(key) for key in ("title", "snippet", "url", "date")}
        for n, r in enumerate(records)
    ]
    sources = [records_source(hits)]
    run_pipeline(
        job := begin(workspace, question[:2_000], sources, policy, "api", criteria=criteria), sources
    )
    outcome, members = job.snapshot().under(), workspace.store.candidates.members_of_run(job.run_id)
    places = {int(m.hit.id): outcome.findings.places[id_] for id_, group in members.items() for m in group}
    return outcome, [places[n] for n in range(len(records))]


def delivered_order(outcome: Outcome) -> np.ndarray:
    """Return a number for each candidate that is higher the earlier it is given. Drops come after keeps."""
    ranks = np.empty(len(outcome.order))
    ranks[outcome.order] = np.arange(len(ranks))
    return -ranks - len(ranks) * ~outcome.decisions.keep
