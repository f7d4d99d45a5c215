"""The lock that whoever works on a run holds."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class RunLock:
    """A lock whose file exists only while it is held, or after its holder was killed."""

    def __init__(self, path: Path | None) -> None:
        """Make the lock. Without a path it guards nothing, which suits a run that nobody else can see."""
        # The app takes the lock in one thread, and frees it in the one that does the work.
        self._lock = path and FileLock(path, thread_local=False)

    def acquire(self, seconds: float) -> bool:
        """Wait up to this long for the lock, and return True if it was taken. -1 waits for ever."""
        try:
            if self._lock:
                self._lock.acquire(timeout=seconds)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        if self._lock and self._lock.is_locked:
            with suppress(OSError):  # filelock starts again if the file that it got was removed
                Path(self._lock.lock_file).unlink()
            self._lock.release()
