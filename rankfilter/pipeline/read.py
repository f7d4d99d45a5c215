"""Reading the pages of the best kept candidates, and of those that are only an address."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from rankfilter.decisions.fingerprints import can_be_judged_further
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.records import Candidate, Group, Reading, Run
from rankfilter.judges.batches import in_batches
from rankfilter.judges.task import task_for
from rankfilter.models.embedders import embedder_for, load_embedder
from rankfilter.pipeline.job import open_chat
from rankfilter.support.progress import Progress, silent
from rankfilter.support.text import shorten
from rankfilter.support.threads import as_finished
from rankfilter.workspace import Workspace

_AT_ONCE = 4
_OPENING_CHARS = 600


def pages_due(outcome: Outcome, most: int) -> list[Candidate]:
    """Return the best unread candidates that the caller may get, so that at most `most` are read in all.

    A page that dropped its candidate still counts, so that resuming a run reads no more pages.
    """
    findings = outcome.findings
    offered = outcome.decisions.keep
    if outcome.run.cut.only_new:
        offered = offered & outcome.novelty.undelivered
    best = [
        findings.candidates[index] for index in findings.best_first[offered[findings.best_first]].tolist()
    ]
    unread = [c for c in best if addresses.link(c.url) and c.id not in findings.readings]
    return unread[: max(most - len(findings.readings), 0)]


def read_pages(
    workspace: Workspace, run: Run, candidates: Sequence[Candidate], progress: Progress = silent
) -> None:
    """Read the candidates' pages, and store each reading as it comes."""
    leads = [workspace.store.candidates.members(candidate.id, 1)[0].hit for candidate in candidates]
    wanted = [(candidate.url, hit.query) for candidate, hit in zip(candidates, leads, strict=True)]
    for position, reading, passages in _read(workspace, run, wanted, progress):
        _save(workspace, run, candidates[position], reading, passages, progress)


def add_with_pages(workspace: Workspace, run: Run, groups: Sequence[Group], progress: Progress) -> None:
    """Store a run's groups. If the run reads pages, a bare address first gets its page's words."""
    groups = list(groups)
    pages = {}
    bare = [
        place
        for place, each in enumerate(groups)
        if each.candidate.is_bare and addresses.link(each.candidate.url)
    ]
    bare = bare[: run.policy.reading.max_pages]
    wanted = [(groups[place].candidate.url, "") for place in bare]
    for position, reading, passages in _read(workspace, run, wanted, progress):
        place = bare[position]
        pages[place] = (reading, passages)
        if reading.text:
            groups[place] = _with_the_words_of(groups[place], reading)
    ids = workspace.store.candidates.add(run.id, groups)
    for place, (reading, passages) in pages.items():
        _save(workspace, run, groups[place].candidate._replace(id=ids[place]), reading, passages, progress)


def _with_the_words_of(group: Group, page: Reading) -> Group:
    """Return the group with its page's title, and a snippet from the page.

    Only the candidate gets the title. On the hit, a title that differs from a search result's could pass for
    another work's.
    """
    snippet = " ".join(page.found_quotes) or shorten(page.text, _OPENING_CHARS)
    lead, *others = group.members
    return Group(
        group.candidate._replace(title=page.title, snippet=snippet, date=group.candidate.date or page.date),
        (replace(lead, hit=replace(lead.hit, snippet=snippet)), *others),
    )


def _save(
    workspace: Workspace, run: Run, candidate: Candidate, reading: Reading, passages: str, progress: Progress
) -> None:
    """Store a reading. A judge that is no LLM scores the page's passages, without the hit's title."""
    store, choice = workspace.store, run.policy.judge
    if passages and choice.entry_point and not choice.asks_an_llm and can_be_judged_further(run):
        task = task_for(workspace, choice, run.question, run.started_at.date(), progress)
        for judgments in in_batches(task, [candidate._replace(title="", snippet=passages)]):
            scored = {
                id_: each._replace(reason=f"Scored on its page. {each.reason}")
                for id_, each in judgments.items()
                if each.score is not None
            }
            store.candidates.save_judgments(run.id, choice, run.judge_key.of_pages.fingerprint, scored)
    store.candidates.save_reading(run.id, candidate.id, reading)


def _read(
    workspace: Workspace, run: Run, wanted: Sequence[tuple[str, str]], progress: Progress
) -> Iterator[tuple[int, Reading, str]]:
    """Read each address, for the query that found it. Yield its position, its reading and its passages."""
    if not wanted:
        return
    from rankfilter.reading.fetch import Fetcher  # these imports take longer than a small run
    from rankfilter.reading.main_text import main_text
    from rankfilter.reading.reader import Reader

    stored = workspace.store.on_disk.candidates
    settings = workspace.settings()
    policy = run.policy
    fetcher = Fetcher(settings.reading, policy.rules.blocked_domains, settings.search.contact)
    fetched = {
        key: id_
        for url, id_ in stored.pages_of(run.question.id).items()
        for key in addresses.url_keys(url)[:1]
    }

    def page_at(url: str) -> Reading:
        """Return the page's text. A page that was fetched for this question before is not fetched again."""
        for key in addresses.url_keys(url):
            if key in fetched:
                return stored.page(fetched[key])
        return main_text(fetcher.fetch(url))

    def similarities(texts: Sequence[str]) -> list[float]:
        model = embedder_for(policy.embedder, run.question.text, texts, most_foreign=0.3)
        vectors = load_embedder(model, silent).encode([run.question.text, *texts])
        return list(vectors[1:] @ vectors[0])

    with open_chat(workspace, run.id, "read", policy.judge) if policy.judge.is_llm else nullcontext() as chat:
        reader = Reader(run.question, page_at, similarities, chat)
        done: set[int] = set()
        tasks = [partial(reader.read, url, query) for url, query in wanted]
        for position, (reading, passages) in as_finished(
            tasks, _AT_ONCE, lambda: progress("Reading pages", len(done), len(tasks))
        ):
            yield position, reading, passages
            done.add(position)
