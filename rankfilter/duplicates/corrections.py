"""Splitting and joining groups: the new groups, and the regroupings that make later runs do the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from rankfilter.domain.keys import document_keys, fingerprint
from rankfilter.domain.records import Group, Member
from rankfilter.domain.regroupings import Regrouping
from rankfilter.duplicates.grouping import make_group, shared_key
from rankfilter.errors import RankfilterError


@dataclass(frozen=True)
class Correction:
    """This holds the groups that a split or a join makes, and the regroupings to store for later runs."""

    groups: tuple[Group, ...]
    regroupings: tuple[Regrouping, ...]


def can_split(group: Group) -> bool:
    """Return True if the group has hits that can be told apart."""
    return len({fingerprint(member.hit) for member in group.members}) > 1


def split(group: Group, position: int, reviewer: str, blocked_domains: Sequence[str]) -> Correction:
    """Return the correction that takes the hit at `position` out of its group.

    The hit leaves with its exact repeats, because no later run could tell them from it.
    """
    chosen = group.members[position]
    mark = fingerprint(chosen.hit)
    leaving = [member for member in group.members if fingerprint(member.hit) == mark]
    staying = [member for member in group.members if fingerprint(member.hit) != mark]
    if not staying:
        raise RankfilterError("These hits have one address and one title, so they cannot be told apart.")
    others = dict.fromkeys(member.document for member in staying)
    regroupings = []
    key = chosen.document
    if key in others:
        regroupings.append(Regrouping("detach", mark, reviewer=reviewer))
        key = mark
    regroupings += [Regrouping("part", key, other, reviewer) for other in others]
    leaving = [replace(member, document=key) for member in leaving]
    groups = (_regroup(members, [group], blocked_domains) for members in (staying, leaving))
    return Correction(tuple(groups), tuple(regroupings))


def join(one: Group, other: Group, reviewer: str, blocked_domains: Sequence[str]) -> Correction:
    """Return the correction that makes two groups one."""
    keys = product(one.candidate.identity.keys, other.candidate.identity.keys)
    regroupings = [Regrouping("join", first, second, reviewer) for first, second in keys]
    documents = {key: m.document for m in (*one.members, *other.members) for key in _keys(m)}
    members = []
    for member in (*one.members, *(replace(m, why="") for m in other.members)):
        home = documents.get(document_keys(member.hit)[0])
        if _is_detached(member) and home:  # joining it again takes the split back
            regroupings.append(Regrouping("attach", member.document, reviewer=reviewer))
            member = replace(member, document=home)
        members.append(replace(member, why=member.why or f"joined by {reviewer}"))
    return Correction((_regroup(members, [one, other], blocked_domains),), tuple(regroupings))


def _is_detached(member: Member) -> bool:
    return member.document == fingerprint(member.hit)


def _keys(member: Member) -> list[str]:
    return [] if _is_detached(member) else document_keys(member.hit)


def _regroup(members: list[Member], origins: Sequence[Group], blocked_domains: Sequence[str]) -> Group:
    if len({member.document for member in members}) == 1:
        why = shared_key(members[0].document) if len(members) > 1 else ""
        members = [replace(member, why=why) for member in members]
    # Keep only the aliases that the run's grouping allowed, since several documents claim the others.
    allowed = {alias for group in origins for alias in group.candidate.identity.aliases}
    aliases = [key for member in members for key in _keys(member) if key in allowed]
    return make_group(members, aliases, blocked_domains)
