"""The local judge, with a cross-encoder of the user's choice in the place of its own models."""

from collections.abc import Sequence

import numpy as np

from rankfilter.domain.policy import CROSS_ENCODER
from rankfilter.judge import Passage
from rankfilter.judges.local import LocalJudge
from rankfilter.judges.relevance import KEPT, Relevance
from rankfilter.judges.substance import Substance
from rankfilter.models.rankers import named_ranker

# The logits that map to the scores 0, 1, ... 10. They are lenient, since rerankers are strict,
# and a wrong drop costs more than a wrong keep.
_STEPS = (-11.5, -11, -10.5, -10, -9, -8, -7, -2, 2, 5, 8)


class CrossEncoderJudge(LocalJudge):
    """A CrossEncoderJudge is a local judge that takes relevance from the reranker that the policy names."""

    @property
    def served_by(self) -> str:
        return self.task.model.removeprefix(CROSS_ENCODER)

    def prepare(self) -> None:
        named_ranker(self.served_by, self.task.progress)

    def relevance(
        self, passages: Sequence[Passage], substances: Sequence[Substance]
    ) -> list[Relevance | str]:
        ranker = named_ranker(self.served_by, self.task.progress)
        texts = [f"{each.title} {each.body}".strip() for each in substances]
        found: list[Relevance | str] = []
        for added, text, logit in zip(
            substances, texts, ranker.logits(self.task.question, texts), strict=True
        ):
            points = float(np.interp(logit, _STEPS, range(11))) if text else 1
            remark = "Does not answer the question." if points < KEPT else ""
            found.append(Relevance(points, added.body, max(points - KEPT, 0) / 2, remark))
        return found
