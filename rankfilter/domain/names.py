"""Authors' names: persons and organisations, as CSL-JSON has them.

A hit stores its names as one text, such as "Ames, Ruth; Bone Health Agency". `names_in` reads that text, and
the lists that databases write. `as_text` writes it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

_ORGANISATION = re.compile(
    r"\b(academy|administration|agency|alliance|associat\w+|authority|(world|central) bank|"
    r"board|bureau|cent(er|re)s?|"
    r"collabor\w+|college|commission|committee|company|congress|consortium|corporation|council|department|"
    r"editors|federation|forum|foundation|fund|government|groups?|hospital|inc|initiative|institut\w*|"
    r"investigators|laboratory|llc|ltd|ministry|nations|network|news|office|organi[sz]ation|panel|press|"
    r"program(me)?|project|research|school|services?|society|staff|study|survey|task force|team|trial\w*|"
    r"trust|union|universit\w+|working party|for|of|the)\b|^(?-i:UK|US|EU|UN|NHS|WHO)\b|\d",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|2nd|3rd|4th")
_BETWEEN_NAMES = re.compile(r"[;|\n](?![^{]{0,300}\})")
_AND = re.compile(r",? (?:and|&) (?![^{]{0,300}\})")
_PUBMED_LIST = re.compile(r"[^.,;]+ [A-Z]{1,3}([,;] [^.]+)?\.")  # its only full stop ends it
_NOT_A_NAME = re.compile(r",? ?\bet al\.?$|,? ?(…|\.\.\.)$| \(\d{6,}\)")  # Scopus adds each author's number


class Name(NamedTuple):
    """The parts of an author's name.

    A person's name has a `given` part. An organisation's, or a name of one word, is all in `family`.
    """

    family: str
    given: str = ""
    suffix: str = ""

    @property
    def inverted(self) -> str:
        """Return the name as a list of references has it, such as "Ames, Ruth"."""
        return ", ".join(part for part in self if part)

    @property
    def could_be_misread(self) -> bool:
        """Return True if this is an organisation whose name would be read as a person, or as several."""
        return not self.given and (names_in(self.family) != [self] or one_name(self.family) != self)


def as_text(names: Iterable[Name]) -> str:
    """Return the text that a hit stores. As in BibTeX, braces mark a name that must stay whole."""
    return "; ".join(f"{{{name.family}}}" if name.could_be_misread else name.inverted for name in names)


def names_in(text: str) -> list[Name]:
    """Return the names in a list, whichever of the usual styles it has."""
    text = _NOT_A_NAME.sub("", text)
    if _PUBMED_LIST.fullmatch(text):
        text = text.removesuffix(".")
    listed = _BETWEEN_NAMES.split(text)
    if len(listed) == 1 and not _is_organisation(listed[0]):
        parts = _AND.split(listed[0])
        if len(parts) == 2 and "," in parts[0] and "," not in parts[1]:  # "Ruth Ames, Ann Bell and Xi Chen"
            with_commas = ", ".join(parts)
            if len(_between_commas(with_commas)) > 2:
                parts = [with_commas]
        listed = [name for part in parts for name in _between_commas(part.strip())]
    elif len(listed) > 1 and re.match(r"[^,]+ [A-Z]{1,3}, [^,]+ [A-Z]{1,3}(,|$)", listed[0]):
        listed[:1] = _between_commas(listed[0])  # PubMed puts a semicolon only before a group
    return [name for part in listed if (name := one_name(part)).family]


def one_name(text: str) -> Name:
    """Return the parts of a text that is known to be one name."""
    text = text.strip()
    if text.startswith("{") and text.endswith("}"):
        return Name(text[1:-1].strip())
    if text.endswith(",") or _is_organisation(text):  # a final comma is EndNote's mark of an organisation
        return Name(text.replace(",,", ",").strip(", "))
    parts = [part.strip() for part in text.split(",") if part.strip()]
    suffix = next((part for part in parts[1:] if _SUFFIX.fullmatch(part)), "")
    if suffix and (len(parts) > 2 or " " in parts[0]):
        parts.remove(suffix)
    else:
        suffix = ""
    if len(parts) > 1:
        return Name(parts[0], " ".join(parts[1:]), suffix)
    return _without_a_comma(parts[0].split() if parts else [], suffix)


def _without_a_comma(words: list[str], suffix: str) -> Name:
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        *words, suffix = words
    if len(words) < 2 or len(words) > 6:
        return Name(" ".join(words))
    if _is_initials(words[-1]) and not _is_initials(words[0]):  # "van Dijk AJ"
        first = next(place for place in range(1, len(words)) if all(map(_is_initials, words[place:])))
        return Name(" ".join(words[:first]), " ".join(words[first:]), suffix)
    # The family name starts at a particle such as "van", or else is the last word.
    start = next((place for place in range(1, len(words)) if words[place].islower()), len(words) - 1)
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


def _between_commas(text: str) -> list[str]:
    """Split a text at those commas that part two people, and not a family name from a given one."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f" {part}" if " " in parts[-1] else f", {part}"
        else:
            parts.append(part)
    if len(parts) < 2 or text.startswith("{") or text.endswith(","):
        return [text]
    first = [word for word in parts[0].split() if not _SUFFIX.fullmatch(word)]
    if len(first) > 1 and (_is_initials(first[0]) or _is_initials(first[-1])):  # "Ames R, Bell AJ"
        return parts
    has_initials = all(_is_initials(word) for word in parts[1].split())
    if len(parts) > 2 and not has_initials and all(" " in part for part in parts):  # "Ruth Ames, Ann Bell, …"
        return parts
    if len(parts) > 2 and len(parts) % 2 == 0:  # "Ames, R., Bell, A. J."
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    return [text]


def _is_initials(word: str) -> bool:
    letters = word.replace(".", "").replace("-", "")
    return letters.isupper() and letters.isalpha() and len(letters) <= (4 if "." in word else 3)


def _is_organisation(text: str) -> bool:
    """Return True if the words of a name show it to be an organisation's.

    That takes several words, since "Bank, Anna" and "Bank A" are people.
    """
    words = text.partition(",")[0].split()
    if len(words) < 2 or (len(words) <= 3 and (_is_initials(words[-1]) or _SUFFIX.fullmatch(words[-1]))):
        return False
    return bool(_ORGANISATION.search(text.partition(",")[0]))
