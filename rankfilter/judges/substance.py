"""What a passage says beyond the question. Both local models reward repeating it, as spam is written to."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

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
# Many scripts write vowels as marks, which Python does not count as letters.
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u1000-\u103e\u1780-\u17d3"
_WORD = re.compile(rf"[\u3040-\u9fff]|(?:[^\W\u3040-\u9fff]|[{_MARKS}])++")
_SENTENCE_END = re.compile(r"(?<=[.!?…।؟])\s+|(?<=[。！？])|\n| \| ")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")
_WITHIN_A_SENTENCE = re.compile(r"[\w,] ")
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
    """Return the words that carry meaning, stemmed so that the forms of a word match."""
    return [_stem(word) for word in _WORD.findall(fold(text)) if word not in _EMPTY]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", _NUMBERS.get(word, word))[:6]


@dataclass(frozen=True)
class Substance:
    """A Substance is what remains of a passage without the sentences that only repeat the question."""

    title: str  # empty if it adds nothing
    body: str
    body_echoes: bool  # something was left out of the body
    stuffed: bool  # some sentence is stuffed with the question's words


def substance(question: str, title: str, snippet: str) -> Substance:
    """Return a passage without the sentences that only repeat the question, or are stuffed with its words."""
    asked = frozenset(terms(question))
    heading, body = (_sentences(question, text[:_MAX_CHARS]) for text in (title, snippet))
    stuffed = {sentence for sentence in (*heading, *body) if _is_stuffed(asked, sentence)}

    def adds(sentence: str) -> bool:
        words = set(terms(sentence))
        new = {word for word in words - asked if not _YEAR.fullmatch(word)}
        return sentence not in stuffed and (len(new) >= 2 or 2 * len(words & asked) < len(asked))

    kept_heading = list(filter(adds, heading))
    kept_body = [
        each for each in body if adds(each) or (each not in stuffed and _is_short_answer(asked, each))
    ]
    # A text that lost nothing is returned unchanged, so that its vector from the embedding stage is reused.
    return Substance(
        title=title if kept_heading == heading else " ".join(kept_heading),
        body=snippet if kept_body == body else " ".join([*kept_body, snippet[_MAX_CHARS:]]).strip(),
        body_echoes=kept_body != body,
        stuffed=bool(stuffed),
    )


def best_sentence(question: str, text: str) -> str:
    """Return the sentence that is best to quote.

    It favours the question's words, other words and figures, and avoids sentences that are questions.
    """
    asked = set(terms(question))

    def merit(sentence: str) -> float:
        words = set(terms(sentence))
        points = len(words & asked) + min(len(words - asked), 10) / 5
        if re.search(r"\d", sentence):
            points += 0.9
        if sentence.endswith("?"):
            points -= 4
        return points

    return max(_sentences(question, text[:_MAX_CHARS]), key=merit, default="")


def repetition(question: str, text: str) -> float:
    """Return the share of a text's words that are the question's."""
    asked, words = set(terms(question)), terms(text[:_MAX_CHARS])
    return sum(word in asked for word in words) / max(len(words), 1)


def coverage(question: str, text: str) -> float:
    """Return the share of the question's words that a text has."""
    asked = set(terms(question))
    return len(asked.intersection(terms(text[:_MAX_CHARS]))) / max(len(asked), 1)


def _is_short_answer(asked: frozenset[str], sentence: str) -> bool:
    """Return True if a sentence may answer the question in one word, such as a name, a figure or a "no"."""
    if sentence.endswith("?") or _ASKING.match(sentence):
        return False
    new = [word for word in _WORD.findall(sentence) if set(terms(word)) - asked]
    named = any(word[0].isdigit() or word[0].isupper() for word in new) and not sentence.istitle()
    return bool(_YES_OR_NO.search(sentence)) or named or bool(new and _STATES.search(sentence))


def _sentences(question: str, text: str) -> list[str]:
    """Split a text into sentences. The question is one of its own, even where no mark ends it."""
    pieces, start = [], 0
    for end in _echo_ends(question, text):
        pieces.append(text[start:end])
        start = end
    pieces.append(text[start:])
    parts = (part for piece in pieces for part in _SENTENCE_END.split(piece))
    return [sentence for part in parts if (sentence := part.strip())]


def _echo_ends(question: str, text: str) -> Iterator[int]:
    """Yield the place after each copy of the question that runs on into other text."""
    asked = [word.lower() for word in _WORD.findall(question)]
    words = list(_WORD.finditer(text))
    spelled = [word[0].lower() for word in words]
    place = 0
    while asked and (after := place + len(asked)) < len(words):
        if spelled[place] != asked[0] or spelled[place:after] != asked:
            place += 1
            continue
        echo_start, next_start = words[place].start(), words[after].start()
        gap = text[words[after - 1].end() : next_start]
        is_separated = bool(gap) and not gap.strip(" :,;–—-")
        # Keywords may also be part of a real sentence, so they must open one, and another must follow.
        opens = not _WITHIN_A_SENTENCE.search(text[max(echo_start - 2, 0) : echo_start])
        another_follows = text[next_start].isupper() or spelled[after : after + len(asked)] == asked
        if is_separated and (_ASKING.match(question) or (opens and another_follows)):
            yield next_start
        place = after


def _is_stuffed(asked: frozenset[str], sentence: str) -> bool:
    """Return True if a sentence consists mostly of the question's words, repeated."""
    words = terms(sentence)
    repeats = Counter(word for word in words if word in asked)
    if repeats.total() - len(repeats) >= 4 and repeats.total() > 0.75 * len(words):
        return True
    thrice = sum(count >= 3 for count in repeats.values())
    return thrice >= min(2, len(asked)) > 0 and repeats.total() > 0.55 * len(words)
