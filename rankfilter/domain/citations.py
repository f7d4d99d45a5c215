"""What a record says of its work: its type, whether it is a preprint or retracted, and how to cite it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rankfilter.domain import addresses
from rankfilter.domain.records import Candidate, Hit

# As in "RETRACTED ARTICLE: Title", "[Retracted] Title" and "Title (Retracted article. See vol. 5)".
# A notice of retraction, or a paper about retractions, has neither form.
_IN_TITLE = re.compile(
    r"^retracted( article| paper| chapter)?\s?:|[\[(]retracted( article| paper)?[.\])]", re.I
)
_IN_TYPE = re.compile(r"\bretracted (publication|article)\b", re.IGNORECASE)


class WorkType(NamedTuple):
    """The names that RIS, BibTeX and databases have for one type of work."""

    ris: str
    bibtex: str
    other_names: str  # in lower case, without spaces


# CSL calls a preprint an "article", which everyone else uses for a journal's.
TYPES = {
    "article-journal": WorkType("JOUR", "article", "journalarticle ejour jfull j review letter editorial"),
    "article-magazine": WorkType("MGZN", "article", "magazinearticle magazine"),
    "article-newspaper": WorkType("NEWS", "article", "newspaperarticle newspaper"),
    "book": WorkType("BOOK", "book", "ebook edbook editedbook monograph b collection proceedings booklet"),
    "chapter": WorkType("CHAP", "incollection", "echap booksection bookchapter inbook"),
    "paper-conference": WorkType(
        "CPAPER",
        "inproceedings",
        "conf c conference conferencepaper conferenceproceedings proceedingspaper proceedingsarticle",
    ),
    "thesis": WorkType("THES", "phdthesis", "dissertation mastersthesis"),
    "report": WorkType("RPRT", "techreport", "govdoc governmentdocument manual"),
    "preprint": WorkType("UNPB", "misc", "postedcontent workingpaper"),
    "manuscript": WorkType("MANSCPT", "unpublished", "unpublishedwork"),
    "webpage": WorkType("ELEC", "misc", "web online www electronic"),
    "post-weblog": WorkType("BLOG", "misc", "blogpost"),
    "dataset": WorkType("DATA", "dataset", "dbase"),
    "software": WorkType("COMP", "software", "computerprogram"),
    "patent": WorkType("PAT", "patent", "p"),
    "standard": WorkType("STAND", "standard", ""),
}
OTHER = WorkType("GEN", "misc", "")

_BY_NAME = {
    name.lower().replace("-", ""): type_
    for type_, known in TYPES.items()
    for name in (type_, known.ris, known.bibtex, *known.other_names.split())
    if name not in ("article", "misc")
}
_PREPRINT_DOI = re.compile(r"10\.(48550|2139|21203|20944|26434|36227|22541|312\d\d|3386)/|10\.1101/\d")
_PREPRINT_SERVER = re.compile(r"rxiv|preprint|\bssrn\b|research ?square|working paper|^corr$", re.IGNORECASE)


def type_named(name: str, *, has_journal: bool) -> str:
    """Return the type that a database's word stands for, or "" if it is not known."""
    word = re.sub(r"[^a-z]", "", name.partition(";")[0].lower())
    if word == "article":
        return "article-journal" if has_journal else ""
    return _BY_NAME.get(word, "")


def likeliest_type(journal: str, url: str, doi: str) -> str:
    """Return the type of a record that gives none, or "" if nothing tells."""
    if journal:
        return "article-journal"
    return "webpage" if url and not doi else ""


def doi_within(field: str) -> str:
    """Return the DOI in a field that holds more, as EndNote's "S0140-6736 [pii] 10.1016/x [doi]" does."""
    if " " not in field or addresses.doi(field):
        return field
    return next((word for word in field.split() if addresses.doi(word)), field)


def is_preprint(hit: Hit) -> bool:
    """Return True if a record's type, journal, DOI or address shows it to be a preprint."""
    if hit.type == "preprint" or _PREPRINT_SERVER.search(hit.journal):
        return True
    if hit.is_in_a_journal:  # a published paper may link to its free copy
        return False
    doi = addresses.doi(hit.doi) or addresses.doi(hit.url)
    return bool(_PREPRINT_DOI.match(doi) if doi else _PREPRINT_SERVER.search(addresses.domain(hit.url)))


def cited(candidate: Candidate, hits: Sequence[Hit]) -> Hit:
    """Return the record to cite for a group, whose leading hit is the first.

    That is the published version, if there is one. Only other records of that version fill its gaps.
    """
    lead = hits[0]
    if len(hits) == 1:
        return replace(lead, url=candidate.url, title=candidate.title)
    version = [hit for hit in hits if not is_preprint(hit)]
    if not any(hit.journal or hit.doi for hit in version):  # a copy on some site is no published version
        version = list(hits)
    doi = next((hit.doi for hit in version if hit.doi), "")
    # Without a DOI, only the leading record's own details let an import know it again.
    fullest = max(version, key=_detail_count) if doi else version[0]
    whole = replace(
        fullest,
        id=lead.id,
        title=fullest.title or candidate.title,
        doi=fullest.doi or doi,
        pmid=next((hit.pmid for hit in (fullest, *version) if hit.pmid), ""),
        date=next((hit.date for hit in (fullest, *version) if hit.date), ""),
    )
    return replace(whole, url=candidate.url if lead in version else whole.link)


def _detail_count(hit: Hit) -> int:
    return sum(map(bool, (hit.authors, hit.journal, hit.volume, hit.issue, hit.pages)))


def is_retracted(title: str, types: Iterable[str], flag: str) -> bool:
    """Return True if the title, a publication type or a column like `is_retracted` marks a retraction."""
    is_flagged = flag.lower() in ("true", "yes", "1", "1.0", "retracted")
    return is_flagged or bool(_IN_TITLE.search(title)) or any(map(_IN_TYPE.search, types))
