"""Finding a source by its name: a provider, one of the workspace's collections, or the demo."""

from collections.abc import Iterable
from functools import partial

from rankfilter.domain.policy import Rules
from rankfilter.domain.records import SourceReport
from rankfilter.errors import RankfilterError
from rankfilter.sources.base import HitSource
from rankfilter.sources.collection.search import search
from rankfilter.sources.demo import DEMO
from rankfilter.sources.providers import registry
from rankfilter.support.text import one_line, shorten
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import MAX_RESULTS

TRIAL_QUESTION = "water"


def source_names(workspace: Workspace) -> list[str]:
    return list(dict.fromkeys((*workspace.collections.names(), *registry.names(), DEMO.name)))


def named_sources(workspace: Workspace, names: Iterable[str], results: int | None = None) -> list[HitSource]:
    """Return one source for each distinct name.

    `results` is how many hits to ask each for. Without it, the workspace's setting applies.
    """
    if results is not None and not 1 <= results <= MAX_RESULTS:
        raise RankfilterError(f"Cannot ask for {results} results; ask for 1 to {MAX_RESULTS:,} from each.")
    return [_source(workspace, name, results) for name in dict.fromkeys(names)]


def try_source(workspace: Workspace, name: str) -> SourceReport:
    """Make one real search of a source, and return the report on how it went."""
    return _source(workspace, name, 3).answer(TRIAL_QUESTION).report


def _source(workspace: Workspace, name: str, results: int | None) -> HitSource:
    if name == DEMO.name:
        return DEMO
    settings = workspace.settings()
    wanted = results or settings.search.results
    # A collection comes first, so that a provider installed later cannot take its name.
    if name in workspace.collections.names():
        return HitSource(name, partial(search, workspace, name, wanted), searches=True, results=wanted)
    if name in registry.names():
        # Imported here, so that a run on files does not have to import the HTTP client.
        from rankfilter.sources.providers.paging import ask

        within = partial(ask, name, settings, workspace.variables, wanted)
        return HitSource(name, partial(within, Rules()), searches=True, results=wanted, within=within)
    raise RankfilterError(
        f"There is no provider {shorten(one_line(name), 40)!r}; "
        f"use one of {', '.join(source_names(workspace))}."
    )
