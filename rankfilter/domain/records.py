"""The plain records that pass between the stages, the store and the screens.

Those that a large run reads by the hundred thousand are named tuples, which are much quicker to make.
"""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from datetime import datetime
from enum import IntEnum
from types import MappingProxyType
from typing import Literal, NamedTuple
from urllib.parse import quote

from rankfilter.domain import addresses
from rankfilter.domain.columns import Cells, Column, criteria_in
from rankfilter.domain.identity import Identity, question_key
from rankfilter.domain.policy import Kind, Policy
from rankfilter.domain.purposes import Purpose
from rankfilter.support.text import counted, fair_length, shorten

WHOLE_RUN = ""  # in the place of a source's name
ANSWERED = ("found", "empty", "partial")
DEMO_SOURCE = "demo"
BY_HAND = "added by hand"  # the source of a hit that a reviewer typed in
DUPLICATE_ROW = "duplicate row"  # marks a second opinion under one name, which is no second person
UNSTORED = 2**53  # the id of a run that is not stored; it is large so that the run sorts last
BLIND_ORIGINS = ("audit", "independent")  # of labels given without the scores in view

NO_CELLS: Cells = MappingProxyType({})

Verdict = Literal["keep", "drop", "unsure"]
SourceState = Literal[
    "found",
    "empty",
    "partial",
    "rate-limited",
    "wrong key",
    "out of credit",
    "timed out",
    "not set up",
    "failed",
]
RunStatus = Literal["running", "done", "failed", "cancelled", "interrupted"]


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    text: str
    criteria: str = ""
    demo: bool = False  # asked of the demo alone, which makes it another question than the real one
    fields: tuple[Column, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        """Return the question's criteria, and then its fields."""
        return criteria_in(self.criteria) + self.fields

    @property
    def key(self) -> str:
        return question_key(self.text, demo=self.demo)

    def name(self, limit: int) -> str:
        """Return the wording for a list, with the demo's question marked so as not to pass for a real one."""
        return ("Demo: " if self.demo else "") + shorten(self.text, limit)


@dataclass(frozen=True, slots=True)
class Hit:
    """One record, as a file or a provider gave it."""

    source: str
    rank: int
    id: str = ""
    title: str = ""
    snippet: str = ""
    url: str = ""
    doi: str = ""
    date: str = ""  # as precise as it was given: 2024, 2024-03 or 2024-03-15
    authors: str = ""  # as `names.as_text` writes them
    journal: str = ""  # or the book, or the proceedings
    volume: str = ""
    pages: str = ""
    query: str = ""  # what the provider was asked
    retracted: bool = False
    found_by: str = ""  # the query that found it, as it was written; empty for the question itself
    type: str = ""  # one of `citations.TYPES`, if the record says
    issue: str = ""
    publisher: str = ""
    editors: str = ""
    pmid: str = ""
    pmcid: str = ""
    isbn: str = ""
    issn: str = ""

    @property
    def link(self) -> str:
        """Return the hit's address, or else that of its DOI."""
        doi = "" if self.url else addresses.doi(self.doi)
        return f"https://doi.org/{quote(doi, '/:;()')}" if doi else self.url

    @property
    def is_in_a_journal(self) -> bool:
        """Return True if the hit has a journal, and a volume or pages.

        A journal alone is not enough, since a news feed may name authors and a publication too.
        """
        return bool(self.journal and (self.volume or self.pages))

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, (self.byline(80), self.published_in)))

    @property
    def published_in(self) -> str:
        """Return the place in print, such as "Bone Letters 7(2):11-19", or else the publisher."""
        volume = f"{self.volume}({self.issue})" if self.issue else self.volume
        place = ":".join(filter(None, (volume, self.pages)))
        return f"{self.journal or self.publisher} {place}".strip()

    def byline(self, limit: int) -> str:
        """Return its authors for people to read, in at most that many characters."""
        return shorten(self.authors.replace("{", "").replace("}", ""), limit)


# These parts of a citation play no part in telling two records apart.
DETAIL_FIELDS = ("type", "issue", "publisher", "editors", "pmid", "pmcid", "isbn", "issn")


class Candidate(NamedTuple):
    """A group of duplicate hits, shown and scored as its leading hit."""

    identity: Identity
    title: str
    snippet: str
    url: str
    domain: str
    date: str
    hit_count: int
    id: int = 0  # given by the store
    by_hand: bool = False
    scholarly: bool = False  # it has a DOI, or a place in a journal
    # These two are stored as they were measured, so that a later way of measuring changes no old run.
    length: int | None = None
    kind: Kind | None = None  # by the built-in lists
    retracted: bool = False

    @property
    def text(self) -> str:
        """Return the text that the models read: the title and snippet, or else the address."""
        return f"{self.title} {self.snippet}".strip() or self.url

    @property
    def is_bare(self) -> bool:
        """Return True if the candidate is only an address, with no title or snippet."""
        return not (self.title or self.snippet)

    @property
    def counted_length(self) -> int:
        """Return the length that the rule on short texts looks at."""
        if self.length is None:
            return fair_length(f"{self.title} {self.snippet}".strip())
        return self.length

    @property
    def heading(self) -> str:
        """Return what people see first: the title or, since many hits have none, the snippet or address."""
        return self.title or self.snippet or self.url


@dataclass(frozen=True, slots=True)
class Member:
    """A hit in its group."""

    hit: Hit
    document: str  # the key; a group that was formed by content or by hand holds several documents
    why: str = ""  # what ties it to the others; empty when it is alone


@dataclass(frozen=True, slots=True)
class Group:
    """A candidate with the hits that it stands for."""

    candidate: Candidate
    members: tuple[Member, ...]  # the leading hit first


@dataclass(frozen=True, slots=True)
class SourceReport:
    """How one of a run's sources answered."""

    name: str
    state: SourceState
    count: int = 0
    message: str = ""
    seconds: float = 0
    sent: str = ""  # the query, for a search

    @property
    def failed(self) -> bool:
        return self.state not in ANSWERED


class Closeness(NamedTuple):
    """What the embedder made of a candidate: a score, or else the reason why there is none."""

    score: float | None
    language: str = ""  # empty if the text does not tell
    problem: str = ""


class Parts(NamedTuple):
    """The local judge's two judgments, and the score that they make for each purpose."""

    relevance: float
    answers: float
    evidence: float
    source: str = ""  # what speaks for or against the source, in words
    flags: tuple[str, ...] = ()


class Judgment(NamedTuple):
    """A judge's score and reason; or no score, and the cause of the failure as the reason."""

    score: int | None
    reason: str
    served_by: str = ""
    cached: bool = False
    endpoint: str = ""  # an LLM's, once it is stored
    parts: Parts | None = None
    exact: float | None = None  # the score before it was rounded down, where the judge gives one
    cells: Cells = NO_CELLS  # from an LLM; a column that it failed on is missing

    @property
    def explanation(self) -> str:
        """Return the reason, after anything that the judge said about the source."""
        return f"{self.parts.source} {self.reason}".strip() if self.parts else self.reason

    def for_purpose(self, purpose: Purpose) -> "Judgment":
        """Return the judgment with its score for this purpose. Only one with parts has several scores."""
        if self.parts is None:
            return self
        exact = self.parts.evidence if purpose == "evidence" else self.parts.answers
        return self._replace(score=int(exact), exact=exact)


class Teaching(NamedTuple):
    """What a lesson made of a candidate."""

    lift: float = 0  # points on its score
    reason: str = ""
    dismissed: bool = False  # the labels show that it is safe to drop
    seen: bool = False  # the lesson had its label, and so has no say on it
    site_distrusted: bool = False  # reviewers found its site unreliable
    site_dismissed: bool = False  # so often that its pages are dropped


@dataclass(frozen=True, slots=True)
class Quote:
    """A passage that is said to be in a page, with its place if it was found there."""

    text: str
    start: int | None = None  # in the page's text; None if it is not there


class Link(NamedTuple):
    """A link in a page, with the place of its words in the page's text."""

    start: int
    end: int
    url: str


@dataclass(frozen=True, slots=True)
class Reading:
    """What came of reading a candidate's page."""

    problem: str = ""
    url: str = ""  # the address that the page gives for itself
    date: str = ""
    useful: bool | None = None  # None unless an LLM said so
    reason: str = ""
    extract: str = ""
    served_by: str = ""
    quotes: tuple[Quote, ...] = ()
    text: str = ""  # loaded only for showing
    cells: Cells = field(default_factory=dict)  # the fields that the page gives
    # These two are stored with the text, so that a later run of the question need not fetch the page.
    title: str = ""
    links: tuple[Link, ...] = ()

    @property
    def found_quotes(self) -> tuple[str, ...]:
        return tuple(quote.text for quote in self.quotes if quote.start is not None)


@dataclass(frozen=True, slots=True)
class Usage:
    """The requests that were sent to an LLM, with their tokens and cost."""

    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    cost: float = 0.0
    unreported: int = 0  # requests whose tokens the endpoint did not tell
    unpriced: int = 0  # requests to a model without a price
    fallbacks: int = 0  # requests that a fallback model answered

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def money(self) -> float | None:
        """Return the cost, or None if no tokens were reported or a model has no price."""
        return self.cost if self.prompt_tokens and not self.unpriced else None

    def describe(self) -> str:
        words = counted(self.requests, "request")
        if self.prompt_tokens:
            words += f", {self.prompt_tokens:,} tokens in and {self.completion_tokens:,} out"
        if self.money is not None:
            words += f", costing {self.money:.{2 if self.money >= 1 else 4}f} at your prices"
        if self.unreported:
            words += f" (the endpoint gave no token count for {self.unreported:,})"
        return words


class Label(IntEnum):
    """Where a candidate's reviewers stand, taken together."""

    NONE = 0
    KEEP = 1
    DROP = 2
    UNSURE = 3
    CONFLICT = 4


class LabelEvent(NamedTuple):
    """One entry of the label log, holding the reviewer's label, note and pin as they stood after it."""

    identity: Identity
    at: datetime
    id: int
    uid: str
    reviewer: str
    label: Verdict | None
    note: str
    changed: Literal["label", "note", "pin"]
    origin: str
    undoes: str | None
    embedding_score: float | None
    judge_score: int | None
    drop_reason: str
    pin: str = ""  # any text puts it at the top of the brief
    overruled: bool = False  # a later ruling settled its candidate
    first_label: Verdict | None = None  # before any change of mind; filled in when the log is folded

    def alone(self) -> "LabelEvent":
        """Return the event with only what it changed, and without the fields that it carries along."""
        return self._replace(
            label=self.label if self.changed == "label" else None,
            drop_reason=self.drop_reason if self.changed == "label" else "",
            note=self.note if self.changed == "note" else "",
            pin=self.pin if self.changed == "pin" else "",
        )

    @property
    def is_ruling(self) -> bool:
        return self.origin == "ruling"

    @property
    def is_blind(self) -> bool:
        """Return True if this event gave a label without the scores in view.

        A note or a pin does not count, since it only carries an earlier label along.
        """
        return self.origin in BLIND_ORIGINS and self.changed == "label"


@dataclass(frozen=True, slots=True)
class Cut:
    """How short a caller wants its context."""

    top_n: int | None = None  # in the place of the policy's; 0 turns that off
    max_tokens: int = 0
    only_new: bool = False

    def top_n_under(self, policy: Policy) -> int:
        return policy.top_n if self.top_n is None else self.top_n

    def is_short_under(self, policy: Policy) -> bool:
        """Return True if a top N or a budget of tokens limits the context."""
        return bool(self.top_n_under(policy) or self.max_tokens)

    def only_ranks_under(self, policy: Policy) -> bool:
        """Return True if no threshold or limit applies, so that a keep says nothing of a source."""
        return not (policy.has_threshold or self.is_short_under(policy))


UNCUT = Cut()


@dataclass(frozen=True, slots=True)
class Searches:
    """What a run searches for beyond its question, and how its rounds went."""

    given: tuple[str, ...] = ()  # the caller's queries, which are sent in the place of the question
    max_rounds: int = 1
    later: tuple[tuple[str, ...], ...] = ()  # the queries of each round after the first
    ending: str = ""  # why no further round was made


ONE_SEARCH = Searches()


class Fingerprint(NamedTuple):
    """The names of the exact builds behind a set of scores. A part that was not used is empty."""

    embedder: str
    judge: str
    learner: str


class JudgeKey(NamedTuple):
    """What judgments are stored under, so that the scores of two builds never mix."""

    model: str
    fingerprint: str

    @property
    def of_pages(self) -> "JudgeKey":
        """Return the key of this judge's scores for pages, which never mix with its scores for snippets."""
        return self._replace(fingerprint=f"{self.fingerprint} page")


@dataclass(frozen=True, slots=True)
class Run:
    """One pass of a question through the pipeline: what was asked for, and how far it has come."""

    id: int
    question: Question
    policy_number: int
    policy: Policy  # the one that it ran with
    reviewed_policy: Policy  # the one that it is shown under: the same, until somebody saves a change on it
    fingerprint: Fingerprint
    origin: str
    sources: tuple[str, ...]
    queries: tuple[str, ...]  # those that an LLM added to the question
    started_at: datetime
    status: RunStatus
    error: str
    warnings: tuple[str, ...]
    activity: str  # what a running run is doing now
    fraction: float | None  # how much of that is done, where it can be told
    cancel_requested: bool
    candidate_count: int
    revision: int  # grows whenever a score is stored
    lesson: int | None = None  # the lesson that its taught scores came from
    results: int = 0  # asked of each search; 0 if unknown
    cut: Cut = UNCUT
    named_policy: bool = False  # its caller gave it a policy, in the place of its question's
    scholarly: bool = False  # its sources gave papers
    auto_purpose: Purpose | None = None  # what its question told; None for runs from before purposes
    top_score: int = 10  # 11 in formats 1 and 2, where the embedding was added to a ten as well
    searches: Searches = ONE_SEARCH

    @property
    def is_a_call(self) -> bool:
        """Return True if a program asked for this run, and waits for its context."""
        return self.origin not in ("app", "import")

    @property
    def other_queries(self) -> tuple[str, ...]:
        """Return every query that the run sent apart from the question, in the order of sending."""
        return (*self.searches.given, *self.queries, *(each for some in self.searches.later for each in some))

    @property
    def judge_key(self) -> JudgeKey:
        return JudgeKey(self.policy.judge.model, self.fingerprint.judge)

    def purpose_under(self, policy: Policy) -> Purpose | None:
        """Return the purpose that a policy sets, or else the one that the run's question suggested."""
        return self.auto_purpose if policy.judge.purpose == "auto" else policy.judge.purpose


@dataclass(frozen=True, slots=True)
class StageRecord:
    """How many candidates one stage of a run let through, and how long it took."""

    name: str
    surviving: int
    seconds: float
    histogram: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Tally:
    """What became of a run's candidates, or of those that one source returned."""

    survivors: Mapping[str, int]
    embedding: Sequence[int]  # a histogram of those that pass the rules
    judge: Sequence[int]  # and of those that pass the embedding too
    unjudged: int
    cached: int
    served: Mapping[str, int]  # the scores that were not cached, by model
    kept_domains: Mapping[str, int]  # the commonest
    failed: int = 0  # those that the judge was asked about, and gave no score
