"""Reading the pages of the best kept candidates."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.records import Candidate, Run
from rankfilter.models.embedders import embedder_for, load_embedder
from rankfilter.pipeline.run_chat import open_chat
from rankfilter.support.progress import Progress, silent
from rankfilter.support.threads import as_finished
from rankfilter.workspace import Workspace

_AT_ONCE = 4


def pages_due(outcome: Outcome) -> list[Candidate]:
    """A page that dropped its candidate has used its place, so that going on with a run reads no more."""
    findings, decisions = outcome.findings, outcome.decisions
    kept = decisions.keep | decisions.at("read")
    best = [findings.candidates[index] for index in findings.best_first[kept[findings.best_first]].tolist()]
    linked = [candidate for candidate in best if addresses.link(candidate.url)]
    return [c for c in linked[: outcome.policy.reading.max_pages] if c.id not in findings.readings]


def read_pages(
    workspace: Workspace, run: Run, candidates: Sequence[Candidate], progress: Progress = silent
) -> None:
    if not candidates:
        return
    from rankfilter.reading.fetch import Fetcher  # these imports take longer than a small run
    from rankfilter.reading.reader import Reader

    store, settings, policy = workspace.store, workspace.settings(), run.policy

    def similarities(texts: Sequence[str]) -> list[float]:
        model = embedder_for(policy.embedder, run.question.text, texts, most_foreign=0.3)
        vectors = load_embedder(model, silent).encode([run.question.text, *texts])
        return list(vectors[1:] @ vectors[0])

    def query(candidate: Candidate) -> str:
        return store.candidates.group(candidate.id).members[0].hit.query

    fetcher = Fetcher(settings.reading, policy.rules.blocked_domains, settings.search.contact)
    with open_chat(workspace, run.id, "read", policy.judge) if policy.judge.is_llm else nullcontext() as chat:
        reader, done = Reader(run.question, fetcher, similarities, chat), set[int]()
        tasks = [partial(reader.read, candidate.url, query(candidate)) for candidate in candidates]
        for position, reading in as_finished(
            tasks, _AT_ONCE, lambda: progress("Reading pages", len(done), len(tasks))
        ):
            store.candidates.save_reading(run.id, candidates[position].id, reading)
            done.add(position)
