"""The public interface with which a package adds a judge, under the entry point `rankfilter.judges`."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import date
from typing import Literal

from rankfilter.support.text import digest

__all__ = ["Judge", "Passage", "Task"]


@dataclass(frozen=True, kw_only=True)
class Task:
    """This tells a judge what the passages are to be scored for."""

    question: str
    criteria: str
    today: date  # the day of the run
    purpose: Literal["answers", "evidence"]
    model: str  # the judge's name in the policy


@dataclass(frozen=True, kw_only=True)
class Passage:
    """This is what a judge is shown of a candidate. Any field may be empty."""

    title: str
    snippet: str
    url: str
    site: str
    date: str
    kind: str = "unknown"

    @property
    def text(self) -> str:
        """Return the title and the snippet, or the address if there is neither."""
        return f"{self.title} {self.snippet}".strip() or self.url


class Judge:
    """Subclass this to score passages for one task. Only `judge` must be written."""

    version = "1"  # change it when the scores would change, since they are cached
    batch_size = 32
    concurrency = 1  # batches at once

    def __init__(self, task: Task) -> None:
        self.task = task

    def judge(self, passages: Sequence[Passage]) -> Sequence[tuple[object, ...]]:
        """Return a whole score from 0 to 10 and a reason for each passage, in order.

        Raising an exception leaves the remaining passages unjudged.
        """
        raise NotImplementedError

    def batches(self, passages: Sequence[Passage]) -> Sequence[Sequence[Passage]]:
        """Split the passages into batches for `judge`. The batches must hold all of them, in order."""
        return [passages[at : at + self.batch_size] for at in range(0, len(passages), self.batch_size)]

    def cache_key(self, passage: Passage) -> str:
        """Return the key under which this passage's score is cached. It must cover all that affects it."""
        task = self.task
        return digest(
            task.model,
            self.version,
            task.question,
            task.criteria,
            task.purpose,
            f"{task.today:%Y-%m}",
            astuple(passage),
        )

    def close(self) -> None:
        """Release whatever the judge holds. This is called when no more will be asked of it."""
