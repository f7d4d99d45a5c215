"""Logs and progress, on standard error."""

import logging
import sys
import time
from collections.abc import Iterable

import click

_CLEAR_LINE = "\r\x1b[K"
_LOG_EVERY_SECONDS = 5


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo((_CLEAR_LINE if sys.stderr.isatty() else "") + self.format(record), err=True)


def show_log() -> None:
    log = logging.getLogger("rankfilter")
    log.handlers = [_Handler()]
    log.setLevel(logging.INFO)
    log.propagate = False


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


class ProgressLine:
    """Redraws one line on a terminal. In a log it writes a line now and then, and for each download."""

    def __init__(self) -> None:
        self._activity = ""
        self._written = time.monotonic()

    def __call__(self, activity: str, done: int, total: int) -> None:
        line = f"{activity}: {done / total:.0%}" if total else activity
        download_begins = activity != self._activity and activity.startswith("Downloading")
        self._activity = activity
        if sys.stderr.isatty():
            click.echo(f"{_CLEAR_LINE}{line}\r", err=True, nl=False)
        elif download_begins or time.monotonic() - self._written >= _LOG_EVERY_SECONDS:
            self._written = time.monotonic()
            click.echo(line, err=True)
