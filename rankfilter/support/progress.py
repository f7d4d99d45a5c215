"""Reporting the progress of long work, and cancelling it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""A callback that takes an activity, how much is done, and the total (0 if unknown).

It may raise `Cancelled`.
"""


class Cancelled(BaseException):
    """Someone stopped the run. Like Ctrl-C, it must pass through handlers that catch failures."""


def silent(activity: str, done: int, total: int) -> None:
    """Ignore a report of progress. This is for callers that show none."""
