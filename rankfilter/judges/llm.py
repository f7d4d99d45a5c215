"""The LLM judge: what it is asked, and how its reply is checked."""

import json
import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rankfilter.domain.columns import Cell, Column
from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Judgment, Usage
from rankfilter.errors import RankfilterError
from rankfilter.judge import Judge, Passage
from rankfilter.judges.registry import MAX_REASON_CHARS
from rankfilter.judges.substance import terms
from rankfilter.judges.task import WorkspaceTask
from rankfilter.llm import answers, cells, prompt, tokens
from rankfilter.llm.answers import json_values
from rankfilter.llm.chat import UNUSABLE, Ask, Chat, stricter
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.llm.failures import Overflow, RequestRefused
from rankfilter.support.passages import best_first, excerpt
from rankfilter.support.text import digest, one_line, shorten

_MAX_TITLE_CHARS = 300
_MAX_TEXT_CHARS = 2_500  # most abstracts fit whole
_REPLY_ROOM = 100  # tokens reserved for any reply
_ROOM_EACH = 80  # tokens reserved for each candidate's judgment
_LIKELY_EACH = 40  # tokens that a judgment usually takes
# If this many single candidates are refused before any is judged, the fault is not theirs, so halving stops.
_PATIENCE = 3
_DECLINES = re.compile(r"[^{\[]*\b(I('m| am) (sorry|unable)|I (can['’]?t|cannot|won['’]t))[^{\[]*")
_WHOLE = {"type": "integer"}
_PROMPTS = ("judge", "rubric", "kinds", "examples", "criteria", "fields")


# The ids follow no sequence, so a model that numbers the candidates its own way cannot name the wrong one.
_IDS = (417, 862, 235, 690, 158, 943, 526, 781, 304, 679, 192, 850, 463, 738, 271)
MAX_BATCH = len(_IDS)


class LlmJudge(Judge):
    """An LlmJudge asks a chat model for each passage's score, reason and cells, several to a request."""

    task: WorkspaceTask
    # Raise the number when the request changes. The digest follows the prompts by itself.
    version = f"3.{digest([prompt(name) for name in _PROMPTS])[:6]}"

    def __init__(self, task: WorkspaceTask) -> None:
        super().__init__(task)
        workspace, choice = task.workspace, task.choice
        self.chat = chat = Chat(endpoint_of(workspace), choice.models, workspace.store.caches, task.count)
        self.concurrency = chat.endpoint.concurrency
        self._model = choice.model
        self._patience: float = _PATIENCE
        self._system = _instructions(choice)
        # The rubric weighs recency, so a score is reused within its month only.
        self._setup = digest(
            chat.identity,
            self._system,
            question_key(task.question),
            task.purpose,
            f"{task.today:%Y-%m}",
        )

    def close(self) -> None:
        self.chat.close()

    def cache_key(self, passage: Passage) -> str:
        return digest(self._setup, self._as_data(passage))

    def known_cells(self, passages: Sequence[Passage]) -> list[dict[str, Cell]]:
        """Return each passage's cached cells, by column key.

        Each cell is cached separately, so changing one column does not recompute the others.
        """
        keys = [self._cell_keys(passage) for passage in passages]
        known = self.chat.caches.cells([key for own in keys for key in own.values()])
        return [{column: known[key] for column, key in own.items() if key in known} for own in keys]

    def _cell_keys(self, passage: Passage) -> dict[str, str]:
        """Return the cache key of each of a passage's cells, by column key."""
        if not self.task.columns:
            return {}
        own = self.cache_key(passage)
        return {column.key: digest(own, column, self.version) for column in self.task.columns}

    def _lacking(self, known: Sequence[dict[str, Cell]]) -> list[Column]:
        """Return the columns for which at least one passage has no cached cell."""
        return [column for column in self.task.columns if any(column.key not in each for each in known)]

    def batches(self, passages: Sequence[Passage]) -> list[Sequence[Passage]]:
        """Split the passages into batches that fit the model's context, together with their replies."""
        columns = self._lacking(self.known_cells(passages))
        empty = self._ask([], columns, again=True)
        room = self.chat.endpoint.context_tokens - tokens.at_most(empty.system + empty.user) - _REPLY_ROOM
        batches: list[list[Passage]] = []
        used = 0
        for passage in passages:
            size = tokens.at_most(json.dumps(self._as_data(passage), ensure_ascii=False))
            size += _ROOM_EACH + cells.ROOM_EACH * len(columns)
            if not batches or len(batches[-1]) == MAX_BATCH or used + size > room:
                batches.append([])
                used = 0
            batches[-1].append(passage)
            used += size
        return list(batches)

    def forecast(self, passages: Sequence[Passage], *, afresh: bool = False) -> Usage:
        """Estimate the usage of judging these passages. With `afresh`, count the cached cells too.

        The estimate assumes that no request is repeated, and that the model spends no tokens on reasoning.
        """
        columns = self.task.columns if afresh else self._lacking(self.known_cells(passages))
        asks = [self._ask(batch, columns) for batch in self.batches(passages)]
        read = sum(tokens.likely(ask.system + ask.user) for ask in asks)
        written = (_LIKELY_EACH + cells.LIKELY_EACH * len(columns)) * len(passages)
        cost = self.chat.endpoint.cost(self._model, read, written)
        return Usage(len(asks), read, written, cost=cost or 0.0, unpriced=int(cost is None))

    def judge(self, passages: Sequence[Passage]) -> list[Judgment]:
        """Return a judgment for each passage, asking only for the columns that are not cached.

        A score that is already cached is kept, even if the model gives another this time.
        """
        known = self.known_cells(passages)
        scored = self.chat.caches.judgments([self.cache_key(passage) for passage in passages])
        fresh = self._judge(passages, self._lacking(known))
        judgments = []
        new: dict[str, Cell] = {}
        for passage, old, judgment in zip(passages, known, fresh, strict=True):
            keys = self._cell_keys(passage)
            new |= {keys[column]: cell for column, cell in judgment.cells.items()}
            standing = scored.get(self.cache_key(passage), judgment)
            judgments.append(standing._replace(cells={**judgment.cells, **old}))
        if new:
            self.chat.caches.save_cells(new)
        return judgments

    def _judge(
        self, passages: Sequence[Passage], columns: Sequence[Column], *, again: bool = False
    ) -> list[Judgment]:
        """Send one batch, and ask once more for whatever the reply lacks. `again` marks that retry.

        A refused batch is halved, so that one bad candidate does not cost the others their scores.
        """
        several = len(passages) > 1
        try:
            reply = self.chat.ask(
                self._ask(passages, columns, again), divisible=several and self._patience > 0
            )
        except RankfilterError as error:
            refused = isinstance(error, RequestRefused) and self._patience > 0
            if several and (refused or isinstance(error, Overflow)):
                return self._in_halves(passages, columns, again)
            if refused and not isinstance(error, Overflow):
                self._patience -= 1
            return [Judgment(None, str(error))] * len(passages)
        if reply.blank and several and not again:
            return self._in_halves(passages, columns, again=True)
        judgments = {}
        for id_, (score, reason, entry) in read_judgments(reply.text, len(passages)).items():
            text = f"{passages[id_].title}\n{passages[id_].snippet}"
            said = answers.without_invented_urls(reason, passages[id_].text)
            judgments[id_] = Judgment(score, said, reply.model, cells=cells.read(entry, columns, text))
        if judgments:
            self._patience = math.inf  # the model works, so any later refusal is about a candidate
        elif again and several and is_renumbered(reply.text):
            return [each for passage in passages for each in self._judge([passage], columns, again=True)]
        elif again and self._patience > 0 and _DECLINES.fullmatch(reply.text[:500]):
            if several:
                return self._in_halves(passages, columns, again)
            self._patience -= 1
        complete = {id_ for id_, judgment in judgments.items() if len(judgment.cells) == len(columns)}
        missing = [id_ for id_ in range(len(passages)) if id_ not in complete]
        if missing and not again:
            retried = self._judge([passages[id_] for id_ in missing], columns, again=True)
            for id_, second in zip(missing, retried, strict=True):
                first = judgments.get(id_, second)  # a score stands, even if its cells never come
                judgments[id_] = first._replace(cells={**second.cells, **first.cells})
        return [judgments.get(id_, Judgment(None, UNUSABLE.format("score"))) for id_ in range(len(passages))]

    def _in_halves(
        self, passages: Sequence[Passage], columns: Sequence[Column], again: bool
    ) -> list[Judgment]:
        middle = len(passages) // 2
        first = self._judge(passages[:middle], columns, again=again)
        return first + self._judge(passages[middle:], columns, again=again)

    def _ask(self, passages: Sequence[Passage], columns: Sequence[Column], again: bool = False) -> Ask:
        """Build the request for a batch. With `again`, build the stricter one for a retry."""
        wanted = cells.request(columns)
        data = {
            "today": self.task.today.isoformat(),
            "question": self.task.question,
            "purpose": self.task.purpose,
            **wanted,
            "candidates": [
                {"id": id_} | self._as_data(passage)
                for id_, passage in zip(ids_for(len(passages)), passages, strict=True)
            ],
        }
        # The reason comes before the score, so that the model writes it first.
        entry = answers.record(id=_WHOLE, reason=answers.TEXT, score=_WHOLE, **cells.schema(columns))
        entries, count = answers.list_of(entry), len(passages)
        # Small local models stop early without these bounds, whereas hosted endpoints may refuse them.
        if again and self.chat.endpoint.nearby:
            entries = entries | {"minItems": count, "maxItems": count}
        system = "\n\n".join([self._system, *map(prompt, wanted)])
        room = _REPLY_ROOM + (_ROOM_EACH + cells.ROOM_EACH * len(columns)) * count
        ask = Ask(system, data, answers.record(judgments=entries), room)
        return stricter(ask) if again else ask

    def _as_data(self, passage: Passage) -> dict[str, object]:
        """Return what the model is shown of a passage."""
        return {
            "title": shorten(passage.title or ("" if passage.snippet else passage.url), _MAX_TITLE_CHARS),
            "domain": passage.site,
            "date": passage.date,
            "text": _excerpt(self.task.question, passage.snippet),
            "kind": passage.kind,
        }


def _excerpt(question: str, text: str) -> str:
    """Return a text whole, or else its opening and the passages with most of the question's words."""
    if len(text) <= _MAX_TEXT_CHARS:
        return text
    asked = set(terms(question))

    def merits(parts: Sequence[str]) -> list[float]:
        return [math.inf, *(len(asked.intersection(terms(part))) for part in parts[1:])]

    return excerpt(text, best_first(text, merits), _MAX_TEXT_CHARS)


def _instructions(choice: JudgeChoice) -> str:
    """Return the system prompt, with the rubric and any examples filled in."""
    rubric = f"{choice.rubric or prompt('rubric')}\n\n{prompt('kinds')}"
    if choice.example:
        shown = [
            example.model_dump(exclude={"document"}, exclude_defaults=True) for example in choice.example
        ]
        rubric += f"\n\n{prompt('examples')}\n{json.dumps(shown, ensure_ascii=False)}"
    return prompt("judge").replace("{rubric}", rubric)


def ids_for(count: int) -> tuple[int, ...]:
    """Return the ids that the candidates get in a request with this many."""
    return (0,) if count == 1 else _IDS[:count]


def read_judgments(reply: str, count: int) -> dict[int, tuple[int, str, dict[str, Any]]]:
    """Return each candidate's score, reason and raw entry, by its place in the batch.

    A candidate is left out unless the reply has exactly one entry for it, with a valid score and a reason.
    """
    entries = _entries(reply)
    places = {id_: place for place, id_ in enumerate(ids_for(count))}
    ids = [_whole(entry.get("id")) for entry in entries]
    if count == 1 and 1 in ids:
        # The model may be counting from 1, which is harmless only if it judged nothing else.
        if len(ids) == 1:
            places = {1: 0}
        elif 0 not in ids:
            places = {}
    seen = Counter(ids)
    judgments = {}
    for id_, entry in zip(ids, entries, strict=True):
        score, reason = _whole(entry.get("score")), entry.get("reason")
        reason = one_line(reason) if isinstance(reason, str) else ""
        if id_ in places and seen[id_] == 1 and score is not None and 0 <= score <= 10 and reason:
            judgments[places[id_]] = (score, shorten(reason, MAX_REASON_CHARS), entry)
    return judgments


def is_renumbered(reply: str) -> bool:
    """Return True if the reply numbers the candidates, but uses none of the ids that a batch is given."""
    ids = [_whole(entry.get("id")) for entry in _entries(reply)]
    return any(id_ is not None for id_ in ids) and set(_IDS).isdisjoint(ids)


def _entries(reply: str) -> list[dict[str, Any]]:
    """Return the JSON objects in a reply that may be judgments, whether wrapped, listed or alone."""
    entries: list[dict[str, Any]] = []
    for value in json_values(reply):
        listed = value.get("judgments", [value]) if isinstance(value, dict) else value
        if isinstance(listed, list):
            entries += [entry for entry in listed if isinstance(entry, dict)]
    return entries


def _whole(value: object) -> int | None:
    """Return a JSON value as an integer, or None if it is not a whole number."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None
