"""What a passage says beyond the question. Both local models reward repeating it, as spam is written to."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rankfilter.support.text import fold

# Words that add nothing by themselves: grammar, and the patter that leads up to an answer.
_EMPTY = frozenset(
    """a about actually after all also am an and any anyone are as at be because been before being but by
    can could did do does doing for from get gets had has have he her here his how i if in into is
    it its just let many may me might more most much my no not now of on one or other our out over
    really s she should so some such t than that the their them then there these they this those to
    too up us very vs was we were what when where whether which while who whom why will with would
    yes you your answer answered answers article ask asked asking asks best blog click complete
    discover everything explained explore facts faq find guide know learn looking need often
    overview page people post question questions read searching see solved tips today top topic
    truth ultimate understand want wonder wondered wondering
    """.split()  # noqa: SIM905
)
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])|\n| \| ")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")
_YEAR = re.compile(r"20\d\d")
_NUMBERS = dict(
    zip(
        ["2", "3", "4", "5", "6", "7", "8", "9", "10"],
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        strict=True,
    )
)
_ASKING = re.compile(r"(how|what|why|wh(o|en|ere|ich)|do|does|did|is|are|can|should|will)\b", re.IGNORECASE)
_YES_OR_NO = re.compile(r"^(Yes|No)\b|\b(not|never|cannot)\b|n['’]t\b")
_STATES = re.compile(r"\b(is|are|was|were|has|have|by|from)\b")
_MAX_CHARS = 4_000  # more than either model reads


def terms(text: str) -> list[str]:
    """The words that carry meaning, cut so that a word's forms meet."""
    return [_stem(word) for word in _WORD.findall(fold(text)) if word not in _EMPTY]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", _NUMBERS.get(word, word))[:6]


@dataclass(frozen=True)
class Substance:
    title: str  # empty if it adds nothing
    sentences: tuple[str, ...]  # of the snippet: those that add something
    stuffed: bool
    asked: frozenset[str]  # the question's terms

    @cached_property
    def text(self) -> str:
        return " ".join((self.title, *self.sentences)).strip()

    @cached_property
    def shared(self) -> frozenset[str]:
        return self.asked.intersection(terms(self.text))

    @cached_property
    def best_sentence(self) -> str:
        """The statement that has most of the question's subject, figures, and words of its own."""

        def merit(sentence: str) -> float:
            words = set(terms(sentence))
            figure, asks = bool(re.search(r"\d", sentence)), sentence.endswith("?")
            return len(words & self.asked) + min(len(words - self.asked), 10) / 5 + 1.5 * figure - 4 * asks

        return max(self.sentences, key=merit, default="")


def substance(question: str, title: str, snippet: str) -> Substance:
    asked = frozenset(terms(question))
    heading, body = (_sentences(question, text[:_MAX_CHARS]) for text in (title, snippet))
    stuffed = [sentence for sentence in (*heading, *body) if _is_stuffed(asked, sentence)]

    def adds(sentence: str) -> bool:
        words = set(terms(sentence))
        new = {word for word in words - asked if not _YEAR.fullmatch(word)}
        return sentence not in stuffed and (len(new) >= 2 or 2 * len(words & asked) < len(asked))

    return Substance(
        " ".join(filter(adds, heading)),
        tuple(each for each in body if adds(each) or (each not in stuffed and _is_short_answer(asked, each))),
        bool(stuffed),
        asked,
    )


def _is_short_answer(asked: frozenset[str], sentence: str) -> bool:
    """One word may be the whole answer, as a name, a figure or a "no" is."""
    if sentence.endswith("?") or _ASKING.match(sentence):
        return False
    new = [word for word in _WORD.findall(sentence) if set(terms(word)) - asked]
    named = any(word[0].isdigit() or word[0].isupper() for word in new) and not sentence.istitle()
    return bool(_YES_OR_NO.search(sentence)) or named or bool(new and _STATES.search(sentence))


def _sentences(question: str, text: str) -> list[str]:
    """The question is a sentence of its own, even where no mark ends it."""
    spelled = r"\W+".join(map(re.escape, _WORD.findall(question)))
    asks = _ASKING.match(question)
    # Keywords may also be part of a real sentence, so they must open one, and another must follow.
    before, after = (r"\b", "") if asks else (r"(?<![\w,] )\b", rf"(?=[A-Z]|(?i:{spelled}))")
    if spelled:
        text = re.sub(rf"{before}((?i:{spelled}))[\s:,;–—-]+{after}", "\\1\n", text)
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def _is_stuffed(asked: frozenset[str], sentence: str) -> bool:
    words = terms(sentence)
    repeats = Counter(word for word in words if word in asked)
    if repeats.total() - len(repeats) >= 4 and repeats.total() > 0.75 * len(words):
        return True
    thrice = sum(n >= 3 for n in repeats.values())
    return thrice >= min(2, len(asked)) > 0 and repeats.total() > 0.55 * len(words)
