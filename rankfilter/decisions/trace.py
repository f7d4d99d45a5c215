"""Finding one source in a run, to say what became of it then, and what would now."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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

_MAX_FOUND = 10
_STEM_CHARS = 4


@dataclass(frozen=True)
class Trace:
    index: int | None  # of its candidate; None if no source returned it
    fate: str
    delivered: bool | None = None  # None unless the run was a program's


def explanation(store: Store, run_id: int, wanted: str) -> dict[str, Any]:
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
    groups, then = store.candidates.members_of_run(outcome.run.id), _Then(store, outcome)
    for matches in _ways(wanted.strip()):
        found = []
        for index in outcome.order.tolist():
            group = groups[outcome.findings.candidates[index].id]
            if member := next((member for member in group if matches(member.hit)), None):
                found.append(_found(outcome, index, member, member is group[0], then.of(member.hit, groups)))
                if len(found) == _MAX_FOUND:
                    break
        if found:
            return found
    if outcome.run.status != "done" and not outcome.findings.candidates:
        return [Trace(None, f"The run is marked {outcome.run.status}, and has no candidates.")]
    answers = "; ".join(
        f"{report.name}: " + (counted(report.count, "hit") if report.state == "found" else report.state)
        for report in store.runs.source_reports(outcome.run.id).values()
    )
    return [Trace(None, f"No source returned it ({answers}).", False if then.delivery else None)]


def _ways(wanted: str) -> Iterator[Callable[[Hit], bool]]:
    """From the surest to the loosest. An address with a path is looked for only as an address."""
    keys = {key for key in document_keys(Hit("", 0, url=wanted)) if not key.startswith("text:")}
    yield lambda hit: bool(wanted) and (hit.id == wanted or not keys.isdisjoint(document_keys(hit)))
    url = wanted if "://" in wanted else f"https://{wanted}"
    if " " not in wanted and "." in (site := addresses.domain(url)):
        if "/" in addresses.url_keys(url)[0]:
            yield lambda hit: not set(addresses.url_keys(url)).isdisjoint(addresses.url_keys(hit.url))
            return
        yield lambda hit: addresses.within(addresses.domain(hit.link), site)
    if words := titles.words(wanted):
        phrase = " ".join(["", *words])
        yield lambda hit: f"{phrase} " in _spaced(hit.title or hit.snippet)
        yield lambda hit: phrase in _spaced(hit.title or hit.snippet)  # cut in the middle of a word
        if stems := [word if word.isdigit() else word[:_STEM_CHARS] for word in words if word not in FILLER]:
            ends = [" " * stem.isdigit() for stem in stems]
            for text in (lambda hit: hit.title, lambda hit: f"{hit.title} {hit.snippet}"):
                yield _has_all([f" {stem}{end}" for stem, end in zip(stems, ends, strict=True)], text)


def _has_all(starts: Sequence[str], text: Callable[[Hit], str]) -> Callable[[Hit], bool]:
    return lambda hit: all(map(_spaced(text(hit)).__contains__, starts))


def _spaced(text: str) -> str:
    return " ".join(["", *titles.words(text), ""])


class _Then:
    """What the run's caller was given. It goes by the hit, since groups may have been split or joined."""

    def __init__(self, store: Store, outcome: Outcome) -> None:
        self._run = outcome.run
        self.delivery = store.deliveries.of_run(self._run.id)
        self._fates = store.deliveries.fates(self._run.id)

    def of(self, hit: Hit, groups: Mapping[int, Sequence[Member]]) -> tuple[bool, str] | None:
        if self.delivery is None:
            ended_early = self._run.origin not in ("app", "import") and self._run.status in (
                "failed",
                "cancelled",
            )
            return (False, f"the run is marked {self._run.status}") if ended_early else None
        first = min(id_ for id_, group in groups.items() if any(member.hit == hit for member in group))
        given, fate = first in self.delivery.given, ": ".join(self._fates.get(first, ()))
        if fate.startswith("keep") and not given:
            fate += "; only new sources were asked for"
        return given, fate or "it was added later" * bool(self._fates)


def _found(outcome: Outcome, index: int, member: Member, leads: bool, then: tuple[bool, str] | None) -> Trace:
    now, heading = (
        f"{outcome.decisions.word(index)}: {why(outcome, index)}",
        outcome.findings.candidates[index].heading,
    )
    origin = f"{member.hit.source} returned it"
    if leads:
        said = f"{origin}, and the decision is {now}."
    else:
        lead = f"“{shorten(heading, 100)}” ({member.why})"
        said = f"{origin}, and it was grouped under {lead}, whose decision is {now}."
    if then is None:
        return Trace(index, said)
    given, fate = then
    delivery = f"It was {'' if given else 'not '}delivered"
    if fate == now:
        return Trace(index, f"{said} {delivery}.", given)
    return Trace(index, f"{delivery} then{fate and f' ({fate})'}. Now: {said}", given)
