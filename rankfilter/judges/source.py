"""Judging the source: who publishes a page, and whether it is spam. This never looks at relevance."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rankfilter.domain.purposes import is_about_buying
from rankfilter.judge import Passage
from rankfilter.judges.substance import terms

# For each kind of site: how much it counts for or against a page, from -1 to 1, and its name for people.
_PUBLISHERS = {
    "official": (1.0, "Official site"),
    "academic": (1.0, "Academic source"),
    "reference": (0.6, "Reference work"),
    "news": (0.6, "News site"),
    "forum": (-0.6, "Forum"),
    "social": (-0.6, "Social post"),
}
_SELLERS = {"shop": "Shop", "press release": "Press release"}
_CHEAP_ENDING = re.compile(r"\.(xyz|top|vip|click|icu|buzz|win|bet|casino|biz|lol|cfd|sbs)$")
_STUDY = re.compile(
    r"\b(randomi[sz]ed|meta-analys[ie]s|systematic review|controlled trial|(control|comparison) group|"
    r"confidence interval|we (found|find|estimate|measured|surveyed|analy[sz]ed)|"
    r"\d[\d,]{0,9} (participants|patients|respondents|studies|trials)|"
    r"(study|survey|trial|analysis|cohort|sample|experiment) (of|with|in|among) \d+([.,]\d+)*|"
    r"(rose|fell|increased|decreased|declined|reduced|improved) (by |to |from |about )*\d+([.,]\d+)*)\b",
    re.IGNORECASE,
)
_STUDY_CHARS = 1_500
# Good pages write like this too, so it lowers a page a little and never helps to drop it.
_PROMOTIONAL = re.compile(
    r"!|"
    r"\b[Oo]ur (?!stud|result|finding|analys|data|research|sample|review|surve|estimate|report|model)\w+|"
    r"(?:^|(?<=[.?] ))(Get|Try|Discover|Explore|Find|Join|Claim|Save|Shop|Compare|Browse|Buy|Unlock) \w+",
    re.MULTILINE,
)


_MAX_CHARS = 600  # a long text may mention anything


@dataclass(frozen=True)
class Cue:
    """A Cue is one sign that a page is spam or is selling something."""

    flag: str  # such as "sales"
    words: str  # the same, for people
    phrase: str  # as the text has it


def cues(question: str, title: str, snippet: str) -> list[Cue]:
    """Return the cues in a text's opening.

    A phrase that is the question's own subject is not a cue: a page on free trials will name them.
    """
    text = f"{title}\n{snippet}"[:_MAX_CHARS]
    asked = set(terms(question))
    found = []
    for flag, words, pattern in _patterns():
        if match := pattern.search(text):
            own = set(terms(match[0]))
            if not own or 2 * len(own & asked) < len(own):
                found.append(Cue(flag, words, match[0].strip()))
    return found


@cache
def signs() -> dict[str, Any]:
    """Return the contents of cues.toml."""
    return tomllib.loads((files("rankfilter.judges") / "cues.toml").read_text(encoding="utf-8"))


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    """Return the flag, the description and the compiled pattern of every pattern in cues.toml."""
    return [
        (flag, sign["words"], re.compile(rf"(?<!\w)(?:{pattern})", re.IGNORECASE))
        for flag, sign in signs().items()
        for pattern in sign["patterns"]
    ]


@dataclass(frozen=True)
class Source:
    """A Source holds what speaks for and against a page, apart from its relevance."""

    standing: float = 0  # from -1 to 1
    is_study: bool = False
    marks: int = 0  # separate signs of spam or selling
    is_promotional: bool = False
    words: str = ""
    flags: tuple[str, ...] = ()


def judge_source(question: str, passage: Passage, *, stuffed: bool) -> Source:
    """Return what speaks for and against a passage's source."""
    standing, publisher = _PUBLISHERS.get(passage.kind, (0.0, ""))
    if not passage.site or standing > 0:
        # A text without an address is the user's own, and a known publisher may well quote a pitch.
        # Only these get credit for describing a study, since any other site can write that about itself.
        study = _STUDY.search(passage.text, 0, _STUDY_CHARS)
        said = [publisher, f"Reports findings: '{study[0]}'" if study else ""]
        return Source(standing if passage.site else 1.0, bool(study), words=_sentences(said))

    found = cues(question, passage.title, passage.snippet)
    if passage.kind in _SELLERS:
        found.append(Cue("sales", _SELLERS[passage.kind], ""))
    if is_about_buying(question):
        found = [cue for cue in found if cue.flag != "sales"]
    if stuffed:
        found.append(Cue("spam", "Stuffed with the question's words", ""))
    if ending := _CHEAP_ENDING.search(passage.site):
        found.append(Cue("spam", "An ending that spam favours", ending[0]))
    if passage.kind == "forum":  # people there quote pitches, and talk of the trade
        found = []
    said = [publisher]
    for words in dict.fromkeys(cue.words for cue in found):
        phrases = ", ".join(f"'{cue.phrase}'" for cue in found if cue.words == words and cue.phrase)
        said.append(f"{words}: {phrases}" if phrases else words)
    tone = None
    if not (found or standing or is_about_buying(question)):
        tone = _PROMOTIONAL.search(f"{passage.title}\n{passage.snippet}", 0, _STUDY_CHARS)
    if tone:
        said.append(f"Promotional tone: '{tone[0]}'")
    flags = tuple(dict.fromkeys(cue.flag for cue in found))
    return Source(standing, marks=len(found), is_promotional=bool(tone), words=_sentences(said), flags=flags)


def _sentences(fragments: list[str]) -> str:
    return " ".join(f"{fragment}." for fragment in fragments if fragment)
