"""What a question is after, as far as its wording tells. The patterns know English, and a few words more."""

import re
from typing import Literal

Purpose = Literal["answers", "evidence"]
PurposeChoice = Literal["auto", "answers", "evidence"]

_MOST_WORDS = 30  # a longer request asks several things, and one word of it tells little
_NAMES_RESEARCH = re.compile(
    r"\b(evidence|studies|meta-analys[ie]s|systematic reviews?|(clinical|randomi[sz]ed) trials?|"
    r"(research|science) (says?|shows?|on)|efficacy|effectiveness|prevalence|trade-?offs|"
    r"(?<!side )(effects?|impacts?) (of|on|do|does)|(associated|correlated) with|risks? (of|factors?)|"
    r"\w+(tion|ity|ence) rates?|be (reduced|prevented|improved)|"
    r"safe (level|dose|for|to))\b",
    re.IGNORECASE,
)
# As in "Does exercise reduce blood pressure?"
_ASKS_FOR_AN_EFFECT = re.compile(
    r"(how (well |much )?)?(do|does|did|can|is|are) (?!(i|you|we|my|this)\b).*\b"
    r"(improve|reduce|increase|decrease|raise|lower|boost|affect|cause|prevent|treat|cure|benefit|help|"
    r"harm|outperform|work|effective|harmful|healthier|safer?|(linked|leads?) to)\b",
    re.IGNORECASE,
)
_HOW_IT_WORKS = re.compile(r"how (do|does|did) .*\bwork\W*$", re.IGNORECASE)
_BUYING = re.compile(
    r"\b(buy|buying|purchas\w*|shop|shopping|pric(e|es|ing)|costs?|cheap\w*|afford\w*|deals?|discounts?|"
    r"refunds?|warranty|subscription|for sale|best|recommend\w*|products?|brands?|hire|rental|hotels?|"
    r"kaufen|preise?|acheter|prix|comprar|precio|kopen)\b|[$€£]\s?\d|[买買]|价格|多少钱",
    re.IGNORECASE,
)
_LATEST = re.compile(
    r"\b(latest|newest|breaking|most recent|right now|yesterday|tonight|last night|this (week|morning)|"
    r"(next|last) week|news (on|about|today)|(what|any) (is |are )?(new|updates?)|happening|"
    r"neuesten?|aktuelle[ns]?|dernières nouvelles|últimas noticias|laatste nieuws)\b|最新",
    re.IGNORECASE,
)


def purpose_of(question: str, choice: PurposeChoice = "auto") -> Purpose:
    """Return the purpose that was chosen, or else the one that the wording suggests; in doubt, "answers"."""
    if choice != "auto":
        return choice
    if len(question.split()) > _MOST_WORDS:
        return "answers"
    if _NAMES_RESEARCH.search(question):
        return "evidence"
    if _ASKS_FOR_AN_EFFECT.match(question) and not _HOW_IT_WORKS.match(question):
        return "evidence"
    return "answers"


def is_about_buying(question: str) -> bool:
    """Return True if a page that sells may be just what the question wants."""
    return bool(_BUYING.search(question))


def asks_for_the_latest(question: str) -> bool:
    """Return True if a newer source is a better one."""
    return bool(_LATEST.search(question))
