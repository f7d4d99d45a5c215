"""Finding one source in a run, to say what became of it then, and what would now."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rankfilter.decisions.context import build_result
from rankfilter.decisions.explain import why
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.domain import addresses
from rankfilter.domain.keys import document_keys
from rankfilter.domain.records import Hit, Member
from rankfilter.duplicates import titles
from rankfilter.store import Store
from rankfilter.support.text import FILLER, counted, shorten

_MAX_FOUND, _MAX_NEAR = 10, 3
_WORDS_OF_A_CUT_TITLE = 3
_STEM_CHARS = 4


@dataclass(frozen=True)
class Trace:
    """What became of one source that somebody asked about."""

    index: int | None  # of its candidate; None if no source returned it
    fate: str
    delivered: bool | None = None  # None unless the run was a program's


def explanation(store: Store, run_id: int, wanted: str) -> dict[str, Any]:
    """Return the answer to an `explain` call: whether a source was found and delivered, and why."""
    outcome = load(store, run_id).under()
    traces = trace(store, outcome, wanted)
    result = build_result(store, outcome, [found.index for found in traces if found.index is not None])
    return {
        "found": traces[0].index is not None,
        "delivered": traces[0].delivered,
        "explanation": " ".join(found.fate for found in traces),
        "candidates": result.context(candidates=True)["candidates"],
    }


def trace(store: Store, outcome: Outcome, wanted: str) -> list[Trace]:
    """Find a source by its id, DOI, address or title, and return what became of each match.

    If nothing matches, return one trace that says so, and names any sources that are near it.
    """
    groups = store.candidates.members_of_run(outcome.run.id)
    then = _Then(store, outcome)

    def find(ways: Iterable[Callable[[Hit], bool]]) -> list[tuple[int, Member]]:
        for matches in ways:
            found = []
            for index in outcome.order.tolist():
                group = groups[outcome.findings.candidates[index].id]
                if member := next((member for member in group if matches(member.hit)), None):
                    found.append((index, member))
                    if len(found) == _MAX_FOUND:
                        break
            if found:
                return found
        return []

    candidates = outcome.findings.candidates
    if found := find(_exact_ways(wanted.strip())):
        return [
            _found(
                outcome, index, member, member is groups[candidates[index].id][0], then.of(member.hit, groups)
            )
            for index, member in found
        ]
    if outcome.run.status != "done" and not candidates:
        return [Trace(None, f"The run is marked {outcome.run.status}, and has no candidates.")]
    answers = "; ".join(
        f"{report.name}: " + (counted(report.count, "hit") if report.state == "found" else report.state)
        for report in store.runs.source_reports(outcome.run.id).values()
    )
    fate = f"No source returned it ({answers})."
    if near := [member.hit for _, member in find(_near_ways(wanted.strip()))[:_MAX_NEAR]]:
        names = (f"“{shorten(hit.title or hit.snippet, 100)}” {hit.link}".strip() for hit in near)
        fate += f" These are near it, and may be other sources: {'; '.join(names)}."
    return [Trace(None, fate, False if then.delivery else None)]


def _exact_ways(wanted: str) -> Iterator[Callable[[Hit], bool]]:
    """Yield tests for a hit that is the wanted one, the surest first. An address is never read as words."""
    keys = {key for key in document_keys(Hit("", 0, url=wanted)) if not key.startswith("text:")}
    yield lambda hit: bool(wanted) and (hit.id == wanted or not keys.isdisjoint(document_keys(hit)))
    words = titles.words(wanted)
    if url := _as_address(wanted):
        site, page = addresses.domain(url), addresses.url_keys(url)
        if set(page[0]) & set("/?#"):
            yield lambda hit: not set(page).isdisjoint(addresses.url_keys(hit.url))
        else:
            yield lambda hit: addresses.within(addresses.domain(hit.link), site)
            yield lambda hit: hit.title.casefold() == wanted.casefold()
    elif words:
        phrase = " ".join(["", *words])
        yield lambda hit: _spaced(hit.title) == f"{phrase} "
        yield lambda hit: f"{phrase} " in _spaced(hit.title or hit.snippet)
        if len(words) >= _WORDS_OF_A_CUT_TITLE:
            yield lambda hit: phrase in _spaced(hit.title or hit.snippet)  # cut in the middle of a word


def _near_ways(wanted: str) -> Iterator[Callable[[Hit], bool]]:
    """Yield tests for a hit that is like the wanted one: on its site, or with the stems of its words."""
    if url := _as_address(wanted):
        yield lambda hit: addresses.within(addresses.domain(hit.link), addresses.domain(url))
    elif stems := [w if w.isdigit() else w[:_STEM_CHARS] for w in titles.words(wanted) if w not in FILLER]:
        starts = [f" {stem} " if stem.isdigit() else f" {stem}" for stem in stems]
        yield _has_all(starts, lambda hit: hit.title)
        yield _has_all(starts, lambda hit: f"{hit.title} {hit.snippet}")


def _as_address(wanted: str) -> str:
    """Return the text as a URL if it looks like one, or else ""."""
    url = wanted if "://" in wanted else f"https://{wanted}"
    return url if " " not in wanted and "." in addresses.domain(url) else ""


def _has_all(starts: Sequence[str], text: Callable[[Hit], str]) -> Callable[[Hit], bool]:
    return lambda hit: all(map(_spaced(text(hit)).__contains__, starts))


def _spaced(text: str) -> str:
    """Return a text's words with a space around each, so that a search can match whole words."""
    return " ".join(["", *titles.words(text), ""])


class _Then:
    """What the run's caller was given. It goes by the hit, since groups may have been split or joined."""

    def __init__(self, store: Store, outcome: Outcome) -> None:
        self._run = outcome.run
        self.delivery = store.deliveries.of_run(self._run.id)
        self._outcomes = store.deliveries.fates(self._run.id)

    def of(self, hit: Hit, groups: Mapping[int, Sequence[Member]]) -> tuple[bool, str] | None:
        """Return whether a hit was delivered and what was decided then, or None if no delivery is known."""
        if self.delivery is None:
            ended_early = self._run.is_a_call and self._run.status in ("failed", "cancelled")
            return (False, f"the run is marked {self._run.status}") if ended_early else None
        first = min(id_ for id_, group in groups.items() if any(member.hit == hit for member in group))
        given = first in self.delivery.given
        fate = ": ".join(self._outcomes.get(first, ()))
        if fate.startswith("keep") and not given:
            fate += "; only new sources were asked for"
        if not fate and self._outcomes:
            fate = "it was added later"
        return given, fate


def _found(outcome: Outcome, index: int, member: Member, leads: bool, then: tuple[bool, str] | None) -> Trace:
    """Return the trace of a hit that the run has, with its fate at delivery if that differs from now."""
    now = f"{outcome.decisions.word(index)}: {why(outcome, index)}"
    heading = outcome.findings.candidates[index].heading
    origin = f"{member.hit.source} returned it"
    if leads:
        said = f"{origin}, and the decision is {now}."
    else:
        lead = f"“{shorten(heading, 100)}” ({member.why})"
        said = f"{origin}, and it was grouped under {lead}, whose decision is {now}."
    if then is None:
        return Trace(index, said)
    given, fate = then
    delivery = "It was delivered" if given else "It was not delivered"
    if fate == now:
        return Trace(index, f"{said} {delivery}.", given)
    aside = f" ({fate})" if fate else ""
    return Trace(index, f"{delivery} then{aside}. Now: {said}", given)
