"""The state of one browser tab: what it is looking at.

The page's address holds that state too, so that a reload or a link brings it back.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import cache
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

import streamlit as st

from rankfilter.decisions.snapshot import Snapshot, load
from rankfilter.decisions.whole import load_whole
from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.support.installed import APP_SCRIPT
from rankfilter.support.text import one_line, shorten
from rankfilter.ui.shell import markup
from rankfilter.workspace import Workspace

Value = TypeVar("Value")

SAVES = "forms saved"  # the session's key for how many times this tab has saved a form
_PICKER_RUNS = 50

_shared: dict[str, tuple[object, object]] = {}


class PageEnd(Exception):
    """Raise this to end a page early. Unlike `st.stop`, it lets the frame deliver waiting edits."""


@cache
def workspace() -> Workspace:
    return Workspace()


def page(name: str) -> str:
    """Return the path of a page's script."""
    return str(APP_SCRIPT.parent / "pages" / f"{name}.py")


def link(name: str, label: str, icon: str, **query: str) -> None:
    """Draw a link to another page, with `query` in its address."""
    st.page_link(page(name), label=label, icon=icon, query_params=_with_name(query))


def go_to(name: str, **query: str) -> None:
    """End this page, and open another."""
    st.switch_page(page(name), query_params=_with_name(query))


def address(path: str, **query: object) -> str:
    """Return the address of a page, for a link that opens another tab."""
    return f"{path}?{urlencode(_with_name({name: str(value) for name, value in query.items()}))}"


def own_name() -> str:
    """Return the name that this tab's address gave its reviewer, so that two people can share one app.

    It is put back in the address after every move, for a reload.
    """
    if name := one_line(st.query_params.get("reviewer") or st.session_state.get("own name", ""))[:80]:
        st.session_state["own name"] = name
        if st.query_params.get("reviewer") != name:
            st.query_params["reviewer"] = name
    return name


def _with_name(query: dict[str, str]) -> dict[str, str]:
    """Return the query with this tab's reviewer added, if its address named one."""
    name = st.session_state.get("own name")
    return query | {"reviewer": name} if name else query


def time_zone() -> timezone:
    """Return the browser's time zone."""
    return timezone(-timedelta(minutes=st.context.timezone_offset or 0))


def local_time(moment: datetime) -> str:
    """Return a date and time as text, in the browser's time zone."""
    return moment.astimezone(time_zone()).strftime("%d %b %Y, %H:%M").lstrip("0")


def opened_run() -> int | None:
    """Return the id of the run in the address, or else of the one this tab last showed, or else None."""
    runs = workspace().store.runs
    if asked := st.query_params.get("run"):
        try:
            st.session_state["run"] = runs.get(int(asked)).id
        except (ValueError, RankfilterError):
            markup.notice("warning", f"There is no run {shorten(asked, 20)} in this workspace.")
            st.query_params.clear()
    try:
        runs.get(st.session_state.get("run", 0))
    except RankfilterError:  # none yet, or it was pruned
        st.session_state.pop("run", None)
    return st.session_state.get("run")


def current_run() -> int | None:
    """Return the id of the opened run, or else of the latest that is not archived, or else None."""
    if opened_run() is None and (latest := workspace().store.runs.unarchived(1)):
        st.session_state["run"] = latest[0].id
    return st.session_state.get("run")


def run_to_review() -> int:
    """Return the current run's id. If there is no run, say so and end the page."""
    if (run_id := current_run()) is None:
        st.title("Nothing to review yet", anchor=False)
        st.write("Run a question first. Every candidate then appears here, with its scores and the reason.")
        link("search", "Go to Search", ":material/search:")
        raise PageEnd
    return run_id


def open_run(run_id: int) -> None:
    """Make this the tab's run, and put it in the address."""
    st.session_state["run"] = run_id
    st.query_params.from_dict(_with_name({"run": str(run_id)}))


def run_picker(current: Run) -> None:
    runs = {run.id: run for run in [*workspace().store.runs.unarchived(_PICKER_RUNS), current]}
    key = f"picker-{current.id}"
    st.selectbox(
        "Run",
        list(runs),
        index=list(runs).index(current.id),
        format_func=lambda id_: f"Run {id_}: {runs[id_].question.name(70)}",
        key=key,
        on_change=lambda: open_run(st.session_state[key]),
        label_visibility="collapsed",
        width=220,
    )


@st.cache_resource(max_entries=4, show_spinner=False)
def _latest_snapshot(run_id: int) -> list[Snapshot | None]:
    """Return a list whose one item is the run's latest snapshot. All tabs share the list."""
    return [None]


def snapshot(run_id: int) -> Snapshot:
    """Return an up-to-date snapshot of a run. Tabs share it, so that a large run is read only once."""
    known = _latest_snapshot(run_id)
    latest = load(workspace().store, run_id, known[0] or st.session_state.get("snapshot"))
    known[0] = st.session_state["snapshot"] = latest
    return latest


def whole(question_id: int) -> Snapshot:
    """Return all the runs of a question as one."""
    latest = st.session_state["whole"] = load_whole(
        workspace().store, question_id, st.session_state.get("whole")
    )
    return latest


def key(run_id: int, name: str) -> str:
    """Return the session's key for one of a run's controls."""
    return f"{name}-{run_id}"


def choice(run_id: int, name: str, default: Value, parse: Callable[[str], Value]) -> Value:
    """Return the value of one of a run's controls, which the session holds under `key(run_id, name)`.

    Whenever the tab comes to the page, the address sets the value, unless `parse` refuses it with a
    `ValueError`.
    """
    st.session_state.setdefault(key(run_id, name), default)
    visits = st.session_state.setdefault("read from the address", {})
    if visits.get(key(run_id, name), 0) is not visit():
        visits[key(run_id, name)] = visit()
        if name in st.query_params:
            with suppress(ValueError):
                choose(run_id, **{name: parse(st.query_params[name])})
    st.session_state.setdefault("defaults", {})[name] = default
    return cast(Value, st.session_state[key(run_id, name)])


def choose(run_id: int, **values: Any) -> None:
    """Set the values of a run's controls, by name."""
    for name, value in values.items():
        st.session_state[key(run_id, name)] = value


def showing(run_id: int, name: str, value: Value, on_choice: Callable[[Value], None]) -> dict[str, Any]:
    """Return the `key` and `on_change` for a widget that starts at `value`, which something else can change.

    A request that was on its way during such a change still holds the widget's old value, which Streamlit
    takes for the user's choice. So the widget is then replaced, and what the old one says is ignored.
    """
    replacements = key(run_id, f"replacements of {name}")

    def current() -> str:
        return key(run_id, f"{name} {st.session_state.setdefault(replacements, 0)}")

    if st.session_state.get(current(), value) != value:
        st.session_state[replacements] += 1
    widget = current()

    def on_change() -> None:
        if widget == current():
            on_choice(st.session_state[widget])

    return {"key": widget, "on_change": on_change}


def remember_in_address(run_id: int) -> None:
    """Write the run into the address, with each of its controls that is not at its default."""
    wanted = _with_name({"run": str(run_id)})
    for name, default in st.session_state.get("defaults", {}).items():
        if (value := st.session_state.get(key(run_id, name), default)) != default:
            wanted[name] = str(value)
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)


def remembered(name: str, basis: object, compute: Callable[[], Value]) -> Value:
    """Return the result of `compute`, which this tab calls again only when `basis` has changed."""
    if (known := st.session_state.get(f"remembered {name}")) is None or known[0] != basis:
        known = st.session_state[f"remembered {name}"] = (basis, compute())
    return cast(Value, known[1])


def shared(name: str, basis: object, compute: Callable[[], Value]) -> Value:
    """Return the result of `compute` as `remembered` does, but let other tabs reuse it too."""

    def latest() -> Value:
        if (known := _shared.get(name)) is None or known[0] != basis:
            known = _shared[name] = (basis, compute())
        return cast(Value, known[1])

    return remembered(name, basis, latest)


def as_first_shown(name: str, read: Callable[[], Value]) -> Value:
    """Return what a form starts from, which stays until this tab saves something or leaves the page.

    Streamlit would take a field whose default has changed for a new one, and forget what was typed in it.
    """
    return remembered(f"form {name}", (visit(), st.session_state.get(SAVES, 0)), read)


def visit() -> object:
    """Return a token that changes whenever this tab comes to another page or section."""
    return st.session_state.get("visit")


def arrive(place: object, kind: str) -> None:
    """Note where this tab is, and start a new visit if it has moved. `kind` is "page" or "section"."""
    if st.session_state.get(f"last {kind}") != place:
        st.session_state.update({f"last {kind}": place, "visit": object()})


def section(name: str, options: list[str]) -> str:
    """Draw a choice of sections, and return the chosen one, which the address holds too.

    Unlike with `st.tabs`, only the chosen section is computed and sent to the browser.
    """
    if name not in st.session_state:
        asked = st.query_params.get(name)
        st.session_state[name] = asked if asked in options else options[0]
    chosen = str(
        st.segmented_control(
            name.capitalize(),
            options,
            required=True,
            key=name,
            label_visibility="collapsed",
            persist_state="session",
        )
    )
    arrive(chosen, "section")
    if st.query_params.get(name, options[0]) != chosen:
        st.query_params[name] = chosen
    return chosen
