"""Version 1 of the local judge, which stored policies keep. Nothing that affects its scores may change."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Judgment
from rankfilter.judge import Judge, Passage
from rankfilter.models.rankers import MAX_TOKENS, MS_MARCO, full_ranker
from rankfilter.models.similarity import similarities
from rankfilter.support.text import FILLER, digest, fold, shorten

# Chosen on the six sets of docs/measurements.md.
_NEUTRAL_LOGIT = -5.0
_LOGIT_WEIGHT = 0.025
_STEPS = (0.05, 0.10, 0.15, 0.20, 0.24, 0.28, 0.36, 0.48, 0.70, 1.00)  # the blend needed for 1, 2, ... 10
_SCALE = (MS_MARCO.revision, MAX_TOKENS, _NEUTRAL_LOGIT, _LOGIT_WEIGHT, _STEPS)


def blended_score(similarity: float, logit: float) -> int:
    """A high logit raises the score, but a low one does not lower it: the model's logits sink on a review's
    question, and on a paraphrase, even for what reviewers keep."""
    return bisect_right(_STEPS, similarity + _LOGIT_WEIGHT * max(logit - _NEUTRAL_LOGIT, 0))


class FirstLocalJudge(Judge):
    def cache_key(self, passage: Passage) -> str:
        return digest(_SCALE, self.task.question, passage.text)

    def judge(self, passages: Sequence[Passage]) -> list[Judgment]:
        question, setup, texts = self.task.question, self.task._setup, [passage.text for passage in passages]
        logits = full_ranker(setup.progress).logits(question, texts)
        # Whatever the policy's embedder, since the scale was chosen on the default's cosines.
        cosines = similarities(setup.workspace.store, DEFAULT_EMBEDDER, question, texts, setup.progress)
        return [
            Judgment(blended_score(cosine, logit), describe_match(question, passage), MS_MARCO.repository)
            for passage, cosine, logit in zip(passages, cosines, logits, strict=True)
        ]


def describe_match(question: str, passage: Passage) -> str:
    """The models give no reasons, so this states a fact that the reader can check."""
    asked = _words(question) - FILLER
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？])|\n", passage.snippet)
    best = max(sentences, key=lambda sentence: len(asked & _words(sentence)))
    if asked & _words(best):
        return f"Best word match: “{shorten(best, 240)}”"
    if asked & _words(passage.title):
        return "Only the title has key words of the question as written."
    return "Scored on meaning: no key word of the question appears as written."


def _words(text: str) -> set[str]:
    # Chinese and Japanese have no spaces, so each of their characters counts as a word.
    return set(re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", fold(text)))
