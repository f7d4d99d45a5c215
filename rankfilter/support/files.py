"""Writing a file so that it appears whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _SUFFIX = ".rankfilter-", ".partial"


def is_draft(path: Path) -> bool:
    """Return True if the path is one of the temporary folders that `replacing` makes."""
    return path.name.startswith(_PREFIX) and path.name.endswith(_SUFFIX)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft file to write, which takes the path's place unless the block raises."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    path = path.resolve()
    _sweep(path.parent)
    with (
        tempfile.TemporaryDirectory(_SUFFIX, _PREFIX, path.parent) as folder,
        FileLock(Path(folder, "lock")),
    ):
        (draft := Path(folder, "draft")).touch()
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def write_whole(path: Path, content: bytes) -> None:
    """Write the content so that the file appears whole or not at all."""
    with replacing(path) as draft:
        draft.write_bytes(content)


def _sweep(folder: Path) -> None:
    """Remove the folder's drafts whose lock is free, since a process that was killed left them."""
    for draft in list(folder.glob(f"{_PREFIX}*{_SUFFIX}/draft")):
        with suppress(OSError):  # a lock that is held raises this too
            with FileLock(draft.with_name("lock"), timeout=0):
                pass
            shutil.rmtree(draft.parent)
