"""Running long work in the background.

The work goes on when the page is reloaded or left, and never calls Streamlit.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.support import threads
from rankfilter.support.progress import Cancelled, Progress
from rankfilter.ui.shell import markup

_POLL_SECONDS = 0.5


@dataclass
class _Task:
    activity: str = "Starting"
    fraction: float | None = None
    running: bool = True
    stop: bool = False
    message: str = ""
    failed: bool = False

    def report(self, activity: str, done: int, total: int) -> None:
        if self.stop:
            raise Cancelled
        self.activity = activity
        self.fraction = done / total if total else None

    def run(self, work: Callable[[Progress], object]) -> None:
        try:
            self.message = str(work(self.report) or "")
        except Cancelled:
            self.message = "Cancelled."
        except RankfilterError as error:
            self.message = str(error)
            self.failed = True
        except Exception:
            logging.getLogger("rankfilter").exception("Work in the background failed.")
            self.message = "rankfilter met a fault of its own; please report it with the log."
            self.failed = True
        finally:
            self.running = False


_tasks: dict[str, _Task] = {}


def in_background(work: Callable[[], object]) -> None:
    """Start work that records its own progress and failure in the store."""
    threads.start(lambda: _Task().run(lambda _: work()))


def start(name: str, work: Callable[[Progress], str | None]) -> None:
    """Start work that any tab can `watch`, unless it is running already, and rerun the page.

    The work may return a sentence to show when it is done.
    """
    if not is_running(name):
        task = _tasks[name] = _Task()
        threads.start(lambda: task.run(work))
    st.rerun()


def is_running(name: str) -> bool:
    return name in _tasks and _tasks[name].running


def watch(name: str) -> bool:
    """Show a task's progress, and return True while it runs. When it has ended, show its message once."""
    if (task := _tasks.get(name)) is None:
        return False
    if not task.running:
        if task.message:
            markup.notice("error" if task.failed else "info", task.message)
        _tasks.pop(name, None)
        return False

    @st.fragment(run_every=_POLL_SECONDS)
    def poll() -> None:
        if not task.running:
            st.rerun()
        markup.progress(task.activity, task.fraction)
        st.button("Cancel", key=f"cancel {name}", on_click=lambda: setattr(task, "stop", True))

    poll()
    return True
