"""What one browser tab is looking at. The address holds it too, so that a reload or a link brings it back."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import Any, TypeVar, cast

import streamlit as st

from rankfilter.bundled import APP_SCRIPT
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.snapshot import Snapshot, load
from rankfilter.records import Run
from rankfilter.text import shorten
from rankfilter.ui import markup
from rankfilter.workspace import Workspace

Value = TypeVar("Value")

_PICKER_RUNS = 50


@st.cache_resource(show_spinner=False)
def workspace() -> Workspace:
    return Workspace()


def reviewer() -> str:
    return workspace().settings().reviewer_name


def page(name: str) -> str:
    return str(APP_SCRIPT.parent / "pages" / f"{name}.py")


def local_time(moment: datetime) -> str:
    zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    return moment.astimezone(zone).strftime("%d %b %Y, %H:%M").lstrip("0")


def current_run() -> int | None:
    """The run in the address, else the one this tab last showed, else the latest."""
    runs = workspace().store.runs
    if asked := st.query_params.get("run"):
        try:
            st.session_state["run"] = runs.get(int(asked)).id
        except (ValueError, RankfilterError):
            markup.notice("warning", f"There is no run {shorten(asked, 20)} in this workspace.")
            st.query_params.clear()
    if "run" not in st.session_state and (latest := runs.recent(1)):
        st.session_state["run"] = latest[0].id
    return st.session_state.get("run")


def open_run(run_id: int) -> None:
    st.session_state["run"] = run_id
    st.query_params.from_dict({"run": str(run_id)})


def run_picker(current: Run) -> None:
    runs = {run.id: run for run in [*workspace().store.runs.recent(_PICKER_RUNS), current]}
    key = f"picker-{current.id}"
    st.selectbox(
        "Run",
        list(runs),
        index=list(runs).index(current.id),
        format_func=lambda id_: f"Run {id_}: {shorten(runs[id_].question.text, 70)}",
        key=key,
        on_change=lambda: open_run(st.session_state[key]),
        label_visibility="collapsed",
        width=260,
    )


def snapshot(run_id: int) -> Snapshot:
    st.session_state["snapshot"] = latest = load(workspace().store, run_id, st.session_state.get("snapshot"))
    return latest


def key(run_id: int, name: str) -> str:
    return f"{name}-{run_id}"


def choice(run_id: int, name: str, default: Value, parse: Callable[[str], Value]) -> Value:
    """The value of one of a run's controls, whose widget takes `key(run_id, name)`.

    It starts from the address, unless `parse` refuses that with a `ValueError`.
    """
    if key(run_id, name) not in st.session_state:
        st.session_state[key(run_id, name)] = default
        if name in st.query_params:
            with suppress(ValueError):
                choose(run_id, **{name: parse(st.query_params[name])})
    st.session_state.setdefault("defaults", {})[name] = default
    return cast(Value, st.session_state[key(run_id, name)])


def choose(run_id: int, **values: Any) -> None:
    for name, value in values.items():
        st.session_state[key(run_id, name)] = value


def remember_in_address(run_id: int) -> None:
    wanted = {"run": str(run_id)}
    for name, default in st.session_state.get("defaults", {}).items():
        if (value := st.session_state.get(key(run_id, name), default)) != default:
            wanted[name] = str(value)
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
