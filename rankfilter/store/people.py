"""Reviewers' names, and the sign-ins that they have ended."""

from rankfilter.domain.regroupings import Regrouping
from rankfilter.store.database import Queries, now
from rankfilter.store.regroupings import add_regroupings


class People(Queries):
    def has_labelled(self, name: str) -> bool:
        with self._read() as db:
            return bool(db.execute("SELECT 1 FROM labels WHERE reviewer = ?", [name]).fetchone())

    def rename(self, old: str, new: str) -> None:
        """A name that has labels already is another person's, and takes none over."""
        with self._write() as db:
            if self.has_labelled(new):
                return
            for table in ("labels", "label_names", "corrections", "actions", "claims"):
                db.execute(f"UPDATE {table} SET reviewer = ? WHERE reviewer = ?", [new, old])
            add_regroupings(db, [Regrouping("rename", old, new, new)])

    def end_session(self, digest: str) -> None:
        with self._write() as db:
            db.execute("INSERT OR IGNORE INTO ended_sessions VALUES (?, ?)", [digest, now()])

    def has_ended(self, digest: str) -> bool:
        with self._read() as db:
            return bool(db.execute("SELECT 1 FROM ended_sessions WHERE digest = ?", [digest]).fetchone())
