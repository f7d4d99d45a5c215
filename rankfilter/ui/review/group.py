"""Showing a candidate's duplicates, and splitting or joining them."""

from collections.abc import Callable

import streamlit as st
from rapidfuzz import fuzz, process

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import BY_HAND, Candidate, Hit, Member
from rankfilter.duplicates.corrections import can_split
from rankfilter.errors import RankfilterError
from rankfilter.review import regroup
from rankfilter.support.text import fold, shorten
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import words

_MAX_HITS_SHOWN = 50
_SUGGESTIONS = 5


def show(outcome: Outcome, candidate: Candidate) -> None:
    """Show the hits in a candidate's group. Splitting and joining are offered only within one run."""
    if outcome.whole:
        markup.show(
            tag("h4", "Where it was found"), tag("p", "To split or join it, show one run.", css="rf-small")
        )
        for position, member in enumerate(outcome.whole.members[candidate.id][:_MAX_HITS_SHOWN]):
            _member(member, leads=position == 0)
        return
    with st.container():
        _members(outcome, candidate)
    if st.toggle("Join with another candidate", key=f"joining-{candidate.id}"):
        _join(outcome, candidate)


def _members(outcome: Outcome, candidate: Candidate) -> None:
    group = session.workspace().store.candidates.group(candidate.id)
    members = group.members
    if len(members) == 1:
        markup.show(tag("h4", "Duplicates"), tag("p", f"None. {_origin(members[0].hit)}.", css="rf-small"))
    else:
        part = f" (the first {_MAX_HITS_SHOWN} of {len(members):,})" if len(members) > _MAX_HITS_SHOWN else ""
        reasons = "; ".join(dict.fromkeys(member.why for member in members if member.why))
        markup.show(tag("h4", f"Duplicates{part}"), tag("p", f"Grouped for: {reasons}.", css="rf-small"))
        separable = can_split(group)
        for position, member in enumerate(members[:_MAX_HITS_SHOWN]):
            with st.container(horizontal=True, border=True):
                _member(member, leads=position == 0)
                split = separable and st.button(
                    "Split off",
                    key=f"split-{candidate.id}-{position}",
                    help="This hit is another source. Later runs will keep it apart too.",
                )
            if split:
                _correct(regroup.split, outcome, candidate.id, position)


def _member(member: Member, *, leads: bool) -> None:
    hit = member.hit
    facts = (hit.citation, hit.date, _origin(hit))
    markup.show(
        tag(
            "div",
            tag("p", tag("b", hit.title)),
            tag("p", "Leads the group; its text is above." if leads else hit.snippet),
            tag("p", markup.link(hit.link, hit.link), css="rf-small"),
            tag("p", " · ".join(filter(None, facts)), css="rf-small"),
            css="rf-hit",
        )
    )


def _origin(hit: Hit) -> str:
    """Return a phrase that says where a hit came from."""
    if hit.source == BY_HAND:
        return "A reviewer added it"
    if hit.query:
        return f"From {hit.source}, result {hit.rank:,} for “{shorten(hit.query, 80)}”"
    return f"From {hit.source}, " + (f"id {hit.id}" if hit.id else f"record {hit.rank:,}")


def _join(outcome: Outcome, candidate: Candidate) -> None:
    """Suggest the candidates whose titles are closest to this one's, each with a button to join it."""
    hint = "The closest titles are below; type to find another"
    search = st.text_input("Find the other candidate", placeholder=hint, key=f"find-{candidate.id}")
    others = [other for other in outcome.findings.candidates if other.id != candidate.id]
    for word in fold(search).split():
        others = [other for other in others if word in fold(f"{other.text} {other.url}")]
    headings = [other.heading[:200] for other in others]
    closest = process.extract(candidate.heading[:200], headings, scorer=fuzz.ratio, limit=_SUGGESTIONS)
    markup.small("They become one row, with both labels and notes. If you kept either, it stays kept.")
    if not closest:
        markup.small("No other candidate matches.")
    for *_, index in closest:
        other = others[index]
        with st.container(horizontal=True, border=True):
            markup.show(
                tag("p", markup.link(shorten(other.heading, 160), other.url)),
                tag("p", words.origin(other), css="rf-small"),
            )
            join = st.button("Join", key=f"join-{candidate.id}-{other.id}")
        if join:
            _correct(regroup.join, outcome, candidate.id, other.id)


def _correct(change: Callable[..., list[int]], outcome: Outcome, *which: int) -> None:
    """Carry out a split or a join, and open the first candidate that results."""
    try:
        with st.spinner("Regrouping"):
            ids = change(session.workspace(), outcome.run.id, *which, access.reviewer())
            st.session_state["opened"] = ids[0]
    except RankfilterError as error:
        markup.notice("error", str(error))
    else:
        st.rerun()
