"""The judge that needs no key. Two small models say how close a text is, and cues do the rest.

docs/measurements.md has the figures behind its constants.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Judgment
from rankfilter.judge import Judge, Passage
from rankfilter.judges.appraisal import KEPT, Appraisal
from rankfilter.judges.cues import signs
from rankfilter.models.embedders import MINILM
from rankfilter.models.rankers import MS_MARCO, prepare_quantized, quantized_ranker
from rankfilter.models.similarity import similarities
from rankfilter.support.text import digest

# The cosine needed for 1, 2, ... 7. Closer than that is more often repetition than a better answer.
_STEPS = (0.05, 0.10, 0.15, 0.20, 0.225, 0.25, 0.42)
_SURE = 0.5  # from this cosine on, the ranking model has no say
_FAINT = 0.38
_NO_ANSWER, _HARDLY_AN_ANSWER = -9.0, -5.5  # logits
_SNIPPET_CHARS = 500  # a longer text has most of a question's words anyway
ECHO = (1, "Only repeats the question")


class LocalJudge(Judge):
    # Raise the number when the code's scores change. The digest follows the models and the cues by itself.
    version = f"2.{digest(MINILM.revision, MS_MARCO.revision, signs())[:6]}"

    def cache_key(self, passage: Passage) -> str:
        name, shown = self.task._setup.choice.model, (passage.title, passage.text, passage.site, passage.kind)
        return digest(name, self.version, self.task.question, shown)

    def batches(self, passages: Sequence[Passage]) -> Sequence[Sequence[Passage]]:
        if passages:
            self.prepare()
        return super().batches(passages)

    def prepare(self) -> None:
        """Even if no passage needs the ranking model, so that later runs work offline."""
        prepare_quantized(self.task._setup.progress)

    def judge(self, passages: Sequence[Passage]) -> list[Judgment]:
        appraisals = [Appraisal(self.task.question, passage) for passage in passages]
        adding = [each for each in appraisals if each.substance.text]
        relevance = dict(zip(adding, self.relevance(adding), strict=True))
        return [Judgment(*each.verdict(*relevance.get(each, ECHO)), self.served_by) for each in appraisals]

    @property
    def served_by(self) -> str:
        return f"the local judge, version {self.version}"

    def relevance(self, appraisals: Sequence[Appraisal]) -> list[tuple[int, str]]:
        """Of what each adds to the question, from 0 to 10, with any remark."""
        question, setup = self.task.question, self.task._setup
        texts = [each.substance.text for each in appraisals]
        # Whatever the policy's embedder, since the scale was chosen on the default's cosines.
        cosines = similarities(setup.workspace.store, DEFAULT_EMBEDDER, question, texts, setup.progress)
        # The ranking model costs as much again, so it is asked only where it could change the score.
        doubtful = [
            each
            for each, cosine in zip(appraisals, cosines, strict=True)
            if (best := each.verdict(*_relevance(each, cosine, 0))[0]) >= KEPT
            and best != each.verdict(*_relevance(each, cosine, -math.inf))[0]
        ]
        logits = {}
        if doubtful:
            found = quantized_ranker(setup.progress).logits(
                question, [each.substance.text for each in doubtful]
            )
            logits = dict(zip(doubtful, found, strict=True))
        return [
            _relevance(each, cosine, logits.get(each, 0))
            for each, cosine in zip(appraisals, cosines, strict=True)
        ]


def _relevance(appraisal: Appraisal, cosine: float, logit: float) -> tuple[int, str]:
    points, added = bisect_right(_STEPS, cosine), appraisal.substance
    title_is_question = bool(appraisal.passage.title) and not added.title
    if points < KEPT:
        repeats = len(added.text) < len(appraisal.passage.text) - 5
        return (
            points,
            "Only repeats the question; the rest is about something else"
            if repeats
            else "Far from the question",
        )
    shared = len(added.shared) / max(len(added.asked), 1)
    if cosine < _FAINT and shared >= 0.65 and len(added.shared) >= 4 and len(added.text) < _SNIPPET_CHARS:
        return KEPT - 1, "Has the question's words, but is about something else"
    # The ranking model sees nothing in a paraphrase, nor in a text whose subject was in its title.
    if cosine >= _SURE or title_is_question or appraisal.has_known_publisher or appraisal.findings:
        return points, ""
    if cosine < _FAINT and logit < _NO_ANSWER and not re.search(r"\d ?(%|per ?cent)", added.text):
        return KEPT - 1, "Only loosely related, and does not answer"
    if points > KEPT and logit < _HARDLY_AN_ANSWER and shared >= 0.25:
        return KEPT, "On the subject, but hardly an answer"
    return points, ""
