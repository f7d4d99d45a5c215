"""The local judge, with a cross-encoder of the user's choice in the place of both its models."""

from bisect import bisect_right
from collections.abc import Sequence

from rankfilter.domain.policy import CROSS_ENCODER
from rankfilter.judges.appraisal import KEPT, Appraisal
from rankfilter.judges.local import LocalJudge
from rankfilter.models.rankers import named_ranker

# The logit needed for 1, 2, ... 10. Rerankers are stern, and a wrong drop costs more than a wrong keep.
_STEPS = (-11, -10.5, -10, -9, -8, -7, -2, 2, 5, 8)


class CrossEncoderJudge(LocalJudge):
    @property
    def served_by(self) -> str:
        return self.task._setup.choice.model.removeprefix(CROSS_ENCODER)

    def prepare(self) -> None:
        named_ranker(self.served_by, self.task._setup.progress)

    def relevance(self, appraisals: Sequence[Appraisal]) -> list[tuple[int, str]]:
        ranker = named_ranker(self.served_by, self.task._setup.progress)
        logits = ranker.logits(self.task.question, [each.substance.text for each in appraisals])
        points = [bisect_right(_STEPS, logit) for logit in logits]
        return [(each, "Does not answer the question" * (each < KEPT)) for each in points]
