"""What the public API returns. Fields may be added here, but never removed or renamed."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Criterion:
    """One line of the criteria."""

    text: str
    checked_by: str | None  # "llm"; "model", whose verdicts are only hints; or None


@dataclass(frozen=True, kw_only=True)
class Check:
    """How one source stands to one criterion."""

    verdict: str | None  # "met", "not met" or "unclear"; None if it was not checked
    quote: str | None  # from the source's text; None if it is unclear, or a reviewer gave the verdict


@dataclass(frozen=True, kw_only=True)
class Value:
    """What one source gives for one field."""

    value: str
    quote: str | None  # None if a reviewer gave the value


@dataclass(frozen=True, kw_only=True)
class Source:
    """A source that was kept."""

    url: str
    title: str
    summary: str
    relevance: float
    note: str
    extract: str | None = None  # where its page was read, and at least one quote was found in it
    quotes: tuple[str, ...] = ()
    date: str | None = None
    site: str | None = None
    kind: str = "unknown"
    score: float | None = None  # what the sources are ordered by
    new: bool = True  # no program had been given it for this question
    reviewer_note: str | None = None
    id: str | None = None  # the leading hit's own
    ids: tuple[str, ...] = ()  # and its duplicates' too
    language: str | None = None  # a code such as "en"; None if the text does not tell
    flags: tuple[str, ...] = ()  # such as "retracted", "sales" or "dropped site"
    criteria: tuple[Check, ...] = ()  # in the order of the result's
    fields: dict[str, Value | None] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A record in a group of duplicates, with the file's or provider's own id."""

    source: str
    id: str | None
    url: str
    rank: int  # in its file or its provider's results, from 1
    query: str | None  # what the provider was asked
    grouped_by: str | None  # what ties it to the others


@dataclass(frozen=True, kw_only=True)
class ProviderState:
    """How a provider, collection or file answered."""

    name: str
    state: str
    count: int
    message: str


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A group of duplicates, and what became of it: "keep", "drop" or "unjudged"."""

    url: str
    title: str
    snippet: str
    date: str | None
    embedding_score: float | None
    judge_score: int | None
    reason: str
    decision: str
    why: str
    hits: tuple[Hit, ...]
    site: str | None = None
    kind: str = "unknown"
    score: float | None = None
    new: bool = True
    reviewer_note: str | None = None
    id: str | None = None  # the leading hit's own
    ids: tuple[str, ...] = ()  # and its duplicates' too
    language: str | None = None  # a code such as "en"; None if the text does not tell
    flags: tuple[str, ...] = ()  # such as "retracted", "sales" or "dropped site"
    criteria: tuple[Check, ...] = ()  # in the order of the result's
    fields: dict[str, Value | None] = field(default_factory=dict, hash=False)
    labelled: bool = False  # a reviewer's label made the decision


@dataclass(frozen=True, kw_only=True)
class Rounds:
    """This says how a run of several rounds went."""

    made: int
    ending: str  # why it made no more


@dataclass(frozen=True, kw_only=True)
class Usage:
    """This counts what the run asked of an LLM."""

    requests: int
    prompt_tokens: int
    completion_tokens: int
    unreported: int  # requests whose tokens the endpoint did not tell
    cost: float | None  # None unless the settings have a price for every model that served


@dataclass(frozen=True, kw_only=True)
class Result:
    """This is the outcome of a run. Its sources and candidates are ordered best first."""

    run: int | None  # None only with `no_store`
    policy: int | None  # None if it was never stored, as with thresholds that were only tried in the app
    sources: tuple[Source, ...]
    candidates: tuple[Candidate, ...]
    providers: tuple[ProviderState, ...]
    calibration: str  # "certified", "estimated" or "none"
    queries: tuple[str, ...]  # those that were sent beside the question, or in its place
    usage: Usage
    warnings: tuple[str, ...]
    judge_failed: bool  # the judge was asked, and scored nothing
    lesson: int | None = None  # what labels had taught, if that moved any score
    promise: str | None = None  # "pool", "future" or "enough", if it is certified
    purpose: str | None = None  # "answers" or "evidence"; None for a run from before there were purposes
    criteria: tuple[Criterion, ...] = ()
    rounds: Rounds | None = None

    @property
    def count(self) -> int:
        return len(self.sources)

    @property
    def new(self) -> int:
        """Return how many of the sources no program had been given for this question."""
        return sum(source.new for source in self.sources)

    def context(self, *, candidates: bool = False) -> dict[str, Any]:
        """Return plain data for an agent's prompt or a JSON file, as `rankfilter run` prints it."""
        context = {
            "count": self.count,
            "new": self.new,
            "sources": [_plain(source) for source in self.sources],
            "warnings": list(self.warnings),
            "providers": [asdict(provider) for provider in self.providers],
            "run": self.run,
            "policy": self.policy,
            "calibration": self.calibration,
            "promise": self.promise,
            "purpose": self.purpose,
            "criteria": [asdict(criterion) for criterion in self.criteria],
        }
        if self.lesson:
            context["lesson"] = self.lesson
        if self.queries:
            context["queries"] = list(self.queries)
        if self.rounds:
            context["rounds"] = asdict(self.rounds)
        if self.usage.requests:
            context["usage"] = asdict(self.usage)
        if candidates:
            context["candidates"] = [_plain(candidate) for candidate in self.candidates]
        return context


def _plain(record: Source | Candidate) -> dict[str, Any]:
    """Return a record as JSON would give it back. `asdict` would take seconds for a large run."""
    values = vars(record) | {
        "ids": list(record.ids),
        "flags": list(record.flags),
        "criteria": [asdict(check) for check in record.criteria],
        "fields": {name: value and asdict(value) for name, value in record.fields.items()},
    }
    if isinstance(record, Candidate):
        values["hits"] = [asdict(hit) for hit in record.hits]
    elif record.extract is None:
        del values["extract"], values["quotes"]
    else:
        values["quotes"] = list(record.quotes)
    return values
