"""Trying an endpoint on two samples, before a run depends on it."""

import time
from dataclasses import dataclass
from datetime import date

from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Hit, Judgment, Question, Usage
from rankfilter.duplicates.grouping import dedupe
from rankfilter.judges.llm import LlmJudge
from rankfilter.llm.chat import Chat
from rankfilter.llm.dialect import Dialect
from rankfilter.llm.endpoints import Endpoint
from rankfilter.store.caches import Caches

QUESTION = "Why is the sky blue?"
SAMPLES = {
    "Rayleigh scattering": "Air scatters short, blue wavelengths of sunlight far more than long, red ones.",
    "Discount tyres": "Winter tyres at half price, fitted while you wait. Book today.",
}


@dataclass(frozen=True)
class Trial:
    judgments: list[Judgment]
    dialect: Dialect
    usage: Usage
    seconds: float


def try_judge(endpoint: Endpoint, choice: JudgeChoice, caches: Caches) -> Trial:
    """No cached score is used, and what the endpoint accepts is learned afresh."""
    counted: list[Usage] = []
    hits = [Hit("sample", 1, title=title, snippet=text) for title, text in SAMPLES.items()]
    with Chat(endpoint, [choice.model], caches, counted.append) as chat:
        chat.remember(choice.model, Dialect())
        started = time.perf_counter()
        judgments = LlmJudge(Question(0, QUESTION), choice, chat, date.today()).judge(
            [g.candidate for g in dedupe(hits)]
        )
        return Trial(
            judgments, chat.dialect(choice.model), sum(counted, Usage()), time.perf_counter() - started
        )
