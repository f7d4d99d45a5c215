"""Copying a database that is in use, and checking one."""

import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rankfilter.errors import RankfilterError
from rankfilter.support.files import replacing

_LABELS = "SELECT (SELECT uid FROM workspace), count(*) FROM labels"
_PACKABLE = re.compile(r"rankfilter\.toml|collections/[a-z0-9_-]+\.(db|faiss)")
_PART_BYTES = 2**24
_CHECK = """
import sqlite3, sys
try:
    [found] = sqlite3.connect(sys.argv[1]).execute("PRAGMA integrity_check(1)").fetchone()
    print("sound" if found == "ok" else "damaged")
except sqlite3.DatabaseError as error:
    print("damaged" if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) else "unknown")
"""


def is_sound(connection: sqlite3.Connection) -> bool:
    """Return True if the database passes SQLite's integrity check."""
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def is_damaged(path: Path) -> bool:
    """Return True if a fresh process finds the database damaged.

    What this process knows of the file may be what is wrong, as after a fork.
    """
    checked = subprocess.run([sys.executable, "-c", _CHECK, path], capture_output=True)
    return checked.stdout.strip() == b"damaged"


def copy(source: sqlite3.Connection, target: Path, files: Iterable[tuple[str, Path]] = ()) -> None:
    """Write the database as it is at one moment to a single file, which holds the named files too."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft, closing(sqlite3.connect(draft)) as written:
            draft.chmod(0o600)
            source.backup(written)
            written.execute("PRAGMA journal_mode = DELETE")
            for name, path in files:
                _pack(written, name, path)
            if not is_sound(written):
                raise sqlite3.DatabaseError("the database is damaged")
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", error)
        raise RankfilterError(
            f"Cannot write the backup {target} ({cause}); check the space and rights there."
        ) from error
    except sqlite3.DatabaseError as error:
        raise RankfilterError(
            "The database is damaged, so no backup was made; restore an earlier one."
        ) from error


def _pack(backup: sqlite3.Connection, name: str, path: Path) -> None:
    with backup, path.open("rb") as file:
        backup.execute("CREATE TABLE IF NOT EXISTS packed_files (name TEXT NOT NULL, part BLOB NOT NULL)")
        while part := file.read(_PART_BYTES):
            backup.execute("INSERT INTO packed_files (name, part) VALUES (?, ?)", [name, part])


def holds_files(connection: sqlite3.Connection) -> bool:
    """Return True if the database is a backup with files packed into it."""
    return bool(connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'packed_files'").fetchall())


def unpack(connection: sqlite3.Connection, folder: Path) -> None:
    """Move a backup's packed files out into the folder. A file that is there already stays."""
    for [name] in connection.execute("SELECT DISTINCT name FROM packed_files").fetchall():
        if _PACKABLE.fullmatch(name) and not (path := folder / name).exists():
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with replacing(path) as draft, draft.open("wb") as file:
                parts = connection.execute(
                    "SELECT part FROM packed_files WHERE name = ? ORDER BY rowid", [name]
                )
                file.writelines(part for [part] in parts)
    connection.execute("DROP TABLE packed_files")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Check a backup, and yield a connection to it. The file is not changed."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            count_labels(connection)
            if not is_sound(connection):
                raise sqlite3.DatabaseError
            yield connection
    except sqlite3.DatabaseError as error:
        raise RankfilterError(f"{path} is not a whole backup of a workspace; choose another.") from error


def count_labels(connection: sqlite3.Connection) -> tuple[str, int]:
    """Return the workspace's uid and the number of events in its label log."""
    uid, count = connection.execute(_LABELS).fetchone()
    return uid, count


def is_earlier_copy(source: sqlite3.Connection, path: Path) -> bool:
    """Return True if the file is an earlier copy of this workspace.

    Such a copy is not in use as a workspace itself, and has no more labels than this one has.
    """
    try:
        with path.open("rb") as file:
            in_wal_mode = file.read(19)[18:] == b"\x02"
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as other:
            uid, count = count_labels(other)
            own_uid, own_count = count_labels(source)
    except (OSError, sqlite3.Error):
        return False
    return not in_wal_mode and uid == own_uid and count <= own_count
