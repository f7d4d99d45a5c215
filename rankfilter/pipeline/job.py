"""Work on one run: its progress, its stage records, and how it ended."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from rankfilter.decisions import funnel
from rankfilter.decisions.snapshot import Outcome, Snapshot, load
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import UNSTORED, StageRecord
from rankfilter.errors import RankfilterError
from rankfilter.llm.chat import Chat
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.store.run_locks import RunLock
from rankfilter.support.progress import Cancelled, Progress, silent
from rankfilter.workspace import Workspace

log = logging.getLogger("rankfilter")

_REPORT_SECONDS = 0.2


class Job:
    """This holds a run's lock while it is worked on, and records its progress, its stages and its end."""

    def __init__(self, workspace: Workspace, run_id: int, lock: RunLock, listener: Progress = silent) -> None:
        self.workspace = workspace
        self.run_id = run_id
        self._runs = workspace.store.runs
        self._lock = lock
        self._listener = listener
        self._snapshot: Snapshot | None = None
        self._reported = ("", 0.0)
        self._stage_started = time.perf_counter()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Store how the work in the block ended, and release the run's lock.

        If even storing that fails, the freed lock marks the run as interrupted.
        """
        try:
            yield
            self._runs.finish(self.run_id, "done")
        except (Cancelled, KeyboardInterrupt):
            self._runs.finish(self.run_id, "cancelled")
            raise
        except RankfilterError as error:
            self._runs.finish(self.run_id, "failed", str(error))
            raise
        except Exception as error:
            message = (
                f"rankfilter met a fault of its own ({type(error).__name__}); please report it with the log."
            )
            self._runs.finish(self.run_id, "failed", message)
            raise
        finally:
            self._lock.release()
        if (usage := self._runs.usage(self.run_id)).requests:
            log.info("The LLM took %s.", usage.describe())

    def progress(self, activity: str, done: int, total: int) -> None:
        """Report progress to the listener and, at intervals, to the store.

        Raise Cancelled if somebody has asked the run to stop.
        """
        self._listener(activity, done, total)
        last_activity, last_time = self._reported
        if activity != last_activity or time.monotonic() - last_time >= _REPORT_SECONDS:
            self._reported = (activity, time.monotonic())
            if self._runs.report(self.run_id, activity, done / total if total else None):
                raise Cancelled

    def snapshot(self) -> Snapshot:
        """Return the run as it is stored now."""
        self._snapshot = load(self.workspace.store, self.run_id, self._snapshot)
        return self._snapshot

    def end_stage(self, name: str, surviving: int | None = None) -> None:
        """Record and log a stage's duration, and how many candidates survived it.

        Once the candidates are stored, `surviving` can be left out. The count and the distribution of scores
        then come from the run itself.
        """
        histogram: tuple[int, ...] = ()
        if surviving is None:
            outcome = self.snapshot().under()
            surviving, histogram = funnel.survivors(outcome)[name], _distribution(name, outcome)
        seconds = time.perf_counter() - self._stage_started
        self._runs.record_stage(self.run_id, StageRecord(name, surviving, seconds, histogram))
        fields = {
            "run": None if self.run_id == UNSTORED else self.run_id,
            "stage": name,
            "surviving": surviving,
            "seconds": round(seconds, 3),
            "histogram": histogram,
        }
        log.info("stage=%s surviving=%d seconds=%.2f", name, surviving, seconds, extra={"fields": fields})
        self._stage_started = time.perf_counter()


def _distribution(stage: str, outcome: Outcome) -> tuple[int, ...]:
    findings = outcome.findings
    match stage:
        case "embed":
            return funnel.embedding_histogram(findings.scores.embedding)
        case "judge":
            return funnel.score_histogram(findings.scores.judge)
        case "decide":
            return funnel.score_histogram(findings.relevance[outcome.decisions.keep])
    return ()


def open_chat(workspace: Workspace, run_id: int, stage: str, judge: JudgeChoice) -> closing[Chat]:
    """Return a chat for a `with` block. Its usage is counted under this run and stage."""
    store = workspace.store
    return closing(
        Chat(
            endpoint_of(workspace), judge.models, store.caches, partial(store.runs.count_usage, run_id, stage)
        )
    )
