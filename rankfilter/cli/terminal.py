"""Output that cannot steer a terminal; and logs and progress, on standard error."""

import json
import logging
import re
import sys
import time
from collections.abc import Iterable
from datetime import UTC, datetime

import click

_CLEAR_LINE = "\r\x1b[K"
_LOG_EVERY_SECONDS = 5
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

log = logging.getLogger("rankfilter")


def printable(text: str) -> str:
    """Return the text with its control characters escaped, so that it cannot steer a terminal.

    The escapes are JSON's, so JSON that holds them still reads the same.
    """
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(text: str, *, err: bool = False, nl: bool = True) -> None:
    """Print text with its control characters escaped."""
    click.echo(printable(text), err=err, nl=nl)


def emit(content: bytes) -> None:
    """Write a file's bytes to standard output. Control characters are escaped only for a terminal."""
    click.echo(printable(content.decode(errors="replace")) if sys.stdout.isatty() else content, nl=False)


class _Handler(logging.Handler):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record)
        if self._as_json:
            at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            line = json.dumps(
                {"time": at, "level": record.levelname.lower(), "message": text}
                | getattr(record, "fields", {})
            )
        elif record.levelno == logging.WARNING:
            line = f"Warning: {text}"
        else:
            line = text
        click.echo((_CLEAR_LINE if sys.stderr.isatty() else "") + printable(line), err=True)


def show_log(*, as_json: bool) -> None:
    """Send rankfilter's log to standard error, as text or as JSON Lines."""
    log.handlers = [_Handler(as_json)]
    log.setLevel(logging.INFO)
    log.propagate = False


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        log.warning("%s", warning)


class ProgressLine:
    """A ProgressLine shows progress by redrawing one line of a terminal.

    Without a terminal it logs a line every few seconds, and whenever a one-time set-up begins.
    """

    def __init__(self) -> None:
        self._activity = ""
        self._written = time.monotonic()

    def __call__(self, activity: str, done: int, total: int) -> None:
        line = f"{activity}: {done / total:.0%}" if total else activity
        set_up_begins = activity != self._activity and activity.endswith("once only")
        self._activity = activity
        if sys.stderr.isatty():
            click.echo(f"{_CLEAR_LINE}{printable(line)}\r", err=True, nl=False)
        elif set_up_begins or time.monotonic() - self._written >= _LOG_EVERY_SECONDS:
            self._written = time.monotonic()
            log.info("%s", line)
