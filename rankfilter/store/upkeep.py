"""Backing the workspace's database up, and checking it."""

from collections.abc import Iterable
from pathlib import Path

from rankfilter.errors import RankfilterError
from rankfilter.store import backup
from rankfilter.store.database import Queries


class Upkeep(Queries):
    def back_up(self, target: Path, files: Iterable[tuple[str, Path]] = ()) -> None:
        """Write a backup that holds the named files too. It may only replace an earlier backup."""
        with self._read() as db:
            if target.exists() and not backup.is_earlier_copy(db.conn, target):
                raise RankfilterError(
                    f"{target} exists, and is not an earlier backup of this workspace; name a new file."
                )
            backup.copy(db.conn, target, files)

    def restore(self, source: Path) -> None:
        """Replace all that the database holds with a backup.

        The backup's files are unpacked when the database is next opened.
        """
        with backup.opened(source) as saved, self._read() as db:
            saved.backup(db.conn)

    def check(self) -> None:
        """Read every page and try a write. Raise RankfilterError if the database is damaged."""
        with self._read() as db:
            if not backup.is_sound(db.conn) or db.execute("PRAGMA foreign_key_check").fetchone():
                raise RankfilterError(f"The database {self._connections.path} is damaged; restore a backup.")
        with self._write() as db:
            db.execute("UPDATE workspace SET uid = uid")

    def is_unused(self) -> bool:
        """Return True if no question was ever stored. Pruning leaves the digests of those that it forgets."""
        sql = " UNION ALL ".join(
            f"SELECT 1 FROM {table}" for table in ("questions", "sightings", "delivered")
        )
        with self._read() as db:
            return db.execute(f"{sql} LIMIT 1").fetchone() is None
