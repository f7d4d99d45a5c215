"""The LLM judge."""

import json
from collections.abc import Sequence
from datetime import date

from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Candidate, Judgment, Question, Usage
from rankfilter.errors import RankfilterError
from rankfilter.judges.llm_scores import read_judgments
from rankfilter.llm import answers, prompt, tokens
from rankfilter.llm.chat import Ask, Chat
from rankfilter.llm.checked import UNUSABLE, stricter
from rankfilter.llm.failures import Overflow
from rankfilter.support.text import digest, shorten

_MAX_BATCH = 15
_MAX_TITLE_CHARS = 300
_MAX_TEXT_CHARS = 2_500  # most abstracts fit whole
_REPLY_ROOM, _ROOM_EACH, _LIKELY_EACH = 100, 80, 40  # tokens
_WHOLE = {"type": "integer"}
# The reason comes before the score, so that the model writes it first.
_ENTRIES = answers.list_of(answers.record(id=_WHOLE, reason=answers.TEXT, score=_WHOLE))


class LlmJudge:
    def __init__(self, question: Question, choice: JudgeChoice, chat: Chat, today: date) -> None:
        self.concurrency = chat.endpoint.concurrency
        self._question = question
        self._model = choice.model
        self._today = today
        self._chat = chat
        self._system = _instructions(choice)
        # The rubric weighs recency, so a score is reused within its month only.
        self._setup = digest(
            chat.identity, self._system, question_key(question.text), question.criteria, f"{today:%Y-%m}"
        )

    def cache_key(self, candidate: Candidate) -> str:
        return digest(self._setup, _as_data(candidate))

    def batches(self, candidates: Sequence[Candidate]) -> list[Sequence[Candidate]]:
        empty = self._ask([], again=True)
        room = self._chat.endpoint.context_tokens - tokens.at_most(empty.system + empty.user) - _REPLY_ROOM
        batches: list[list[Candidate]] = []
        used = 0
        for candidate in candidates:
            size = tokens.at_most(json.dumps(_as_data(candidate), ensure_ascii=False)) + _ROOM_EACH
            if not batches or len(batches[-1]) == _MAX_BATCH or used + size > room:
                batches.append([])
                used = 0
            batches[-1].append(candidate)
            used += size
        return list(batches)

    def forecast(self, candidates: Sequence[Candidate]) -> Usage:
        """If no request has to be repeated, and the model does not think aloud."""
        asks = [self._ask(batch) for batch in self.batches(candidates)]
        read, written = (
            sum(tokens.likely(ask.system + ask.user) for ask in asks),
            _LIKELY_EACH * len(candidates),
        )
        cost = self._chat.endpoint.cost(self._model, read, written)
        return Usage(len(asks), read, written, cost=cost or 0.0, unpriced=int(cost is None))

    def judge(self, candidates: Sequence[Candidate], *, again: bool = False) -> list[Judgment]:
        try:
            reply = self._chat.ask(self._ask(candidates, again))
        except RankfilterError as error:
            if isinstance(error, Overflow) and len(candidates) > 1:
                return self._in_halves(candidates, again)
            return [Judgment(None, str(error))] * len(candidates)
        if reply.blank and len(candidates) > 1 and not again:
            return self._in_halves(candidates, again=True)
        judgments = {
            id_: Judgment(score, answers.without_invented_urls(reason, candidates[id_].text), reply.model)
            for id_, (score, reason) in read_judgments(reply.text, len(candidates)).items()
        }
        missing = [id_ for id_ in range(len(candidates)) if id_ not in judgments]
        if missing and not again:
            judgments |= zip(
                missing, self.judge([candidates[id_] for id_ in missing], again=True), strict=True
            )
        return [
            judgments.get(id_, Judgment(None, UNUSABLE.format("score"))) for id_ in range(len(candidates))
        ]

    def _in_halves(self, candidates: Sequence[Candidate], again: bool) -> list[Judgment]:
        middle = len(candidates) // 2
        return self.judge(candidates[:middle], again=again) + self.judge(candidates[middle:], again=again)

    def _ask(self, candidates: Sequence[Candidate], again: bool = False) -> Ask:
        data = {
            "today": self._today.isoformat(),
            "question": self._question.text,
            "criteria": self._question.criteria,
            "candidates": [{"id": id_} | _as_data(candidate) for id_, candidate in enumerate(candidates)],
        }
        entries, count = _ENTRIES, len(candidates)
        if (
            again and self._chat.endpoint.nearby
        ):  # small models stop early; hosted ones may refuse these bounds
            entries = entries | {"minItems": count, "maxItems": count}
        ask = Ask(self._system, data, answers.record(judgments=entries), _REPLY_ROOM + _ROOM_EACH * count)
        return stricter(ask) if again else ask


def _instructions(choice: JudgeChoice) -> str:
    rubric = choice.rubric or prompt("rubric")
    if choice.example:
        shown = [
            example.model_dump(exclude={"document"}, exclude_defaults=True) for example in choice.example
        ]
        rubric += f"\n\n{prompt('examples')}\n{json.dumps(shown, ensure_ascii=False)}"
    return prompt("judge").replace("{rubric}", rubric)


def _as_data(candidate: Candidate) -> dict[str, object]:
    return {
        "title": shorten(candidate.title or ("" if candidate.snippet else candidate.url), _MAX_TITLE_CHARS),
        "domain": candidate.domain,
        "date": candidate.date,
        "text": shorten(candidate.snippet, _MAX_TEXT_CHARS),
    }
