"""When two questions, or two documents, are the same one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rankfilter.support.text import fold

# Only these marks are stripped, since "C#" and "C" are different questions.
_FINAL_PUNCTUATION = " .?!,;:。、؟।"
DEMO_MARK = "\ndemo"  # cannot clash with a real question, since no folded wording has a line end


def question_key(wording: str, *, demo: bool = False) -> str:
    """Return the key that two wordings of one question share."""
    key = fold(wording).rstrip(_FINAL_PUNCTUATION)
    return key + DEMO_MARK if demo else key


class Identity(NamedTuple):
    """A document's own keys, and the weaker keys that it also goes by."""

    keys: tuple[str, ...]
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.keys + self.aliases

    def matches(self, other: "Identity") -> bool:
        """Return True if both name the same document: a key of one is a key or an alias of the other.

        A shared alias is not enough, since two papers may share a landing page, and two pages a text.
        """
        return not (set(self.keys).isdisjoint(other.names) and set(other.keys).isdisjoint(self.aliases))


class IdentityIndex:
    """An index that applies `Identity.matches` to many identities at once."""

    def __init__(self, identities: Sequence[Identity]) -> None:
        self._identities = identities
        self.by_name: dict[str, list[int]] = defaultdict(list)
        for index, identity in enumerate(identities):
            for name in identity.names:
                self.by_name[name].append(index)

    def matching(self, identity: Identity) -> set[int]:
        """Return the indexes of the identities that name the same document as this one."""
        found = {index for key in identity.keys for index in self.by_name.get(key, ())}
        for alias in identity.aliases:
            found.update(i for i in self.by_name.get(alias, ()) if alias in self._identities[i].keys)
        return found


def matching(wanted: Sequence[Identity], among: Sequence[Identity]) -> list[int | None]:
    """Return, for each wanted identity, the index of its first match in `among`, or None."""
    index = IdentityIndex(among)
    return [min(index.matching(each), default=None) for each in wanted]
