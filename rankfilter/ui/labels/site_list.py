"""What the labels say of each site."""

import streamlit as st

from rankfilter.domain import addresses
from rankfilter.learning.sites import labelled_sites
from rankfilter.review.policies import forget_site, list_site
from rankfilter.support.text import counted
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag

_SHOWN = 30


def show() -> None:
    """List the sites that labels have raised or lowered, with buttons to block, trust or forget each."""
    store = session.workspace().store
    active = store.policies.active()[1]
    person = access.person()
    caption = "A site ranks lower when you drop its pages as unreliable, and higher when you keep them. "
    if active.learning.lesson != "latest":
        caption += "The active policy does not follow your labels; Settings changes that."
    st.caption(caption)
    search = st.text_input("Find a site", type="search", width=420) or ""
    if not (sites := labelled_sites(store, active, search.strip().lower())):
        markup.notice("info", "No site has labels that count for or against it.")
    for site, kind, record in sites[:_SHOWN]:
        blocked = any(addresses.within(site, domain) for domain in active.rules.blocked_domains)
        trusted = any(addresses.within(site, domain) for domain in active.rules.trusted_domains)
        if blocked:
            state = "blocked"
        elif trusted:
            state = "trusted"
        else:
            state = f"{record.lift(kind):+z.1f} points"
        pages = counted(record.labelled, "page")
        if record.partial:
            pages = f"the latest {pages}"
        facts = f"{kind} · of {pages}: {record.kept:,} kept, {record.unreliable:,} unreliable"
        with st.container(
            horizontal=True, vertical_alignment="center", border=True, width=900, key=f"site-{site}"
        ):
            markup.show(tag("p", tag("b", site), f" {state}"), tag("p", facts, css="rf-small"))
            for rule, to_list, to_unlist, covered in (
                ("blocked_domains", "Block", "Unblock", blocked),
                ("trusted_domains", "Trust", "Stop trusting", trusted or blocked),
            ):
                listed = site in getattr(active.rules, rule)
                verb = to_unlist if listed else to_list
                st.button(
                    verb,
                    key=f"{verb}-{site}",
                    help="For new runs.",
                    on_click=list_site,
                    args=(store, rule, site, not listed, person),
                    disabled=(covered and not listed) or not person.is_admin,
                )
            with st.popover("Forget", disabled=not person.is_admin):
                markup.small("Its labels so far stay, but never again count for or against the site.")
                st.button("Forget it", key=f"forget-{site}", on_click=forget_site, args=(store, site, person))
    if len(sites) > _SHOWN:
        markup.small(f"These are the {_SHOWN} that moved most; search for others.")
