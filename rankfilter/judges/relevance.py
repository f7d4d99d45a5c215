"""Judging relevance: how well what a text adds to the question answers it. This never looks at the source.

docs/measurements.md has the figures behind its constants.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.errors import RankfilterError
from rankfilter.judge import Passage
from rankfilter.judges.substance import Substance, coverage, repetition
from rankfilter.models import closeness
from rankfilter.models.closeness import FLOOR, Match, Text
from rankfilter.models.embedders import MULTILINGUAL
from rankfilter.models.languages import language_of
from rankfilter.models.rankers import quantized_ranker
from rankfilter.store import Store
from rankfilter.support.progress import Progress

KEPT = 6  # the lowest score that the default policy keeps

_WEAKEST, _STRONGEST = -0.15, 1.05  # the strengths that make a relevance of 6 and of 10
_CLOSE_ENOUGH = 0.6  # a cosine above this is more often repetition than a better answer
_FLOOR_WITHOUT_TITLE = 0.15  # a page may name its subject only in a title that repeats the question


class Relevance(NamedTuple):
    """A Relevance says how well a passage answers the question, whatever its source."""

    points: float  # from 0 to 10
    passage: str  # the part of the snippet that scored
    on_subject: float = 0  # from 0 to 2: whether it is about the same thing, in whatever words
    remark: str = ""


def judge_relevance(
    store: Store,
    question: str,
    passages: Sequence[Passage],
    substances: Sequence[Substance],
    progress: Progress,
) -> list[Relevance | str]:
    """Return each passage's relevance, or an error message where it could not be judged."""
    # This uses the default embedder whatever the policy names, since the scale was chosen on its cosines.
    languages = [language_of(f"{each.title} {each.snippet}") for each in passages]
    models = [closeness.model_for(DEFAULT_EMBEDDER, question, language) for language in languages]
    found: dict[int, Relevance | str] = {}
    for model in dict.fromkeys(models):
        places = [place for place, each in enumerate(models) if each == model]
        pairs = [(passages[place], substances[place]) for place in places]
        try:
            judged = _with_model(store, model, question, pairs, progress)
            found |= zip(places, judged, strict=True)
        except RankfilterError as error:
            found |= dict.fromkeys(places, str(error))
    return [found[place] for place in range(len(passages))]


def _with_model(
    store: Store, model: str, question: str, pairs: Sequence[tuple[Passage, Substance]], progress: Progress
) -> list[Relevance]:
    """Return the relevance of passages that share an embedder, from their cosines and the ranker's logits."""
    in_english = model != MULTILINGUAL
    texts = [Text(added.title, added.body, passage.kind == "academic") for passage, added in pairs]
    matches = closeness.matches(store, model, question, texts, progress, rescaled=not in_english)
    found = [_without_ranking(*pair, match) for pair, match in zip(pairs, matches, strict=True)]
    best = {
        place: f"{texts[place].title} {match.passage}".strip()
        for place, match in enumerate(matches)
        if found[place] is None
    }
    if in_english and best:
        logits = quantized_ranker(progress).logits(question, list(best.values()))
    else:  # the ranking model reads only English, so other texts get its usual logit for their cosine
        logits = [21 * matches[place].score - 12 for place in best]

    for (place, text), logit in zip(best.items(), logits, strict=True):
        cosine = matches[place].score
        strength = min(cosine, _CLOSE_ENOUGH) + 0.3 * max(cosine - _CLOSE_ENOUGH, 0) + logit / 30
        if in_english:  # both models reward the question's own words, which is not yet an answer
            strength -= 0.25 * min(repetition(question, text) - 0.2, 0.2)
        share = min(max((strength - _WEAKEST) / (_STRONGEST - _WEAKEST), 0), 1)

        if pairs[place][0].site:
            # Spam uses the question's words and a study often does not, so the cosine counts for most.
            on_subject = 0.4 * share + 2 * min(cosine, 0.5) + 0.3 * cosine
            if in_english:  # a search engine also finds pages that only share the words
                on_subject -= max(coverage(question, text) - cosine - 0.1, 0)
        else:
            on_subject = 1.2 * share + min(cosine, 0.5)
        found[place] = Relevance(KEPT + 4 * share, matches[place].passage, max(on_subject, 0))
    return [each for each in found if each is not None]


def _without_ranking(passage: Passage, added: Substance, match: Match) -> Relevance | None:
    """Return the relevance of a passage that the ranking model need not see, or None."""
    if not (passage.title or passage.snippet):
        return Relevance(KEPT, "", remark="There is only its address to judge by.")
    if not (added.title or added.body):
        return Relevance(1, "", remark="Only repeats the question.")
    title_echoes = added.title != passage.title
    floor = _FLOOR_WITHOUT_TITLE if title_echoes and not added.body_echoes else FLOOR
    if match.score >= floor:
        return None
    remark = "Far from the question."
    if title_echoes or added.body_echoes:
        remark = "Repeats the question, and the rest is about something else."
    return Relevance((KEPT - 0.1) * max(match.score, 0) / FLOOR, match.passage, remark=remark)
