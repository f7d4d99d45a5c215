"""Replaying a fixture under a policy. With its recorded scores, this needs no model and no workspace."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date as Day
from pathlib import Path
from typing import Literal, TypeVar

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from rankfilter import addresses
from rankfilter.calibration.metrics import Confusion
from rankfilter.decoding import decode, read_bytes
from rankfilter.errors import RankfilterError
from rankfilter.evidence.fixture import FORMAT, MANIFEST, scored_by
from rankfilter.identity import Identity
from rankfilter.pipeline.decide import Cause, decide
from rankfilter.pipeline.embed import similarities
from rankfilter.pipeline.judge import judge_in_batches
from rankfilter.pipeline.scores import Facts, Scores, ages
from rankfilter.policy import Policy
from rankfilter.progress import Progress
from rankfilter.records import Candidate, Judgment, Question
from rankfilter.text import counted, one_line, shorten
from rankfilter.workspace import Workspace

Model = TypeVar("Model", bound=BaseModel)


class Floors(BaseModel):
    candidates: int
    min_recall: float = Field(ge=0, le=1)
    min_precision: float = Field(ge=0, le=1)


class Manifest(BaseModel):
    format: int
    scored_by: dict[str, str]
    parts: dict[Literal["labelled", "tuning", "test"], Floors] = Field(min_length=1)


class Recorded(BaseModel, allow_inf_nan=False):
    question: str
    title: str = ""
    snippet: str = ""
    url: str = ""
    date: str = Field(default="", pattern=r"^([1-9]\d{3}(-(0[1-9]|1[012])(-\d\d)?)?)?$")
    label: Literal["keep", "drop"]
    embedding_score: float
    judge_score: int | None = Field(default=None, ge=0, le=10)
    decision: Literal["keep", "drop", "unjudged"]
    passed_rules: bool
    as_of: Day
    criteria: str = ""

    @property
    def candidate(self) -> Candidate:
        return Candidate(
            Identity(()), self.title, self.snippet, self.url, addresses.domain(self.url), self.date, 1
        )


@dataclass(frozen=True)
class Replayed:
    lines: list[str]
    passed: bool


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise RankfilterError(f"{folder} is no fixture; make one with 'rankfilter fixture'.")
    manifest = _parse(Manifest, decode(read_bytes(folder / MANIFEST), MANIFEST), MANIFEST)
    if manifest.format > FORMAT:
        raise RankfilterError(f"{folder} was written by a later rankfilter; upgrade to check it.")
    return manifest


def read_part(folder: Path, part: str, floors: Floors) -> list[Recorded]:
    name = f"{part}.jsonl"
    lines = decode(read_bytes(folder / name), name).replace("\r", "\n").split("\n")
    rows = [
        _parse(Recorded, line, f"Record {number} of {name}")
        for number, line in enumerate(filter(str.strip, lines), start=1)
    ]
    if len(rows) != floors.candidates:
        raise RankfilterError(
            f"{name} has {counted(len(rows), 'record')}, "
            f"but {MANIFEST} says {floors.candidates:,}; correct one of them."
        )
    return rows


def check_scores_fit(manifest: Manifest, policy: Policy) -> None:
    now = scored_by(policy)
    names = ("embedder", "judge", "rubric") if policy.has_judge else ("embedder",)
    if other := [name for name in names if manifest.scored_by.get(name) != now[name]]:
        raise RankfilterError(
            f"The recorded scores are from another {other[0]} than the policy's; add --rescore."
        )


def rescore(
    workspace: Workspace, rows: Sequence[Recorded], policy: Policy, progress: Progress
) -> list[Recorded]:
    if policy.judge.is_imported:
        raise RankfilterError(
            "This policy's scores came from a file; give --policy with a judge that can be asked."
        )
    by_question, fresh = defaultdict(list), []
    for row in rows:
        by_question[row.question, row.criteria, row.as_of].append(row)
    for (text, criteria, day), some in by_question.items():
        candidates = [row.candidate._replace(id=place) for place, row in enumerate(some)]
        cosines = similarities(workspace.store, policy.embedder, text, [c.text for c in candidates], progress)
        judged: dict[int, Judgment] = {}
        if policy.has_judge:
            judge_in_batches(
                workspace,
                Question(0, text, criteria),
                day,
                policy.judge,
                candidates,
                progress,
                judged.update,
                lambda _: None,
            )
        if failed := [judgment.reason for judgment in judged.values() if judgment.score is None]:
            raise RankfilterError(failed[0])
        fresh += [
            row.model_copy(
                update={"embedding_score": cosine, "judge_score": judged[place].score if judged else None}
            )
            for place, (row, cosine) in enumerate(zip(some, cosines, strict=True))
        ]
    return fresh


def replay(
    part: str, rows: Sequence[Recorded], policy: Policy, min_recall: float, min_precision: float
) -> Replayed:
    """A source that a new rule drops counts as lost: only what the rules always dropped is left out."""
    try:
        age_days = np.array([ages([row.date], row.as_of)[0] for row in rows])
    except ValueError as error:
        raise RankfilterError(f"{part}.jsonl has a date that does not exist; correct it.") from error
    embedding, judge = (
        np.array([getattr(row, name) for row in rows], dtype=float)
        for name in ("embedding_score", "judge_score")
    )
    decisions = decide(Scores(Facts.of([row.candidate for row in rows], age_days), embedding, judge), policy)
    counts = np.array([row.passed_rules for row in rows], dtype=bool) | (decisions.cause > Cause.TOO_OLD)
    found = Confusion.of(
        np.array([row.label == "keep" for row in rows], dtype=bool)[counts], decisions.keep[counts]
    )
    lines = [
        (
            f"{row.decision} -> {decisions.word(index)} "
            f"({Cause(decisions.cause[index]).name.lower().replace('_', ' ')}), labelled {row.label}: "
        )
        + one_line(f"{shorten(row.candidate.heading, 80)} {row.url} [{shorten(row.question, 60)}]")
        for index, row in enumerate(rows)
        if row.decision != decisions.word(index)
    ]
    recall, precision = np.nan_to_num((found.recall, found.precision))
    passed = bool(recall >= min_recall and precision >= min_precision)
    lines.append(
        f"{part}: {'passed' if passed else 'FAILED'}, with {counted(len(lines), 'decision')} changed. "
        f"Recall {recall:.3f} (floor {min_recall:g}) and precision {precision:.3f} (floor "
        f"{min_precision:g}), "
        f"of {int(counts.sum()):,} that pass the rules; {int((~counts).sum()):,} never did."
    )
    return Replayed(lines, passed)


def _parse(model: type[Model], text: str, where: str) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "its JSON"
        raise RankfilterError(
            f"{where} has a fault in {field} ({first['msg']}); correct it, or make the fixture again."
        ) from None
