"""Trying an endpoint on two samples, before a run depends on it."""

import time
from contextlib import closing
from dataclasses import dataclass
from datetime import date

from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Judgment, Question, Usage
from rankfilter.judge import Passage
from rankfilter.judges.llm import LlmJudge
from rankfilter.judges.task import task_for
from rankfilter.llm.dialect import Dialect
from rankfilter.workspace import Workspace

QUESTION = "Why is the sky blue?"
SAMPLES = {
    "Rayleigh scattering": "Air scatters short, blue wavelengths of sunlight far more than long, red ones.",
    "Discount tyres": "Winter tyres at half price, fitted while you wait. Book today.",
}


@dataclass(frozen=True)
class Trial:
    """A Trial holds an endpoint's judgments of the samples, the dialect it accepted, and what that took."""

    judgments: list[Judgment]
    dialect: Dialect
    usage: Usage
    seconds: float


def try_judge(workspace: Workspace, choice: JudgeChoice) -> Trial:
    """Have an LLM judge score the two samples, and return how that went.

    No cached score is used, and the endpoint's dialect is learned afresh.
    """
    counted: list[Usage] = []
    samples = [
        Passage(title=title, snippet=text, url="", site="", date="") for title, text in SAMPLES.items()
    ]
    task = task_for(workspace, choice, Question(0, QUESTION), date.today(), count=counted.append)
    with closing(LlmJudge(task)) as judge:
        judge.chat.remember(choice.model, Dialect())
        started = time.perf_counter()
        judgments = judge.judge(samples)
        dialect = judge.chat.dialect(choice.model)
        return Trial(judgments, dialect, sum(counted, Usage()), time.perf_counter() - started)
