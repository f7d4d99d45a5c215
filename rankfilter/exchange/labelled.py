"""Reading a labelled file: any readable file with a question and a label, and perhaps a judge's score."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rankfilter.domain.cleaning import is_missing
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Group, Hit, Judgment
from rankfilter.domain.regroupings import Regroupings
from rankfilter.duplicates.grouping import dedupe
from rankfilter.duplicates.past import Past
from rankfilter.errors import RankfilterError
from rankfilter.exchange import label_scale, opinions
from rankfilter.exchange.label_scale import NONE, USUAL, spelling
from rankfilter.exchange.opinions import Opinion
from rankfilter.sources.columns import chosen_column, column_named, find_label_columns, listing, plain
from rankfilter.sources.fields import as_text
from rankfilter.sources.hits import HitFile
from rankfilter.sources.rows import Row, places
from rankfilter.support.text import fold, one_line, printable, shorten

_OUR_OWN = ("reviews", "review_details", "origin", "reason", "judged_by")
_TAG = "asreview_tag_"


@dataclass(frozen=True)
class Columns:
    """What the user has said about how to read a labelled file."""

    question: str = ""  # the question of every row; else each row names its own
    chosen: Mapping[str, str] = field(default_factory=dict)  # by field, such as label; "" reads none
    spellings: Mapping[str, str] = field(default_factory=dict)  # what label values mean; "" is no label
    in_app: bool = False


@dataclass(frozen=True, slots=True)
class LabelledRow:
    """One row of a file: its hit, what reviewers said of it, and a judge's score if it has one."""

    hit: Hit
    row: Row
    opinions: Sequence[Opinion]
    judgment: Judgment | None
    is_exported: bool  # by us, with the scores of its run's judge

    @property
    def label(self) -> str:
        """Return the row's label, or "" if it has none or its reviewers conflict.

        A row with one reviewer has their label, even if it was overruled.
        """
        return self.opinions[0].label if len(self.opinions) == 1 else opinions.settled(self.opinions)


@dataclass(frozen=True)
class LabelledFile:
    """A file's rows by question, with warnings about the labels and scores that could not be read."""

    name: str
    questions: Mapping[str, Sequence[LabelledRow]]
    judge_column: str
    label_warnings: tuple[str, ...]
    scholarly: bool

    @property
    def entries(self) -> list[LabelledRow]:
        """Return the rows of all the questions, in the file's order."""
        return sorted(
            (entry for entries in self.questions.values() for entry in entries),
            key=lambda entry: entry.hit.rank,
        )

    def grouped(
        self,
        question: str,
        blocked: Sequence[str] = (),
        regroupings: Regroupings | None = None,
        past: Past | None = None,
    ) -> list[tuple[Group, list[LabelledRow]]]:
        """Return each of a question's groups of duplicates with its rows, the leading row first."""
        by_rank = {entry.hit.rank: entry for entry in self.questions[question]}
        groups = dedupe([entry.hit for entry in by_rank.values()], blocked, regroupings, past)
        return [(group, [by_rank[member.hit.rank] for member in group.members]) for group in groups]


def read_labelled(file: HitFile, columns: Columns) -> LabelledFile:
    """Read the labels and scores beside a file's hits.

    Raise an error if the file has a column for neither, if its scale of labels is not known, or if a row has
    no question.
    """
    names = _names(file, columns)
    label_column, judge_column = names.pop("label"), names.pop("judge_score")
    rayyan = "" if columns.chosen.get("label") == "" else rayyans_column(file)
    if not (label_column or judge_column or rayyan):
        how = "above" if columns.in_app else "with --label-column"
        raise RankfilterError(
            f"{file.name} has no column label or judge_score; "
            f"choose one of its columns ({listing(file.table.columns)}) {how}."
        )
    meanings = _meanings(file, label_column, columns)
    wordings: dict[str, str] = {}
    questions, unknown, unreadable, unasked = defaultdict(list), defaultdict(list), defaultdict(list), []
    tags = [name for name in file.table.columns if name.startswith(_TAG)]
    for hit, row, asked in zip(file.hits, file.rows, file.questions, strict=True):
        wording = one_line(columns.question) or asked
        if not (key := question_key(wording)):
            unasked.append(row)
            continue
        value = _label_value(row, label_column)
        score = _cell(row, judge_column)
        cells = {name: _cell(row, column) for name, column in names.items()}
        if (label := meanings.get(value, "")) is None:
            unknown[value].append(row)
        said = _opinions(file, row, label or "", cells | _tagged(row, tags, label, cells))
        if rayyan:
            theirs, odd = opinions.of_rayyan(_cell(row, rayyan))
            said = theirs + [each for each in said if each.label or each.note]
            for value in odd:
                unknown[value].append(row)
        whole = re.fullmatch(r"(10|\d)([.,]0+)?", fold(score))
        if score and not whole:
            unreadable[score].append(row)
        served_by = one_line(cells.get("judged_by", ""))
        judgment = whole and Judgment(
            int(whole[1]), one_line(cells.get("reason", "")), served_by or file.name
        )
        questions[wordings.setdefault(key, wording)].append(
            LabelledRow(hit, row, said, judgment, bool(served_by))
        )
    if unasked:
        where = places(file.table.unit, unasked) if questions else "any row"
        how = "type one above" if columns.in_app else "give one with --question"
        raise RankfilterError(
            f"{file.name} names no question in {where}; fill in a column question, or {how}."
        )
    warnings = (
        *_reports(file, unknown, "is not a label such as keep or drop, 1 or 0, yes or no"),
        *_reports(file, unreadable, "is not a whole score from 0 to 10"),
    )
    return LabelledFile(file.name, questions, judge_column, warnings, file.scholarly)


def label_columns(file: HitFile) -> list[str]:
    """Return the columns that could be the label. There are several only if they disagree."""
    usual = find_label_columns(file.table.columns).get("label", [])
    filled = [name for name in usual if any(_cell(row, name) for row in file.rows)]
    if not filled or plain(filled[0]) == "asreviewlabel":  # the others are what ASReview was given
        return (filled or usual)[:1]

    def disagrees(name: str) -> bool:
        pairs = ({USUAL.get(spelling(_cell(row, n))) for n in (filled[0], name)} for row in file.rows)
        return label_values(file, name).keys() <= {*USUAL, NONE} and any(
            len(p - {"", None}) > 1 for p in pairs
        )

    return [filled[0], *filter(disagrees, filled[1:])]


def label_values(file: HitFile, column: str) -> Counter[str]:
    """Return how often each spelling of a label occurs in a column."""
    return Counter(filter(None, (_label_value(row, column) for row in file.rows)))


def rayyans_column(file: HitFile) -> str:
    """Return the column of notes in which Rayyan wrote its decisions, or "" if there is none."""
    notes = (name for name in file.table.columns if plain(name) in ("notes", "note", "tagn1", "annote"))
    # Our own export may quote Rayyan in a note.
    if column_named(file.table.columns, "review_details"):
        return ""
    return next((n for n in notes if any(opinions.is_rayyans(_cell(row, n)) for row in file.rows)), "")


def _names(file: HitFile, columns: Columns) -> dict[str, str]:
    """Return the column to read for each field, where "" reads none."""
    table = file.table
    rayyan = rayyans_column(file)
    found = find_label_columns(name for name in table.columns if name != rayyan)
    names = {"label": "", "judge_score": ""} | {
        name: next((each for each in usual if any(_cell(row, each) for row in file.rows)), usual[0])
        for name, usual in found.items()
    }
    if "asreview_note" in table.columns or "asreview_label" in table.columns:
        names["note"] = next((name for name in found.get("note", ()) if "asreview" in name), "")
    if "label" not in columns.chosen and (rivals := label_columns(file)):
        if len(rivals) > 1:
            how = "above" if columns.in_app else "with --label-column"
            raise RankfilterError(
                f"The columns {' and '.join(rivals)} of {file.name} could each be the label, "
                f"and they disagree; choose one {how}."
            )
        names["label"] = rivals[0]
    names |= {name: column for name in _OUR_OWN if (column := column_named(table.columns, name))}
    names |= {name: chosen_column(file.name, table.columns, each) for name, each in columns.chosen.items()}
    if names["judge_score"] != column_named(table.columns, "judge score"):  # those are another judge's
        names |= {"reason": "", "judged_by": ""}
    if names["label"] == rayyan:
        names["label"] = ""
    return names


def _meanings(file: HitFile, column: str, columns: Columns) -> dict[str, str | None]:
    """Return the label that each value in the column means, or None for a stray value.

    Raise an error if the user mapped a value that the file lacks, or if the scale is not known.
    """
    values = label_values(file, column)
    mapped = {spelling(value): label for value, label in columns.spellings.items()}
    if absent := label_scale.unmatched(mapped, values):
        raise RankfilterError(
            f"No label in {file.name} is {shorten(absent[0], 30)!r}, so that map would do nothing; "
            f"its labels are: {listing(sorted(values)) or 'none'}."
        )
    meanings = label_scale.meanings(values, mapped)
    unknown = [value for value, label in meanings.items() if label is None]
    if unknown and not label_scale.are_strays(unknown, values):
        first = next(row for row in file.rows if _label_value(row, column) in unknown)
        cure = "say above what each means"
        if not columns.in_app:
            cure = f'map each with --label-map, as in --label-map "{shorten(unknown[0], 30)}=keep"'
        raise RankfilterError(
            f"Nothing can be stored yet: the column {column} of {file.name} has a scale that is not known "
            f"({listing(unknown)}; see {places(file.table.unit, [first])}); {cure}."
        )
    return meanings


def _opinions(file: HitFile, row: Row, label: str, cells: Mapping[str, str]) -> list[Opinion]:
    try:
        return opinions.of_row(label, {**cells, "reviewer": one_line(cells.get("reviewer", ""))})
    except ValueError:
        raise RankfilterError(
            f"The review_details in {places(file.table.unit, [row])} of {file.name} are damaged; "
            "export it again as CSV, or delete that column."
        ) from None


def _tagged(row: Row, tags: Sequence[str], label: str | None, cells: Mapping[str, str]) -> dict[str, str]:
    """Return a row's note and drop reason, with its ASReview tags added.

    ASReview has a column for each tag, and people keep their reasons to exclude among them.
    """
    given = [name.removeprefix(_TAG) for name in tags if USUAL.get(spelling(_cell(row, name))) == "keep"]
    reasons = [tag for tag in given if label == "drop" and re.search("reason|exclu", tag, re.IGNORECASE)]
    rest = ", ".join(tag for tag in given if tag not in reasons)
    tag_line = f"Tags: {rest}" if rest else ""
    return {
        "note": "\n".join(filter(None, (cells.get("note"), tag_line))),
        "drop_reason": cells.get("drop_reason") or ", ".join(reasons),
    }


def _label_value(row: Row, column: str) -> str:
    """Return a label as it is spelled. "None" and "NA" stay, since a scale may have them as grades."""
    return spelling(printable(as_text(row.values.get(column)))) if column else ""


def _cell(row: Row, column: str) -> str:
    text = as_text(row.values.get(column)).strip() if column else ""
    return "" if is_missing(text) and text != "-" else re.sub(r"\r\n?", "\n", printable(text))


def _reports(file: HitFile, found: Mapping[str, list[Row]], trouble: str) -> list[str]:
    """Return a warning for each of the first ten values that could not be read, and one for all the rest."""
    reports = [
        f"{file.name}: {shorten(value, 40)!r} {trouble}, so {places(file.table.unit, rows)} went without one."
        for value, rows in list(found.items())[:10]
    ]
    rest = [row for rows in list(found.values())[10:] for row in rows]
    if rest:
        reports.append(f"{file.name}: so did {places(file.table.unit, rest)}.")
    return reports
