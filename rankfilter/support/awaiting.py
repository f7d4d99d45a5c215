"""Awaiting work that blocks."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from rankfilter.support.progress import Cancelled, Progress, silent

Value = TypeVar("Value")


async def in_thread(work: Callable[[Progress], Value], listener: Progress = silent) -> Value:
    """If the wait is cancelled, the work stops at its next report of progress."""
    abandoned = threading.Event()

    def progress(activity: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise Cancelled
        listener(activity, done, total)

    try:
        return await asyncio.to_thread(work, progress)
    finally:
        abandoned.set()
