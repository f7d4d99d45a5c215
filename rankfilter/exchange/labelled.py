"""Reading a labelled file: any readable file with a question and a label, and perhaps a judge's score."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Group, Hit, Judgment
from rankfilter.domain.regroupings import Regroupings
from rankfilter.duplicates.grouping import dedupe
from rankfilter.errors import RankfilterError
from rankfilter.sources.columns import column_named
from rankfilter.sources.hits import HitFile
from rankfilter.sources.rows import Row, places
from rankfilter.support.text import fold, one_line, shorten

_SPELLINGS = {
    "keep": "keep kept 1 1.0 yes y true include included relevant",
    "drop": "drop dropped 0 0.0 no n false exclude excluded irrelevant",
    "unsure": "unsure maybe",
}
USUAL = {word: label for label, words in _SPELLINGS.items() for word in words.split()} | {
    "not relevant": "drop"
}
# Never `decision`: in our own exports that is the filter's verdict, and no person's.
_LABEL_COLUMNS = ("label", "included", "label included", "final included", "include", "relevant", "relevance")


@dataclass(frozen=True)
class Columns:
    question: str = ""  # the question of every row; else each row names its own
    label: str | None = None  # None finds the usual column, and "" reads none
    judge: str | None = None
    spellings: Mapping[str, str] = field(default_factory=dict)  # further ones, folded


@dataclass(frozen=True, slots=True)
class Entry:
    hit: Hit
    row: Row
    label: str
    judgment: Judgment | None
    extra: Mapping[str, str]  # note, reviewer, and what else our own exports hold


@dataclass(frozen=True)
class LabelledFile:
    name: str
    questions: Mapping[str, Sequence[Entry]]
    label_column: str
    judge_column: str
    unknown_labels: tuple[str, ...]
    label_warnings: tuple[str, ...]

    @property
    def entries(self) -> list[Entry]:
        return sorted(
            (entry for entries in self.questions.values() for entry in entries),
            key=lambda entry: entry.hit.rank,
        )

    def grouped(
        self, question: str, blocked: Sequence[str] = (), regroupings: Regroupings | None = None
    ) -> list[tuple[Group, list[Entry]]]:
        """Each group with its rows, the leading one first."""
        by_rank = {entry.hit.rank: entry for entry in self.questions[question]}
        groups = dedupe([entry.hit for entry in by_rank.values()], blocked, regroupings)
        return [(group, [by_rank[member.hit.rank] for member in group.members]) for group in groups]


def read_labelled(file: HitFile, columns: Columns) -> LabelledFile:
    label_column, judge_column = (
        usual if chosen is None else _column(file, chosen)
        for chosen, usual in zip((columns.label, columns.judge), usual_columns(file), strict=True)
    )
    if not label_column and not judge_column:
        raise RankfilterError(
            f"{file.name} has no column label or judge_score; "
            f"name one of its columns ({_listing(file)}) with --label-column, or in the app."
        )
    extras = {
        name: column
        for name in ("note", "reviewer", "reviews", "origin", "reason", "judged_by", "drop_reason")
        if (column := column_named(file.table.columns, name))
    }
    if judge_column != column_named(file.table.columns, "judge score"):
        extras = {name: extras[name] for name in extras.keys() - {"reason", "judged_by"}}  # another judge's
    wordings: dict[str, str] = {}
    questions, unknown, unreadable, unasked = defaultdict(list), defaultdict(list), defaultdict(list), []
    for hit, row, asked in zip(file.hits, file.rows, file.questions, strict=True):
        wording = one_line(columns.question) or asked
        if not (key := question_key(wording)):
            unasked.append(row)
            continue
        spelling, score = fold(_cell(row, label_column)), _cell(row, judge_column)
        label = columns.spellings.get(spelling, USUAL.get(spelling))
        if spelling and label is None:
            unknown[spelling].append(row)
        extra = {name: _cell(row, column) for name, column in extras.items()}
        whole = re.fullmatch(r"(10|\d)([.,]0+)?", fold(score))
        if score and not whole:
            unreadable[score].append(row)
        judgment = whole and Judgment(int(whole[1]), extra.get("reason", ""), file.name)
        questions[wordings.setdefault(key, wording)].append(Entry(hit, row, label or "", judgment, extra))
    if unasked:
        where = places(file.table.unit, unasked) if questions else "any row"
        raise RankfilterError(
            f"{file.name} names no question in {where}; fill in a column question, "
            "or give one with --question or in the app."
        )
    warnings = (
        *_reports(file, unknown, "is not a label such as keep or drop, 1 or 0, yes or no"),
        *_reports(file, unreadable, "is not a whole score from 0 to 10"),
    )
    return LabelledFile(file.name, questions, label_column, judge_column, tuple(unknown), warnings)


def usual_columns(file: HitFile) -> tuple[str, str]:
    """For the label and for the judge's score."""
    labels = (column_named(file.table.columns, name) for name in _LABEL_COLUMNS)
    return next(filter(None, labels), ""), column_named(file.table.columns, "judge score")


def _column(file: HitFile, chosen: str) -> str:
    if chosen and not column_named(file.table.columns, chosen):
        raise RankfilterError(
            f"{file.name} has no column {shorten(one_line(chosen), 40)}; use one of {_listing(file)}."
        )
    return chosen if not chosen or chosen in file.table.columns else column_named(file.table.columns, chosen)


def _listing(file: HitFile) -> str:
    return shorten(one_line(", ".join(file.table.columns)), 200)


def _cell(row: Row, column: str) -> str:
    return "" if not column or (value := row.values.get(column)) is None else one_line(str(value))


def _reports(file: HitFile, found: Mapping[str, list[Row]], trouble: str) -> list[str]:
    reports = [
        f"{file.name}: {shorten(value, 40)!r} {trouble}, so {places(file.table.unit, rows)} went without one."
        for value, rows in list(found.items())[:10]
    ]
    rest = [row for rows in list(found.values())[10:] for row in rows]
    return reports + [f"{file.name}: so did {places(file.table.unit, rest)}."] * bool(rest)
