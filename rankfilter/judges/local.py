"""The judge that needs no key. It combines relevance and the source, once for each purpose."""

import math
from collections.abc import Sequence

from rankfilter.domain.dates import first_day
from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.purposes import Purpose, asks_for_the_latest
from rankfilter.domain.records import Judgment, Parts
from rankfilter.judge import Judge, Passage
from rankfilter.judges.relevance import KEPT, Relevance, judge_relevance
from rankfilter.judges.source import Source, judge_source, signs
from rankfilter.judges.substance import Substance, best_sentence, substance
from rankfilter.judges.task import WorkspaceTask
from rankfilter.models import closeness
from rankfilter.models.rankers import MS_MARCO, prepare_quantized
from rankfilter.support.text import counted, digest, shorten

_MARKS_THAT_DROP = {"answers": 3, "evidence": 2}
_LOW = KEPT + 0.3  # scores below this are squeezed, so that they stay kept and in their order
_UNDATED_DAYS, _OLDEST_DAYS = 90, 700


class LocalJudge(Judge):
    """A LocalJudge scores passages with models on this computer, by their relevance and their source."""

    task: WorkspaceTask
    # Raise the number when the code's scores change. The digest follows the models and the cues by itself.
    version = f"3.{digest(closeness.fingerprint(DEFAULT_EMBEDDER), MS_MARCO.revision, signs())[:6]}"
    batch_size = 64  # the cores wait for each other at the end of a batch

    def cache_key(self, passage: Passage) -> str:
        shown = (passage.title, passage.text, passage.site, passage.kind, self._age(passage))
        return digest(self.task.model, self.version, self.task.question, shown)

    def batches(self, passages: Sequence[Passage]) -> Sequence[Sequence[Passage]]:
        if passages:
            self.prepare()
        return super().batches(passages)

    def prepare(self) -> None:
        """Get the ranking model ready even if no passage needs it, so that later runs work offline."""
        prepare_quantized(self.task.progress)

    @property
    def served_by(self) -> str:
        return f"the local judge, version {self.version}"

    def judge(self, passages: Sequence[Passage]) -> list[Judgment]:
        substances = [_substance(self.task.question, passage) for passage in passages]
        relevances = self.relevance(passages, substances)
        judgments = []
        for passage, added, relevance in zip(passages, substances, relevances, strict=True):
            if isinstance(relevance, str):
                judgments.append(Judgment(None, relevance))
            else:
                judgments.append(self._judgment(passage, added, relevance))
        return judgments

    def relevance(
        self, passages: Sequence[Passage], substances: Sequence[Substance]
    ) -> list[Relevance | str]:
        """Return each passage's relevance, or an error message where it could not be judged."""
        task = self.task
        return judge_relevance(task.workspace.store, task.question, passages, substances, task.progress)

    def _judgment(self, passage: Passage, added: Substance, relevance: Relevance) -> Judgment:
        source = judge_source(self.task.question, passage, stuffed=added.stuffed)
        age_days, age_in_words = self._age(passage)
        parts = Parts(
            relevance=round(relevance.points, 2),
            answers=_combined("answers", relevance, source, age_days),
            evidence=_combined("evidence", relevance, source, age_days),
            source=f"{source.words} {age_in_words}".strip(),
            flags=source.flags,
        )
        quote = best_sentence(self.task.question, relevance.passage)
        quoted = f"“{shorten(quote, 240)}”" if quote else ""
        reason = " ".join(filter(None, (relevance.remark, quoted)))
        judgment = Judgment(None, reason or "Judged by its title alone.", self.served_by, parts=parts)
        return judgment.for_purpose(self.task.purpose)

    def _age(self, passage: Passage) -> tuple[int, str]:
        """Return the age in days that counts against a passage, and a sentence that states its age.

        Age counts only if the question asks for the latest.
        """
        if not asks_for_the_latest(self.task.question):
            return 0, ""
        if not passage.date:
            return _UNDATED_DAYS, "Undated."
        days = max((self.task.today - first_day(passage.date)).days, 0)
        in_words = f"{counted(days, 'day')} old." if days else "From today."
        return min(days, _OLDEST_DAYS), in_words


def _substance(question: str, passage: Passage) -> Substance:
    """Return what a passage says beyond the question."""
    if passage.snippet:
        return substance(question, passage.title, passage.snippet)
    # A bare title is all that the hit says, and a page on the subject may well be named like the question.
    return Substance(title=passage.text, body="", body_echoes=False, stuffed=False)


def _combined(purpose: Purpose, relevance: Relevance, source: Source, age_days: int) -> float:
    """Return the score for a purpose. The source never lifts a text that is off the question."""
    if relevance.points < KEPT:
        return round(relevance.points, 2)
    if source.marks >= _MARKS_THAT_DROP[purpose]:
        # It is dropped, but stays within the two points that trusting its site would add.
        return round(KEPT - 2 + (relevance.points - KEPT) / 2.1, 2)
    if purpose == "answers":
        score = relevance.points + 0.1 * source.standing - 0.35 * source.marks
        if source.is_promotional:
            score -= 0.1
    else:
        score = 6.6 + relevance.on_subject + 1.2 * source.standing - 0.9 * source.marks
        if source.is_study:
            score += 0.4
        if source.is_promotional:
            score -= 0.4
    score -= 0.35 * math.log1p(age_days)  # a day costs 0.2 points, a week 0.7, and a year 2
    if score < _LOW:  # these small penalties may lower a relevant text, but must not drop it
        score = min(KEPT + (_LOW - KEPT) / (1 + _LOW - score), max(score, relevance.points))
    return round(min(score, 10), 2)
