"""The LLM judge."""

import json
from collections.abc import Sequence
from datetime import date
from importlib.resources import files

from rankfilter.errors import RankfilterError
from rankfilter.judges.chat import Chat, Reply, RequestRefused
from rankfilter.judges.replies import read_judgments
from rankfilter.policy import JudgeChoice
from rankfilter.records import Candidate, Judgment, Question
from rankfilter.settings import Endpoint
from rankfilter.text import digest, shorten

_MAX_TITLE_CHARS = 300
_MAX_TEXT_CHARS = 2_500  # most abstracts fit whole


def _prompt(name: str) -> str:
    return (files("rankfilter.judges") / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()


class LlmJudge:
    batch_size = 15

    def __init__(self, question: Question, choice: JudgeChoice, endpoint: Endpoint, today: date) -> None:
        self._question = question
        self._today = today
        self._models = [choice.model, *choice.fallback_models]
        self._system = _prompt("judge").replace("{rubric}", choice.rubric or _prompt("rubric"))
        self._chat = Chat(endpoint)
        # The rubric weighs recency, so a score is reused within its month only.
        month = today.strftime("%Y-%m")
        self._setup = digest(
            endpoint.base_url, self._models, self._system, question.text, question.criteria, month
        )

    def cache_key(self, candidate: Candidate) -> str:
        return digest(self._setup, _as_data(candidate))

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgment]:
        judgments: dict[int, Judgment] = {}
        cause = "The judge gave no usable score, even when asked again; retry, or choose another model."
        for system in (self._system, f"{self._system}\n\n{_prompt('stricter')}"):
            missing = [index for index in range(len(candidates)) if index not in judgments]
            if not missing:
                break
            try:
                reply = self._ask(system, [candidates[index] for index in missing])
            except RankfilterError as error:
                if not judgments and not isinstance(error, RequestRefused):
                    raise
                cause = str(error)
                break
            for id_, (score, reason) in read_judgments(reply.text, len(missing)).items():
                judgments[missing[id_]] = Judgment(score, reason, reply.model)
        return [judgments.get(index, Judgment(None, cause)) for index in range(len(candidates))]

    def _ask(self, system: str, candidates: Sequence[Candidate]) -> Reply:
        # As JSON, no snippet can end its own entry and pose as another candidate.
        message = {
            "today": self._today.isoformat(),
            "question": self._question.text,
            "criteria": self._question.criteria,
            "candidates": [{"id": id_} | _as_data(candidate) for id_, candidate in enumerate(candidates)],
        }
        failures = []
        for model in self._models:
            try:
                return self._chat.ask(model, system, json.dumps(message, ensure_ascii=False))
            except RankfilterError as error:
                failures.append(error)
        raise failures[0]


def _as_data(candidate: Candidate) -> dict[str, object]:
    return {
        "title": shorten(candidate.title or ("" if candidate.snippet else candidate.url), _MAX_TITLE_CHARS),
        "domain": candidate.domain,
        "date": candidate.date,
        "text": shorten(candidate.snippet, _MAX_TEXT_CHARS),
    }
