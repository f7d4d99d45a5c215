"""Adding a source that a reviewer knows to a stored run."""

from dataclasses import replace

from rankfilter.domain import addresses
from rankfilter.domain.records import BY_HAND, Hit
from rankfilter.duplicates.grouping import dedupe
from rankfilter.errors import RankfilterError
from rankfilter.review.regroup import score_now
from rankfilter.support.text import fold, one_line, shorten, tidy
from rankfilter.workspace import Workspace

_OPENING_CHARS = 600


def add_source(workspace: Workspace, run_id: int, url: str, title: str, text: str) -> tuple[int, bool]:
    """Its candidate's id, and whether it is new. An address alone is fetched, for some text to score."""
    store, url, title, text = workspace.store, one_line(url), one_line(title), tidy(text)
    if url and not addresses.link(url) and not addresses.doi(url):
        raise RankfilterError(
            "That is neither a web address nor a DOI; write it like https://example.org/page."
        )
    if not (url or title):
        raise RankfilterError("Give the source's address or its title.")
    policy = store.runs.get(run_id).policy
    hit = Hit(BY_HAND, 1, title=title, snippet=text, url=addresses.link(url) or "", doi=addresses.doi(url))
    with store.runs.held(run_id):
        identity = dedupe([hit])[0].candidate.identity
        for candidate in store.candidates.of_run(run_id):
            if candidate.identity.matches(identity) or (not url and fold(candidate.title) == fold(title)):
                return candidate.id, False
        if not (title or text):
            hit = replace(hit, snippet=_opening(workspace, hit.link, policy.rules.blocked_domains))
        [added] = store.candidates.replace(run_id, [], dedupe([hit]), [])
        score_now(workspace, run_id, [added])
    return added, True


def _opening(workspace: Workspace, url: str, blocked_domains: tuple[str, ...]) -> str:
    from rankfilter.reading.fetch import Fetcher, PageError
    from rankfilter.reading.main_text import main_text

    settings = workspace.settings()
    try:
        page = main_text(Fetcher(settings.reading, blocked_domains, settings.search.contact).fetch(url))
    except PageError as error:
        raise RankfilterError(
            f"Its page was not read ({error}); give its title or some of its text too."
        ) from None
    return shorten(page.text, _OPENING_CHARS)
