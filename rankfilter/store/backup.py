"""Copying a database that is in use, and checking one."""

import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from rankfilter.errors import RankfilterError

_LABELS = "SELECT (SELECT uid FROM workspace), count(*) FROM labels"


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def copy(source: sqlite3.Connection, target: Path) -> None:
    """One moment's state, as a single file. It gets its name only once it is whole and checked."""
    draft = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(draft)) as written:
            source.backup(written)
            written.execute("PRAGMA journal_mode = DELETE")
            if not is_sound(written):
                raise sqlite3.DatabaseError("the database is damaged")
        draft.replace(target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", error)
        raise RankfilterError(
            f"Cannot write the backup {target} ({cause}); check the space and rights there."
        ) from error
    except sqlite3.DatabaseError as error:
        raise RankfilterError(
            "The database is damaged, so no backup was made; restore an earlier one."
        ) from error
    finally:
        for leftover in draft.parent.glob(f"{draft.name}*"):
            leftover.unlink()


def count_labels(connection: sqlite3.Connection) -> tuple[str, int]:
    """With the workspace's id."""
    uid, count = connection.execute(_LABELS).fetchone()
    return uid, count


def is_earlier_copy(source: sqlite3.Connection, path: Path) -> bool:
    """Of this workspace, not in use as one, and with no more labels than it has."""
    try:
        with path.open("rb") as file:
            in_wal_mode = file.read(19)[18:] == b"\x02"
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as other:
            (uid, count), (own_uid, own_count) = count_labels(other), count_labels(source)
    except (OSError, sqlite3.Error):
        return False
    return not in_wal_mode and uid == own_uid and count <= own_count
