"""A question as a search needs it: its key words, or its Boolean expression."""

import re

from rankfilter.support.text import FILLER

# A word runs to the next space or mark, so that it keeps the vowel signs of Indic scripts.
_LETTERS = r"[^\s!-/:-@\[-`{-~¡«»¿‐-‧、。！，：；？]+"
_WORD = re.compile(rf"(?:(?<!\S)\.(?=[A-Z]))?{_LETTERS}(?:[.&]{_LETTERS})*(?:\+\+|[+#](?!\w))?")
_TOKEN = re.compile(r'"[^"]*"|[()]|[^\s()"]+')
_OPERATORS = ("AND", "OR", "NOT")
_ASKING = re.compile(r"(?i)(how|what|why|wh(en|ere|ich)|is|are|does|do|can|should) ")
# After one of these, "a" is part of a name and not the article, as in "vitamin a".
_LETTERED = {
    "vitamin",
    "hepatitis",
    "influenza",
    "type",
    "group",
    "class",
    "series",
    "plan",
    "grade",
    "haemophilia",
}


def keywords(question: str) -> list[str]:
    """Return the question's key words in lower case.

    Filler words are left out, as are whatever NOT excludes and any mark that a search takes for syntax.
    """
    text = re.sub(r"['’]s\b", "", wanted(question))
    found = list(_WORD.finditer(text))
    words = [each[0].lower() for each in found]
    # Where every word has a capital, that says nothing of one of them.
    has_case = any(each[0].islower() for each in found)

    def is_subject(place: int) -> bool:
        """Return True unless the word at this place is filler. "WHO" and the "A" of "vitamin A" are not."""
        word = found[place][0]
        before = text[: found[place].start()].rstrip()
        if words[place] not in FILLER:
            return True
        if word in _OPERATORS:
            return False
        if word == "a" and place:
            return words[place - 1] in _LETTERED or place == len(words) - 1
        if text.startswith("-", found[place].end()) and word.isupper():  # A-fib
            return True
        starts = not before or before[-1] in ".?!:"
        if word.isupper() and (len(word) > 1 or not starts):
            return not text.isupper() or words[place - 1] in (*_LETTERED, "the")
        return not starts and (
            (has_case and word.istitle()) or words[place - 1 : place + 1] == ["the", "who"]
        )

    return list(dict.fromkeys([word for place, word in enumerate(words) if is_subject(place)] or words))


def is_boolean(question: str) -> bool:
    """Return True if the question has operators in capitals.

    A question that reads as a sentence does not count, since its capitals are only emphasis.
    """
    is_sentence = _ASKING.match(question) and not re.search(r'["(]', question)
    return not is_sentence and any(token in _OPERATORS for token in _TOKEN.findall(_straight(question))[1:-1])


def wanted(question: str) -> str:
    """Return a Boolean question without its syntax and what NOT excludes, and any other as it is.

    This is for a search that takes no syntax, which would look for the very words that are excluded.
    """
    if not is_boolean(question):
        return question
    kept: list[str] = []
    depth = 0  # of the brackets after a NOT
    excluding = False
    for token in _TOKEN.findall(_straight(question)):
        if excluding:
            if token == "(":
                depth += 1
            elif token == ")":
                depth -= 1
            excluding = depth > 0
        elif token == "NOT":
            excluding = True
        elif token not in (*_OPERATORS, "(", ")"):
            kept.append(token.strip('"'))
    return " ".join(kept) or question


def expression(question: str) -> str:
    """Return the question as a query for a service that needs every word to match.

    The service must take phrases, brackets, AND, OR and NOT.
    """
    question = _straight(question)
    if is_boolean(question) and _is_balanced(question):
        return " ".join(re.sub(r"[?*:~|\\]", " ", question).split())
    phrases = [" ".join(_WORD.findall(p.lower())) for p in re.findall(r'"([^"]*)"', wanted(question))]
    phrases = [phrase for phrase in phrases if " " in phrase]
    quoted = set(" ".join(phrases).split())
    return " ".join([*(f'"{p}"' for p in phrases), *(w for w in keywords(question) if w not in quoted)])


def _straight(question: str) -> str:
    return re.sub("[“”„]", '"', question)


def _is_balanced(question: str) -> bool:
    tokens = _TOKEN.findall(question)
    return question.count('"') % 2 == 0 and tokens.count("(") == tokens.count(")")
