"""Uploading files, with a preview in which the columns can be corrected."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rankfilter.errors import RankfilterError
from rankfilter.sources.columns import MAIN_FIELDS, find_columns
from rankfilter.sources.files import ACCEPTED, read_table
from rankfilter.sources.hits import HitFile, to_hits
from rankfilter.sources.rows import Table
from rankfilter.support.text import counted, one_line, shorten
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.markup import tag

_PREVIEW_ROWS = 5
_FIELD_NAMES = {"snippet": "Snippet or abstract", "url": "URL", "doi": "DOI"}
_FOUND, _NONE = -2, -1  # beside the columns' own positions
_ORDERS = {"Leave them undated": None, "Day first": True, "Month first": False}


@dataclass
class _Upload:
    table: Table
    _read: dict[object, HitFile | str] = field(default_factory=dict)

    def hits(self, chosen: dict[str, str], day_first: bool | None = None) -> HitFile | str:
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
    files: dict[str, HitFile]  # by the upload's id
    unreadable: bool
    changed: bool  # a file has just been added or removed


def show(label: str, key: str) -> Uploads:
    """The files are held here, and not by Streamlit's field, which forgets them when its page is left."""
    held: dict[str, tuple[str, _Upload | str]] = st.session_state.setdefault(f"files {key}", {})
    field_key = f"{key} {st.session_state.setdefault(f'round {key}', 0)}"

    def take() -> None:
        for upload in st.session_state[field_key]:
            name = one_line(upload.name)
            for id_ in [
                id_ for id_, (other, opened) in held.items() if other == name and isinstance(opened, str)
            ]:
                del held[id_]  # this is its corrected copy
            held[upload.file_id] = (name, _open(upload))
        st.session_state[f"round {key}"] += 1

    def remove(id_: str) -> None:
        held.pop(id_, None)

    hint = f"{ACCEPTED}. A search service's saved reply works too."
    st.file_uploader(label, accept_multiple_files=True, key=field_key, help=hint, on_change=take)
    files = {}
    for id_, (name, upload) in list(held.items()):
        with st.container(border=True, key=f"upload-{id_}"):
            with st.container(horizontal=True, vertical_alignment="center"):
                heading = st.container()
                st.button("Remove", key=f"remove-{id_}", type="tertiary", on_click=remove, args=(id_,))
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


def clear(key: str) -> None:
    st.session_state.pop(f"files {key}", None)


def _open(upload: UploadedFile) -> _Upload | str:
    try:
        return _Upload(read_table(one_line(upload.name), upload.getvalue()))
    except RankfilterError as error:
        return str(error)


def _check(id_: str, upload: _Upload) -> HitFile | None:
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
    found, chosen = find_columns(table.columns), {}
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
