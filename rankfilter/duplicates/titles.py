"""A title, reduced to what two databases or two sites would agree on."""

import html
import re
import unicodedata

from rapidfuzz.distance import Levenshtein

# Letters and digits of any script with their marks, and the symbols that tell C++ from C#.
_WORD = re.compile(r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]|[\u0900-\u0dff\u0e31-\u0e4e])+[+#%]*|[$€£]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_TAG = re.compile(r"</?(?:i|b|em|sub|sup|inf|scp)>")
# What databases append: a pointer to a later notice, or to the article that a letter is about.
_POINTER = re.compile(
    r"(?<=\S)\s?\[(?:erratum appears|erratum in|republished|reprint|retraction in).*|\.\.\. .*\d{4}.*;\d+.*"
)
# And short tags: "[Review] [33 refs]", "[French]", "(Structured abstract)".
_ANNOTATION = re.compile(
    r"(?<=\S)[.\s]{0,3}(\[(?:\d+ refs|\d{1,2}|[a-z ,]{3,20})\]"
    r"|\((?:\w+ abstract|brief record|multiple letters)\))\.?$"
)
# Databases list an erratum under the article's title, followed by the article's citation.
_CITATION = re.compile(r" \((?:vol \d+, (?:pg|art).*|[^()]+\([^()]*\d{4}\),? \d+.*)\)\.?$")
_SITE_NAME = re.compile(r"\s[-|–—·:]\s([^-|–—·]{2,40})$")
_NOTICE = re.compile(
    r"\b(errat(um|a)|corrigend(um|a)|correction|retract(ion|ed)|addendum|reply|replies|respond|response to|"
    r"comment(ary)? on|in regard to|^re)\b"
)
_NUMBER = re.compile(r"\d+")
_ORDINAL = re.compile(r"[ivx]{1,4}|one|two|three|four|five|six|first|second|third|fourth|[b-d]")
_MIN_MISSPELT_LETTERS = 7


def words(text: str) -> list[str]:
    """Return the text's words, in lower case and without accents."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text)


def bare(title: str, domain: str) -> str:
    """Return the title in lower case, without markup, a database's annotations, or the site's name."""
    title = _POINTER.sub("", _TAG.sub("", html.unescape(title[:500]).casefold()))
    while title.endswith(("]", ")", ".")) and (found := _ANNOTATION.search(title)):
        if is_notice(found[1]) or "part" in words(found[1]):
            break  # "[Corrigendum]" and "[Part two]" name another work
        title = title[: found.start()]
    if title.endswith((")", ").")) and (found := _CITATION.search(title)):
        prefix = "" if is_notice(title) else "erratum: "
        title = prefix + title[: found.start()]
    if domain and (site := _SITE_NAME.search(title)):
        name = words(site[1])
        names_site = "|" in site[0] or any(len(word) > 2 and word in domain for word in name)
        if names_site and not numbering(name) and not is_notice(site[1]):
            title = title[: site.start()]
    return title


def is_notice(title: str) -> bool:
    """Return True for the title of a notice, such as an erratum or a reply, which repeats another title."""
    return bool(_NOTICE.search(title))


def numbering(title_words: list[str]) -> tuple[str, ...]:
    """Return the numbers and ordinals, which tell the parts of a series or the years of a report apart."""
    found = ([word] if _ORDINAL.fullmatch(word) else _NUMBER.findall(word) for word in title_words)
    return tuple(number for numbers in found for number in numbers)


def same_but_for_spelling(one: list[str], other: list[str]) -> bool:
    """Return True if the words are the same, except that long ones may differ by one letter.

    That allows for the spellings of "haemolytic". Two letters would let "hypo" match "hyper".
    """
    return len(one) == len(other) and all(
        a == b or (len(a) >= _MIN_MISSPELT_LETTERS and a[0] == b[0] and Levenshtein.distance(a, b) == 1)
        for a, b in zip(one, other, strict=True)
    )
