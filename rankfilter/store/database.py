"""Connections, transactions, and what to say when SQLite fails."""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database, Migrations

from rankfilter.errors import RankfilterError
from rankfilter.store import backup
from rankfilter.support.text import fold

_BUSY_SECONDS = 60
_DAMAGED = "is damaged or is not a rankfilter database; restore a backup, or choose another workspace"
_UNWRITABLE = "cannot be written; check the folder's rights, or choose another workspace"
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is held by another program; close that program and try again",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "met a disk error; check the disk's free space and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Connections:
    """One connection for each thread."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        self.path = path
        self.locks = path.parent / "locks"
        self._local = threading.local()
        try:
            self.locks.mkdir(parents=True, exist_ok=True)
            # Neither the switch to WAL nor sqlite-utils' migrations wait for another process.
            with FileLock(self.locks / "migrate.lock"), self.read() as db:
                self._migrate(db, migrations)
        except OSError as error:
            cure = "free some space" if error.errno == errno.ENOSPC else "check its rights"
            raise RankfilterError(
                f"Cannot use {path.parent} as a workspace ({error.strerror}); {cure}, or choose another "
                "folder."
            ) from error

    @contextmanager
    def read(self) -> Iterator[Database]:
        try:
            if not hasattr(self._local, "db"):
                db = Database(sqlite3.connect(self.path, timeout=_BUSY_SECONDS), execute_plugins=False)
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = FULL")  # a label shown as saved must outlive a power cut
                db.conn.create_function("fold", 1, fold, deterministic=True)
                self._local.db = db
            yield self._local.db
        except sqlite3.Error as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if trouble is None:
                raise
            raise RankfilterError(f"The database {self.path} {trouble}.") from error

    @contextmanager
    def write(self) -> Iterator[Database]:
        """A transaction that takes the write lock first: one that reads first cannot wait for it."""
        with self.read() as db:
            if db.conn.in_transaction:  # part of a larger change
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.commit()
            except BaseException:
                db.rollback()
                raise

    def _migrate(self, db: Database, migrations: Migrations) -> None:
        applied = {migration.name for migration in migrations.applied(db)}
        if applied - {migration.name for migration in migrations.pending(Database(memory=True))}:
            raise RankfilterError(f"{self.path} was written by a later rankfilter; upgrade to open it.")
        if not applied and set(db.table_names()) - {"_sqlite_migrations"}:
            raise RankfilterError(f"The database {self.path} {_DAMAGED}.")
        if applied and (pending := migrations.pending(db)):
            backup.copy(
                db.conn, self.path.parent / "backups" / f"{self.path.stem}-before-{pending[0].name}.db"
            )
        db.enable_wal()
        migrations.apply(db)


class Queries:
    """The queries of one part of the schema."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._read = connections.read
        self._write = connections.write
