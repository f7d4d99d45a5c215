"""Connections, transactions, and what to say when SQLite fails."""

import errno
import os
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database, Migrations

from rankfilter.errors import RankfilterError, Unavailable
from rankfilter.store import backup
from rankfilter.support.text import fold

_BUSY_SECONDS = 60
_MOST_IDLE = 16
_PRIVATE_SINCE = "m010_policies_of_questions_and_fingerprints"
_OWN_FOLDERS = ("backups", "collections", "locks")
_CURES: dict[int | None, str] = {
    errno.ENOSPC: "free some space, or choose another folder",
    errno.EMFILE: "make fewer calls at once, or raise the limit with ulimit -n",
}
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
    """Return the time in UTC, as the text that the database stores."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def connect(path: Path | str) -> Database:
    db = Database(
        sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False), execute_plugins=False
    )
    try:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")  # a label shown as saved must outlive a power cut
    except sqlite3.Error:
        db.close()
        raise
    db.conn.create_function("fold", 1, fold, deterministic=True)
    return db


def check_sqlite() -> None:
    """Raise RankfilterError if this Python's SQLite is too old, or lacks JSON or FTS5."""
    cure = "use a Python that brings its own, such as uv's, conda's or python.org's"
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise RankfilterError(f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 is needed; {cure}.")
    if lacking := _lacking_module():
        raise RankfilterError(f"This Python's SQLite was built without {lacking}; {cure}.")


@cache
def _lacking_module() -> str:
    with closing(sqlite3.connect(":memory:")) as db:
        for name, sql in (("JSON", "SELECT json('1')"), ("FTS5", "CREATE VIRTUAL TABLE t USING fts5 (a)")):
            try:
                db.execute(sql)
            except sqlite3.OperationalError:
                return name
    return ""


def _make_private(database: Path) -> None:
    """Let only the owner read the database and what is kept beside it.

    This is done once, so the owner can widen it again. A folder that also holds other things, such as a
    project's, is left as it is.
    """
    folder = database.parent
    entries = list(folder.iterdir())
    private = [path for path in entries if path.name.startswith(database.name) or path.name in _OWN_FOLDERS]
    if all(path in private or path.name in ("rankfilter.toml", ".env") for path in entries):
        private.append(folder)
    for path in private:
        with suppress(OSError):  # it may be another user's, or on a disk that has no rights
            path.chmod(0o700 if path.is_dir() else 0o600)


def _close_all(idle: list[Database]) -> None:
    while idle:
        idle.pop().close()


@cache
def _names(migrations: Migrations) -> set[str]:
    with closing(connect(":memory:")) as db:
        return {migration.name for migration in migrations.pending(db)}


class Connections:
    """A pool of connections to one database, which is migrated when the pool is made.

    A thread borrows a connection for as long as it reads or writes, so none is tied to a thread's life.
    """

    def __init__(self, path: Path, migrations: Migrations) -> None:
        check_sqlite()
        self.path = path
        self.locks = path.parent / "locks"
        self._borrowed = threading.local()
        self._idle: list[Database] = []
        self._lending = threading.Lock()
        # SQLite makes a second writer sleep and try again, where a lock wakes it at once.
        self._writing = threading.RLock()
        self._closing = weakref.finalize(self, _close_all, self._idle)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.locks.mkdir(exist_ok=True)
            # Neither the switch to WAL nor sqlite-utils' migrations wait for another process.
            with FileLock(self.locks / "migrate.lock"), self.read() as db:
                self._migrate(db, migrations)
        except BaseException as error:
            self.close()
            if not isinstance(error, OSError):
                raise
            cure = _CURES.get(error.errno, "check its rights, or choose another folder")
            raise Unavailable(
                f"Cannot use {path.parent} as a workspace ({error.strerror}); {cure}."
            ) from error

    def close(self) -> None:
        """Close the idle connections. Work that is still going on closes its own when it is done."""
        with self._lending:
            self._closing()

    @contextmanager
    def read(self) -> Iterator[Database]:
        """Lend a connection, or the one that this thread already has.

        An SQLite error that the user can act on is raised as Unavailable, with what to do about it.
        """
        if (db := getattr(self._borrowed, "db", None)) is not None:
            yield db
            return
        try:
            with self._lending:
                db = self._idle.pop() if self._idle else None
            db = self._borrowed.db = db or connect(self.path)
            yield db
        except sqlite3.Error as error:
            if (trouble := self._trouble(error)) is None:
                raise
            raise Unavailable(f"The database {self.path} {trouble}.") from error
        finally:
            self._borrowed.db = None
            with self._lending:
                if db is not None and self._closing.alive and len(self._idle) < _MOST_IDLE:
                    self._idle.append(db)
                elif db is not None:
                    db.close()

    @contextmanager
    def write(self) -> Iterator[Database]:
        """Yield a connection in a transaction, which is committed unless the block raises.

        The write lock is taken first, since a transaction that reads first cannot wait for it.
        """
        with self.read() as db:
            if db.conn.in_transaction:  # part of a larger change
                yield db
                return
            if not self._writing.acquire(timeout=_BUSY_SECONDS):
                raise Unavailable(f"The database {self.path} is busy with a long change; try again after it.")
            try:
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.commit()
            except BaseException:
                db.rollback()
                raise
            finally:
                self._writing.release()

    def _trouble(self, error: sqlite3.Error) -> str | None:
        """Return what is wrong with the database and what to do, or None if the error is of no known kind."""
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        try:
            with ExitStack() as probes:
                for _ in range(3):  # as many as a connection needs
                    probes.enter_context(Path(os.devnull).open("rb"))
        except OSError:
            return trouble and f"cannot be opened, since too many files are open; {_CURES[errno.EMFILE]}"
        # Restoring a backup over a sound file would cost its newer labels.
        if trouble == _DAMAGED and not backup.is_damaged(self.path):
            return "is sound, but this process could not read it; try again, or restart the process"
        return trouble

    def _migrate(self, db: Database, migrations: Migrations) -> None:
        """Bring the database up to date, after backing it up if it has an earlier format."""
        applied = {migration.name for migration in migrations.applied(db)}
        if applied - _names(migrations):
            raise RankfilterError(f"{self.path} was written by a later rankfilter; upgrade to open it.")
        if not applied and set(db.table_names()) - {"_sqlite_migrations"}:
            raise RankfilterError(f"The database {self.path} {_DAMAGED}.")
        if applied and (pending := migrations.pending(db)):
            name = f"{self.path.stem}-before-{pending[0].name}.db"
            backup.copy(db.conn, self.path.parent / "backups" / name)
        if _PRIVATE_SINCE in _names(migrations) - applied or not applied:
            _make_private(self.path)
        db.enable_wal()
        migrations.apply(db)
        if backup.holds_files(db.conn):  # the database is a backup that was put here
            backup.unpack(db.conn, self.path.parent)
            db.execute("VACUUM")


class Queries:
    """The base of each class that holds the queries for one part of the schema."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._read = connections.read
        self._write = connections.write
