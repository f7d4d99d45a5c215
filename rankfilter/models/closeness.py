"""How close a text is to a question: on one scale for every language, and by a long text's best passage."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Candidate, Closeness
from rankfilter.errors import RankfilterError
from rankfilter.models.embedders import MULTILINGUAL, build_name
from rankfilter.models.languages import is_foreign, language_of
from rankfilter.models.similarity import CHUNK, similarities
from rankfilter.store import Store
from rankfilter.support.progress import Progress
from rankfilter.support.text import fair_length, fold

FLOOR = 0.25  # below this, a text is about something else

_VERSION = 2  # raise it when the scores change, so that certificates notice
# The multilingual model's cosines run higher, and lie closer together.
_MULTILINGUAL_FLOOR, _MULTILINGUAL_SPREAD = 0.62, 1.9
_LOST_IN_TRANSLATION = 0.04  # about how much lower a text's cosine is in another language than the question's
_LONG, _LONGEST_ABSTRACT = 600, 4_000  # characters
_PASSAGE_CHARS, _MOST_PASSAGES = 350, 60
_LUCK = 0.15  # about how far the best of many passages beats the whole by chance
_SENTENCE = re.compile(r"\S.{0,350}?(?:[.!?](?=\s)|[。！？\n]|\Z)|\S.{0,300}(?=\s)|\S.{0,150}", re.DOTALL)


class Text(NamedTuple):
    """A Text is a title and a body, to be compared with a question."""

    title: str
    body: str
    is_paper: bool = False  # so its body is an abstract, which is about one thing

    @property
    def whole(self) -> str:
        return f"{self.title} {self.body}".strip()


class Match(NamedTuple):
    """A Match is a text's closeness to a question, with the passage that earned it."""

    score: float
    passage: str  # the part of the body that scored: all of it, unless one passage is much closer


def fingerprint(embedder: str) -> str:
    """Return a string that changes whenever this embedder's scores would."""
    builds = [embedder, MULTILINGUAL] if embedder == DEFAULT_EMBEDDER else [embedder]
    return f"{' '.join(map(build_name, builds))} {_VERSION}"


def model_for(embedder: str, question: str, language: str) -> str:
    """Return the model for a text in this language. Only the default embedder is ever replaced."""
    if embedder == DEFAULT_EMBEDDER and (is_foreign(language) or is_foreign(language_of(question))):
        return MULTILINGUAL
    return embedder


def of_candidates(
    store: Store, embedder: str, question: str, candidates: Sequence[Candidate], progress: Progress
) -> list[Closeness]:
    """Return each candidate's closeness to the question.

    If the multilingual model is unavailable, the texts that need it get no score, and the error message.
    """
    languages = [language_of(f"{c.title} {c.snippet}") for c in candidates]
    models = [model_for(embedder, question, language) for language in languages]
    found: dict[int, Closeness] = {}
    for model in dict.fromkeys(models):
        places = [place for place, each in enumerate(models) if each == model]
        texts = [_text_of(candidates[place]) for place in places]
        try:
            scored = matches(store, model, question, texts, progress, rescaled=model != embedder)
        except RankfilterError as error:
            if model == embedder:
                raise
            found |= {place: Closeness(None, languages[place], str(error)) for place in places}
            continue
        for place, match in zip(places, scored, strict=True):
            is_address = not (candidates[place].title or candidates[place].snippet)
            # An address says too little to be dropped for. Its page can still be read.
            score = round(FLOOR + max(match.score, 0) / 2, 6) if is_address else match.score
            found[place] = Closeness(score, languages[place])
    return [found[place] for place in range(len(candidates))]


def scores_of(
    store: Store, embedder: str, question: str, candidates: Sequence[Candidate], progress: Progress
) -> list[float]:
    """Return each candidate's score, and raise if any has none, for a measure that needs them all."""
    scores = []
    for each in of_candidates(store, embedder, question, candidates, progress):
        if each.score is None:
            raise RankfilterError(each.problem)
        scores.append(each.score)
    return scores


def of_questions(
    store: Store, embedder: str, candidates: Mapping[str, Sequence[Candidate]], progress: Progress
) -> dict[str, list[Closeness]]:
    """Return the closeness of each question's candidates, with one report of progress for them all."""
    found: dict[str, list[Closeness]] = {question: [] for question in candidates}
    done, total = 0, sum(map(len, candidates.values()))
    for question, some in candidates.items():
        for start in range(0, len(some), CHUNK):
            progress("Embedding", done + start, total)
            found[question] += of_candidates(store, embedder, question, some[start : start + CHUNK], progress)
        done += len(some)
    return found


def matches(
    store: Store, model: str, question: str, texts: Sequence[Text], progress: Progress, *, rescaled: bool
) -> list[Match]:
    """Score texts with one model. `rescaled` puts the multilingual model's cosines on the English scale."""

    def scored(wanted: list[str]) -> dict[str, float]:
        cosines = similarities(store, model, question, wanted, progress)
        if rescaled:
            cosines = [_on_the_english_scale(question, *pair) for pair in zip(wanted, cosines, strict=True)]
        return dict(zip(wanted, cosines, strict=True))

    passages = [_passages(question, text) for text in texts]
    cosines = scored([*(text.whole for text in texts), *(passage for some in passages for passage in some)])
    found = []
    for text, some in zip(texts, passages, strict=True):
        score, passage = cosines[text.whole], text.body
        if some:
            best = max(some, key=cosines.__getitem__)
            # A passage that is on the subject always saves its text from being dropped.
            by_passage = max(cosines[best] - _LUCK, min(cosines[best], FLOOR))
            if by_passage > score:
                score, passage = by_passage, best
            if score < FLOOR:  # the answer may be one sentence, which its neighbours drown
                sentence, cosine = max(scored(sentences(best)).items(), key=lambda item: item[1])
                if cosine - _LUCK > score:
                    score, passage = cosine - _LUCK, sentence
        if rescaled and not text.body and score < 0.35:
            score = 0.35 - (0.35 - score) / 3  # this model sees too little in a bare title to drop it soon
        found.append(Match(round(score, 6), passage))
    return found


def sentences(text: str) -> list[str]:
    """Return a text's sentences. One that is very long comes in parts."""
    return [sentence.strip() for sentence in _SENTENCE.findall(text)]


def _on_the_english_scale(question: str, text: str, cosine: float) -> float:
    """Convert a cosine of the multilingual model to the scale of the English one."""
    languages = {language_of(question), language_of(text)} - {""}
    if len(languages) == 2:
        cosine += _LOST_IN_TRANSLATION
    return min(FLOOR + (cosine - _MULTILINGUAL_FLOOR) * _MULTILINGUAL_SPREAD, 1)


def _text_of(candidate: Candidate) -> Text:
    if not (candidate.title or candidate.snippet):
        return Text("", candidate.url)
    return Text(candidate.title, candidate.snippet, bool(candidate.scholarly))


def _passages(question: str, text: Text) -> list[str]:
    """Split a long text into passages of a few sentences. A short text gives none.

    Of a very long text, only the passages with most of the question's words are returned.
    """
    length = fair_length(text.body)
    if length <= (_LONGEST_ABSTRACT if text.is_paper else _LONG):
        return []
    spans: list[tuple[int, int]] = []
    room = _PASSAGE_CHARS * len(text.body) // length  # less in scripts where a character says more
    for sentence in _SENTENCE.finditer(text.body):
        if spans and sentence.end() - spans[-1][0] <= room:
            spans[-1] = (spans[-1][0], sentence.end())
        else:
            spans.append(sentence.span())
    passages = [text.body[start:end].strip() for start, end in spans]
    if len(passages) > _MOST_PASSAGES:
        asked = {word[:5] for word in re.findall(r"[\u3040-\u9fff]{2}|\w{4,}", fold(question))}
        passages.sort(key=lambda passage: -sum(map(fold(passage).__contains__, asked)))
    return passages[:_MOST_PASSAGES]
