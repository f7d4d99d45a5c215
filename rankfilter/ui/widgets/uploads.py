"""Uploading files, with a preview in which the columns can be corrected."""

from dataclasses import dataclass, field

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.sources.columns import MAIN_FIELDS, find_columns
from rankfilter.sources.files import ACCEPTED, read_table
from rankfilter.sources.hits import HitFile, to_hits
from rankfilter.sources.rows import Table
from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import file_field

_PREVIEW_ROWS = 5
_FIELD_NAMES = {"snippet": "Snippet or abstract", "url": "URL", "doi": "DOI"}
_FOUND, _NONE = -2, -1  # options that cannot clash with a column's position
_ORDERS = {"Leave them undated": None, "Day first": True, "Month first": False}


@dataclass
class _Upload:
    table: Table
    _read: dict[object, HitFile | str] = field(default_factory=dict)

    def hits(self, chosen: dict[str, str], day_first: bool | None = None) -> HitFile | str:
        """Return the hits as read with the chosen columns, or the reason why they cannot be read."""
        mapping = tuple(chosen.items())
        if (mapping, day_first) not in self._read:
            self._read = {key: read for key, read in self._read.items() if key == (mapping, None)}
            try:
                self._read[mapping, day_first] = to_hits(self.table, chosen, day_first, in_app=True)
            except RankfilterError as error:
                self._read[mapping, day_first] = str(error)
        return self._read[mapping, day_first]


@dataclass(frozen=True)
class Uploads:
    """The readable files in an upload field, and whether any other could not be read."""

    files: dict[str, HitFile]  # by the upload's id
    unreadable: bool
    changed: bool  # a file has just been added or removed


def show(label: str, key: str) -> Uploads:
    """Draw the upload field with a preview of each file, and return what it holds."""
    hint = f"{ACCEPTED}. A search service's saved reply works too."
    held = file_field.show(label, key, hint, lambda name, data: _Upload(read_table(name, data)), many=True)
    files = {}
    for id_, (name, upload) in held.items():
        with st.container(border=True, key=f"upload-{id_}"):
            heading = file_field.heading(key, id_)
            if isinstance(upload, str):
                markup.notice("error", upload)
            elif file := _check(id_, upload):
                files[id_] = file
                name += ": " + counted(len(file.hits), "scholarly record" if file.scholarly else "record")
            with heading:
                markup.show(tag("p", tag("b", name)))
    changed = st.session_state.get(f"shown {key}", set()) != held.keys()
    st.session_state[f"shown {key}"] = set(held)
    return Uploads(files, len(files) < len(held), changed)


def _check(id_: str, upload: _Upload) -> HitFile | None:
    """Show a file's columns, preview and warnings. Return its hits, or None if they cannot be read."""
    summary = st.container()
    with st.expander("Preview and columns"):
        chosen = _mapping(id_, upload.table)
        file = upload.hits(chosen)
        if isinstance(file, HitFile) and file.ambiguous_dates:
            order = summary.radio(
                "Dates like 03/04/2025",
                list(_ORDERS),
                horizontal=True,
                key=f"order-{id_}",
                persist_state="session",
            )
            file = upload.hits(chosen, _ORDERS[order])
        if isinstance(file, HitFile):
            _preview(file)
    with summary:
        if isinstance(file, str):
            markup.notice("error", file)
            return None
        for warning in file.warnings:
            markup.notice("warning", warning)
    return file


def _mapping(id_: str, table: Table) -> dict[str, str]:
    """Draw a choice of column for each field, and return those that the user set. "" means no column."""
    found = find_columns(table.columns)
    chosen = {}
    for name, place in zip(MAIN_FIELDS, [*st.columns(3), *st.columns(3)], strict=True):
        labels = {_FOUND: f"{found[name][0]} (found)" if name in found else "None found", _NONE: "None"}
        labels |= dict(enumerate(table.columns))
        label = _FIELD_NAMES.get(name, name.capitalize())
        choice = place.selectbox(
            label, list(labels), format_func=labels.__getitem__, key=f"{name}-{id_}", persist_state="session"
        )
        if choice != _FOUND:
            chosen[name] = "" if choice == _NONE else labels[choice]
    return chosen


def _preview(file: HitFile) -> None:
    rows: list[list[object]] = [
        [
            shorten(hit.id, 20),
            shorten(hit.title, 80),
            shorten(hit.snippet, 100),
            shorten(hit.link, 50),
            hit.date,
        ]
        for hit in file.hits[:_PREVIEW_ROWS]
    ]
    markup.show(markup.grid(["Id", "Title", "Snippet", "URL", "Date"], rows, "rf-file"))
