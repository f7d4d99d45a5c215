"""Importing and exporting labels.

Files are uploaded and downloaded through the browser, and never named by a path.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from rankfilter.decisions.describe import judge_label
from rankfilter.errors import RankfilterError
from rankfilter.exchange.exporting import Selection, records
from rankfilter.exchange.importing import Imported, import_file
from rankfilter.exchange.label_scale import LABELS, meanings
from rankfilter.exchange.labelled import (
    Columns,
    LabelledFile,
    label_columns,
    label_values,
    rayyans_column,
    read_labelled,
)
from rankfilter.exchange.writers import as_file
from rankfilter.sources.columns import column_named
from rankfilter.sources.hits import HitFile
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, shorten
from rankfilter.ui.labels import label_list
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.widgets import uploads

_FORMATS = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "ris": "RIS", "qrels": "TREC qrels"}
_WHICH = {
    "any": "Labelled",
    "": "All candidates",
    "keep": "Keeps",
    "drop": "Drops",
    "unsure": "Unsure",
    "conflict": "Conflicts",
}
_MAX_SPELLINGS = 120


def importing() -> None:
    """Draw the form that uploads a labelled file, previews it, and imports it in the background."""
    workspace = session.workspace()
    name = f"import of {access.reviewer()}"
    row = None
    for id_, file in uploads.show("A labelled file", "to import").files.items():
        try:
            labelled = _mapped(id_, file)
        except RankfilterError as error:
            markup.notice("error", str(error))
            continue
        _preview(labelled)
        with st.container(horizontal=True):
            hint = "Where the file does not say: imported" if access.is_admin() else access.reviewer()
            reviewer = st.text_input(
                "Who labelled it",
                placeholder=hint,
                disabled=not access.is_admin(),
                key=f"by-{id_}",
                persist_state="session",
                max_chars=80,
            )
            judge = st.text_input(
                "The judge's name",
                placeholder="The column's name",
                key=f"judge-{id_}",
                persist_state="session",
                disabled=not labelled.judge_column,
                max_chars=80,
            )
        independent = st.checkbox(
            "The labels were given without these scores in view, so audits may use them",
            key=f"independent-{id_}",
            persist_state="session",
        )
        row = st.container(horizontal=True, vertical_alignment="center")
        if row.button(
            "Import the labels", type="primary", key=f"import-{id_}", disabled=tasks.is_running(name)
        ):
            work = partial(
                import_file,
                workspace,
                labelled,
                judge_name=judge,
                reviewer=reviewer,
                independent=independent,
                by=access.person(),
            )
            st.session_state["has imported"] = True
            tasks.start(name, partial(_described, work))
    with row or st.container():  # progress goes beside the button, where the user is looking
        if not tasks.watch(name) and st.session_state.get("has imported"):
            session.link("search", "See the questions", ":material/search:")
            session.link("calibrate", "Tune the filter on them", ":material/verified:")


def _described(work: Callable[[Progress], Imported], progress: Progress) -> str:
    """Run the import, and return the text that says what it did."""
    return work(progress).describe()


def _mapped(id_: str, file: HitFile) -> LabelledFile:
    """Ask for the question and the columns of the label and the score, and return the file as read so."""
    names = ["", *file.table.columns]
    rivals = label_columns(file)
    rayyan = rayyans_column(file)
    label: str | None
    if not rivals:
        label = rayyan
    elif len(rivals) == 1:
        label = rivals[0]
    else:
        label = None  # the columns disagree, so the user has to choose
    usual = {"Label column": label, "Judge's score column": column_named(names, "judge score")}
    with st.container(horizontal=True):
        question = st.text_input(
            "Question", placeholder="Empty: the file's column", key=f"asked-{id_}", persist_state="session"
        )
        label, judge = (
            st.selectbox(
                title,
                names,
                None if found is None else names.index(found),
                lambda name: name or "None",
                key=f"{title}-{id_}",
                width=240,
                persist_state="session",
            )
            for title, found in usual.items()
        )
    chosen = {"judge_score": judge or ""}
    if label is not None:
        chosen["label"] = label
    spellings: dict[str, str] = {}
    if label and label != rayyan:
        spellings = _spellings(f"{label}-{id_}", label_values(file, label))
    return read_labelled(file, Columns(question, chosen, spellings, in_app=True))


def _spellings(key: str, values: Counter[str]) -> dict[str, str]:
    """Ask which label each value of the label column stands for, and return the answers by value.

    Values without an answer are left out. Raise RankfilterError if there are too many values for the column
    to hold labels.
    """
    if len(values) > _MAX_SPELLINGS:
        raise RankfilterError(
            f"That column has {len(values):,} different values; choose the one with the labels."
        )
    usual = meanings(values, {})
    chosen = {}
    options = [*LABELS, ""]
    with st.expander("What the values mean", None in usual.values()), st.container(horizontal=True):
        for place, (value, label) in enumerate(usual.items()):
            with st.container(width=180, gap=None):
                markup.small(f"“{shorten(value, 30)}”, in {counted(values[value], 'row')}")
                meaning = st.selectbox(
                    f"Meaning of value {place + 1}",
                    options,
                    None if label is None else options.index(label),
                    lambda label: label or "no label",
                    key=f"meaning-{value}-{key}",
                    placeholder="Choose",
                    label_visibility="collapsed",
                    persist_state="session",
                )
            if meaning is not None:
                chosen[value] = meaning
    return chosen


def _preview(file: LabelledFile) -> None:
    """Show a few of the file's rows, how many of each label it has, and any warnings about them."""
    counts = Counter(
        entry.label or ("in conflict" if any(each.label for each in entry.opinions) else "without a label")
        for entry in file.entries
    )
    rows: list[list[object]] = [
        [
            shorten(question, 60),
            shorten(entry.hit.title or entry.hit.snippet, 90),
            entry.label,
            entry.judgment.score if entry.judgment else "",
        ]
        for question, entries in list(file.questions.items())[:3]
        for entry in entries[:2]
    ]
    markup.show(markup.grid(["Question", "Source", "Label", "Judge"], rows, "rf-file"))
    markup.small(
        f"{counted(len(file.questions), 'question')}: "
        + ", ".join(f"{count:,} {label}" for label, count in counts.most_common())
    )
    for warning in file.label_warnings:
        markup.notice("warning", warning)


def exporting() -> None:
    """Draw the choice of labels and format, and offer the file for download once it is prepared."""
    store = session.workspace().store
    with st.container(horizontal=True):
        question, reviewer = label_list.filters("export")
        which = st.selectbox("Which", list(_WHICH), format_func=_WHICH.__getitem__, width=200)
        judge = None
        if imported := [each for each in store.candidates.judges() if each.is_imported]:
            judge = st.selectbox(
                "Scores of", imported, None, judge_label, placeholder="Each run's judge", width=260
            )
    format_ = str(
        st.segmented_control(
            "Format", list(_FORMATS), default="csv", format_func=_FORMATS.__getitem__, required=True
        )
    )
    per_reviewer = st.toggle("A row for each reviewer, instead of the settled label")
    selection = Selection(which, reviewer or "", per_reviewer, judge)
    if st.button("Prepare the file", type="primary"):
        with st.spinner("Writing"):
            runs = store.runs.all() if question is None else store.runs.of_questions([question])
            whole = selection.with_cells_of(runs)
            found = list(records(store, runs, whole))
            content = as_file(format_, whole.columns, found)
        row_count = len(content.splitlines()) if format_ == "qrels" else len(found)
        label = f"Download {counted(row_count, 'row')}"
        st.download_button(label, content, f"labels.{format_}", on_click="ignore", icon=":material/download:")
