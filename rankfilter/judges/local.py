"""The judge that needs no key: a small ranking model blended with the embedding. It is not an LLM.

docs/measurements.md has the figures behind the constants.
"""

import re
import threading
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Judgment
from rankfilter.judge import Judge, Passage
from rankfilter.models.loading import HubModel
from rankfilter.models.similarity import similarities
from rankfilter.support.text import FILLER, digest, fold, shorten

CROSS_ENCODER = HubModel(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    (
        "config.json",
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
        "special_tokens_map.json",
    ),
)
_MAX_TOKENS = 160  # a long text's opening ranks as well as the whole or its best passage, and costs less
_NEUTRAL_LOGIT = -5.0
_LOGIT_WEIGHT = 0.025
_STEPS = (0.05, 0.10, 0.15, 0.20, 0.24, 0.28, 0.36, 0.48, 0.70, 1.00)  # the blend needed for 1, 2, ... 10
_SCALE = (CROSS_ENCODER.revision, _MAX_TOKENS, _NEUTRAL_LOGIT, _LOGIT_WEIGHT, _STEPS)


def blended_score(similarity: float, logit: float) -> int:
    """A high logit raises the score, but a low one does not lower it: the model's logits sink on a review's
    question, and on a paraphrase, even for what reviewers keep."""
    return bisect_right(_STEPS, similarity + _LOGIT_WEIGHT * max(logit - _NEUTRAL_LOGIT, 0))


class RankingModel:
    def __init__(self, folder: Path) -> None:
        from sentence_transformers import CrossEncoder
        from transformers.utils import logging

        logging.disable_progress_bar()
        self._model = CrossEncoder(str(folder), max_length=_MAX_TOKENS, local_files_only=True)
        self._lock = threading.Lock()  # its tokenizer refuses two threads at once

    def logits(self, question: str, texts: Sequence[str]) -> list[float]:
        with self._lock:
            pairs = [(question, text[: _MAX_TOKENS * 30]) for text in texts]
            return [
                float(logit) for logit in self._model.predict(pairs, batch_size=8, show_progress_bar=False)
            ]


class LocalJudge(Judge):
    def cache_key(self, passage: Passage) -> str:
        return digest(_SCALE, self.task.question, passage.text)

    def judge(self, passages: Sequence[Passage]) -> list[Judgment]:
        question, setup, texts = self.task.question, self.task._setup, [passage.text for passage in passages]
        logits = CROSS_ENCODER.load(RankingModel, setup.progress).logits(question, texts)
        # Whatever the policy's embedder, since the scale was chosen on the default's cosines.
        cosines = similarities(setup.workspace.store, DEFAULT_EMBEDDER, question, texts, setup.progress)
        return [
            Judgment(
                blended_score(cosine, logit), describe_match(question, passage), CROSS_ENCODER.repository
            )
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
