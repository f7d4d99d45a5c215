"""Adding a source that a reviewer knows to a run and its question, and removing it again."""

import uuid
from dataclasses import replace

from rankfilter.domain import addresses
from rankfilter.domain.records import BY_HAND, Candidate, Group, Hit
from rankfilter.domain.regroupings import Regrouping
from rankfilter.duplicates.grouping import dedupe
from rankfilter.errors import RankfilterError
from rankfilter.review.labelling import named
from rankfilter.review.regroup import score_now
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.support.text import fold, one_line, shorten, tidy
from rankfilter.workspace import Workspace

_OPENING_CHARS = 600


def add_source(
    workspace: Workspace, run_id: int, url: str, title: str, text: str, reviewer: str
) -> tuple[int, bool]:
    """Add a source to a run and its question, and score it. Return its candidate's id and whether it is new.

    If only an address is given, the page is fetched, so that there is some text to score.
    """
    store, url, title, text = workspace.store, one_line(url), one_line(title), tidy(text)
    if "://" not in url and "." in addresses.domain(url) and not url.startswith("10."):  # not a DOI
        url = f"https://{url}"
    if url and not addresses.link(url) and not addresses.doi(url):
        raise RankfilterError(
            "That is neither a web address nor a DOI; write it like https://example.org/page."
        )
    if not (url or title):
        raise RankfilterError("Give the source's address or its title.")
    policy = store.runs.get(run_id).policy
    hit = Hit(BY_HAND, 1, title=title, snippet=text, url=addresses.link(url) or "", doi=addresses.doi(url))
    with store.runs.held(run_id):
        if known := _already_there(store, run_id, hit):
            return known.id, False
        if not (title or text):
            hit = replace(hit, snippet=_opening(workspace, hit.link, policy.rules.blocked_domains))
        [group] = dedupe([hit])
        with store.transaction():
            [added] = store.candidates.replace(run_id, [], [group], [])
            store.added_sources.add(run_id, hit)
            action = Action(uuid.uuid4().hex, run_id, "add", f"add {named(group.candidate)}", {"id": added})
            store.actions.add(action, reviewer)
        score_now(workspace, run_id, [added])
    return added, True


def can_remove(group: Group) -> bool:
    """Return True if all of a group's hits were added by hand. What a search found too stays in its run."""
    return all(member.hit.source == BY_HAND for member in group.members)


def remove_source(store: Store, run_id: int, candidate_id: int, reviewer: str) -> None:
    """Remove a source that was added by hand from its run and question. Its labels stay on record."""
    with store.runs.held(run_id), store.transaction():
        group = store.candidates.group(candidate_id)
        action = Action(
            uuid.uuid4().hex, run_id, "remove", f"remove {named(group.candidate)}", {"id": candidate_id}
        )
        cause = Regrouping("redo", action.uid, "", reviewer)
        if can_remove(group) and set_present(store, action, False, cause):
            store.actions.add(action, reviewer)


def set_present(store: Store, action: Action, present: bool, cause: Regrouping) -> bool:
    """Put an action's source into its run and question, or take it out.

    Return False if the run has changed so that this cannot be done.
    """
    ids, run = [action.body["id"]], store.runs.get(action.run_id)
    hits = [member.hit for member in store.candidates.members(ids[0], -1)]
    if present and any(_already_there(store, run.id, hit) for hit in hits):
        return False
    out, back = ([], ids) if present else (ids, [])
    if not store.candidates.swap(run.id, out, back, cause):
        return False
    for hit in hits:
        if present:
            store.added_sources.add(run.id, hit)
        else:
            store.added_sources.remove(run.question.id, hit)
    return True


def _already_there(store: Store, run_id: int, hit: Hit) -> Candidate | None:
    """Return the run's candidate for this hit, or None. A hit without an address also matches by title."""
    identity = dedupe([hit])[0].candidate.identity
    title = "" if hit.link else fold(hit.title)
    for candidate in store.candidates.of_run(run_id):
        if candidate.identity.matches(identity) or (title and fold(candidate.title) == title):
            return candidate
    return None


def _opening(workspace: Workspace, url: str, blocked_domains: tuple[str, ...]) -> str:
    """Fetch a page, and return the start of its main text."""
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
