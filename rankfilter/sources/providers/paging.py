"""Asking a provider for a number of results, page by page."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from rankfilter.domain.dates import first_day, last_day
from rankfilter.domain.policy import Rules
from rankfilter.errors import RankfilterError
from rankfilter.provider import Provider, ProviderError, Search
from rankfilter.sources.base import Gathered
from rankfilter.sources.hits import to_hits
from rankfilter.sources.providers import http, registry
from rankfilter.sources.providers.fields import within
from rankfilter.sources.providers.replies import as_table, read_page
from rankfilter.support.queries import expression
from rankfilter.support.text import shorten
from rankfilter.workspace.settings import Settings
from rankfilter.workspace.variables import Variables

_MAX_SNIPPET_CHARS = 5_000  # an index may hand over whole documents
_MAX_QUERY_CHARS, _MAX_RULE_CHARS = 398, 200


def ask(
    name: str, settings: Settings, variables: Variables, wanted: int, rules: Rules, question: str
) -> Gathered:
    """Ask the named provider for `wanted` hits. A failure is raised as a `ProviderError` without the key."""
    provider = registry.configure(name, settings, variables)
    try:
        return _ask(name, provider, settings, wanted, rules, question)
    except Exception as error:  # a provider's own code may raise anything, with the key in it
        state = error.state if isinstance(error, ProviderError) else "failed"
        text = str(error) if isinstance(error, RankfilterError) else f"its code raised {type(error).__name__}"
        raise ProviderError(
            state, http.without_key(text + _hint(provider, settings, state), provider.key)
        ) from None


def _hint(provider: Provider, settings: Settings, state: str) -> str:
    """Return the advice to give a contact address, if that would raise the provider's limit, or else ""."""
    helps = state == "rate-limited" and provider.wants_contact and not settings.search.contact
    if not helps:
        return ""
    return ", or give a contact address (search.contact) in Settings, which raises its limit"


def _query(provider: Provider, question: str, rules: Rules) -> str:
    """Return the query to send for a question, with those rules added that the provider can take."""
    query = provider.query(question)
    if rules.sites and provider.takes_site_operator:
        sites = " OR ".join(f"site:{site}" for site in rules.sites)
        if len(sites) <= _MAX_RULE_CHARS:
            query = f"{within(query, _MAX_QUERY_CHARS - len(sites), 48 - len(sites.split()))} {sites}"
    # A service has no * wildcard, and its NOT would look at whole papers, so either could lose hits that we
    # would keep.
    plain = not re.search(r"\*|\bNOT\b", rules.must)
    if rules.must and provider.takes_boolean and plain and len(rules.must) <= _MAX_RULE_CHARS:
        query = f"({query}) AND ({expression(rules.must)})"
    return query


def _ask(
    name: str, provider: Provider, settings: Settings, wanted: int, rules: Rules, question: str
) -> Gathered:
    """Fetch pages until there are enough results. If a later page fails, return the earlier ones."""
    if missing := provider.missing():
        raise ProviderError("not set up", missing)
    limit = min(wanted, provider.max_results)
    search = Search(
        query=_query(provider, question, rules),
        page=0,
        size=min(limit, provider.page_size),
        timeout=settings.search.timeout_seconds,
        since=first_day(rules.since) if rules.since else None,
        until=last_day(rules.until) if rules.until else None,
        sites=rules.sites,
        _send=partial(http.send, provider, settings.search),
    )
    records: list[Mapping[str, object]] = []
    gap = ""  # why some results are missing
    warnings = []
    while len(records) < limit:
        try:
            page = read_page(provider, provider.fetch(search))
        except ProviderError as error:
            if not records:
                raise
            hint = _hint(provider, settings, error.state)
            gap = f"page {search.page + 1} is missing ({error.state}): {error}{hint}"
            break
        gap = page.partial or gap
        if page.warning:
            warnings.append(f"{name}: {page.warning}.")
        if all(record in records for record in page.records):  # some services repeat their last page
            break
        records += page.records
        if not page.more or (search.page + 1) * search.size >= provider.max_results:
            break
        search = replace(search, page=search.page + 1, offset=search.offset + len(page.records))
    if gap and not records:
        raise ProviderError("failed", gap)
    if wanted > limit <= len(records):
        warnings.append(f"{name} gives at most {limit:,} results for a question.")

    file = to_hits(as_table(name, records[:limit], date.today()))
    hits = (replace(h, snippet=shorten(h.snippet, _MAX_SNIPPET_CHARS), query=search.query) for h in file.hits)
    said = (http.without_key(text, provider.key) for text in dict.fromkeys((*warnings, *file.warnings)))
    scholarly = provider.scholarly or file.scholarly
    return Gathered(tuple(hits), tuple(said), http.without_key(gap, provider.key), search.query, scholarly)
