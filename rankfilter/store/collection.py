"""Local collections. Each is a database of its own, so that indexing never makes a label wait."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np
from filelock import BaseFileLock, FileLock, Timeout
from numpy.typing import NDArray
from sqlite_utils import Database, Migrations

from rankfilter.domain import names
from rankfilter.domain.records import DETAIL_FIELDS, Hit
from rankfilter.errors import RankfilterError
from rankfilter.store import backup
from rankfilter.store.database import Connections, Queries
from rankfilter.support.text import digest, one_line, shorten

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_FIELDS = ("id", "title", "snippet", "url", "doi", "date", "authors", "journal", "volume", "pages")
_COLUMNS = ", ".join(("source_id", *_FIELDS[1:]))
_values = attrgetter(*_FIELDS)
# These scripts put no spaces between words, so each character is indexed as a word.
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")

migrations = Migrations("collection")


@migrations()
def m001_documents(db: Database) -> None:
    db.executescript("""
        CREATE TABLE state (
            embedder TEXT NOT NULL,
            indexed_up_to INTEGER NOT NULL,  -- the last document in the FAISS file
            error TEXT NOT NULL,
            stop_requested INTEGER NOT NULL
        );
        INSERT INTO state VALUES ('', 0, '', 0);
        CREATE TABLE texts (  -- what the embedder reads; a vector outlives changes to other fields
            id INTEGER PRIMARY KEY,
            digest TEXT NOT NULL UNIQUE,
            vector BLOB  -- 16-bit floats
        );
        CREATE INDEX texts_waiting ON texts (id) WHERE vector IS NULL;
        CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            digest TEXT NOT NULL UNIQUE,
            text_id INTEGER NOT NULL REFERENCES texts,
            source_id TEXT NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL,
            date TEXT NOT NULL,
            authors TEXT NOT NULL,
            journal TEXT NOT NULL,
            volume TEXT NOT NULL,
            pages TEXT NOT NULL
        );
        CREATE INDEX documents_by_text ON documents (text_id);
        CREATE VIRTUAL TABLE words USING fts5 (
            text, content = '', tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
        );
    """)


@migrations()
def m002_retractions_and_citations(db: Database) -> None:
    db.execute("ALTER TABLE documents ADD COLUMN retracted INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE documents ADD COLUMN details TEXT NOT NULL DEFAULT '{}'")  # JSON
    for id_, *values in db.execute(f"SELECT id, {_COLUMNS} FROM documents WHERE authors != ''").fetchall():
        place = _FIELDS.index("authors")
        values[place] = names.as_text(names.names_in(values[place]))
        sql = "UPDATE OR IGNORE documents SET authors = ?, digest = ? WHERE id = ?"
        db.execute(sql, [values[place], digest(*values), id_])


@dataclass(frozen=True)
class CollectionState:
    documents: int
    waiting: int  # documents that have no vector yet
    unindexed: int  # documents that a search by meaning cannot find yet
    embedder: str
    error: str


class Collection(Queries):
    """One set of local documents, which can be searched by their words and by their vectors."""

    def __init__(self, path: Path) -> None:
        super().__init__(Connections(path, migrations))
        self.name = path.stem
        self.vector_file = path.with_suffix(".faiss")
        self.close = self._connections.close

    def copy_to(self, target: Path) -> None:
        with self._read() as db:
            backup.copy(db.conn, target)

    def lock(self) -> BaseFileLock:
        """Take and return the lock that whoever indexes holds. Raise RankfilterError if it is held.

        The app takes it in one thread, and frees it in another.
        """
        lock = FileLock(self._connections.locks / f"index-{self.name}.lock", thread_local=False)
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            raise RankfilterError(f"{self.name} is being indexed; wait until that has finished.") from None
        return lock

    def busy(self) -> bool:
        """Return True if the collection is being indexed."""
        try:
            self.lock().release()
        except RankfilterError:
            return True
        return False

    def state(self) -> CollectionState:
        with self._read() as db:
            sql = """SELECT (SELECT count(*) FROM documents),
                            (SELECT count(*) FROM texts CROSS JOIN documents ON text_id = texts.id
                             WHERE vector IS NULL),
                            (SELECT count(*) FROM documents WHERE id > indexed_up_to),
                            embedder, error FROM state"""
            documents, waiting, unindexed, embedder, error = db.execute(sql).fetchone()
        if not self.vector_file.exists():
            unindexed = documents
        return CollectionState(documents, waiting, unindexed, embedder, error)

    def add(self, hits: Sequence[Hit], embedder: str, *, replace: bool) -> int:
        """Store the hits, and return the number of new documents.

        Once it is set, the embedder changes only when the contents are replaced.
        """
        added = 0
        with self._write() as db:
            if replace:
                db.execute("DELETE FROM documents")
                db.execute("INSERT INTO words (words) VALUES ('delete-all')")
                db.execute("DELETE FROM texts WHERE (SELECT embedder FROM state) != ?", [embedder])
            db.execute("UPDATE state SET embedder = ? WHERE ? OR embedder = ''", [embedder, replace])
            for hit in hits:
                text = _text(hit.title, hit.snippet, hit.url)
                text_digest = digest(text)
                values = _values(hit)
                db.conn.execute("INSERT OR IGNORE INTO texts (digest) VALUES (?)", [text_digest])
                new = db.conn.execute(
                    f"""INSERT OR IGNORE INTO documents (digest, text_id, {_COLUMNS})
                        SELECT ?, id{", ?" * len(values)} FROM texts WHERE digest = ?""",
                    [digest(*values), *values, text_digest],
                )
                # Details and retractions also reach a record that an earlier export had without them.
                if details := {name: value for name in DETAIL_FIELDS if (value := getattr(hit, name))}:
                    sql = "UPDATE documents SET details = ? WHERE digest = ?"
                    db.conn.execute(sql, [json.dumps(details), digest(*values)])
                if hit.retracted:
                    db.conn.execute("UPDATE documents SET retracted = 1 WHERE digest = ?", [digest(*values)])
                if new.rowcount:
                    added += 1
                    words = _UNSPACED.sub(r" \g<0> ", f"{text} {hit.authors}")
                    db.conn.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [new.lastrowid, words])
            db.execute("DELETE FROM texts WHERE id NOT IN (SELECT text_id FROM documents)")
        return added

    def change_embedder(self, embedder: str) -> None:
        """Forget every vector. The documents can be found by their words until they are embedded again."""
        with self._write() as db:
            db.execute("UPDATE texts SET vector = NULL")
            db.execute("UPDATE state SET embedder = ?, indexed_up_to = 0", [embedder])

    def texts(self, limit: int) -> dict[int, str]:
        """Return what the embedder reads of the first documents, by their ids."""
        with self._read() as db:
            rows = db.execute("SELECT id, title, snippet, url FROM documents ORDER BY id LIMIT ?", [limit])
            return {row[0]: _text(*row[1:]) for row in rows}

    def waiting(self, limit: int) -> dict[int, str]:
        """Return up to `limit` texts that have no vector yet, by the text's id."""
        with self._read() as db:
            rows = db.execute(
                """SELECT text_id, title, snippet, url FROM documents
                   WHERE text_id IN (SELECT id FROM texts WHERE vector IS NULL LIMIT ?)""",
                [limit],
            )
            return {row[0]: _text(*row[1:]) for row in rows}

    def waiting_count(self) -> int:
        with self._read() as db:
            return int(db.execute("SELECT count(*) FROM texts WHERE vector IS NULL").fetchone()[0])

    def save_vectors(self, vectors: Mapping[int, NDArray[np.float32]]) -> bool:
        """Store vectors by their text's id, and return True if somebody asked to stop."""
        with self._write() as db:
            db.conn.executemany(
                "UPDATE texts SET vector = ? WHERE id = ?",
                ((vector.astype("<f2").tobytes(), id_) for id_, vector in vectors.items()),
            )
            return bool(db.execute("SELECT stop_requested FROM state").fetchone()[0])

    def vectors(self) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float32]]]:
        """Yield the documents' ids with their vectors, a part at a time."""
        sql = """SELECT documents.id, vector FROM documents JOIN texts ON texts.id = text_id
                 WHERE documents.id > ? AND vector NOTNULL ORDER BY documents.id LIMIT 10000"""
        ids: Sequence[int] = [0]
        while True:
            with self._read() as db:
                if not (part := db.execute(sql, [ids[-1]]).fetchall()):
                    return
            ids, blobs = zip(*part, strict=True)
            vectors = np.frombuffer(b"".join(blobs), "<f2").reshape(len(ids), -1)
            yield np.array(ids, dtype=np.int64), vectors.astype(np.float32)

    def mark_indexed(self) -> None:
        """Record that the vector file now holds every document."""
        with self._write() as db:
            db.execute("UPDATE state SET indexed_up_to = (SELECT coalesce(max(id), 0) FROM documents)")

    def request_stop(self) -> None:
        with self._write() as db:
            db.execute("UPDATE state SET stop_requested = 1")

    def record_error(self, error: str) -> None:
        """Store the indexing's error, and forget any request to stop."""
        with self._write() as db:
            db.execute("UPDATE state SET error = ?, stop_requested = 0", [error])

    def best_by_words(self, words: Sequence[str], limit: int) -> list[int]:
        """Return the ids of the documents that best match any of the words.

        Each word is quoted, so that none is read as an operator.
        """
        phrases = ('"' + phrase.replace('"', '""') + '"' for word in words for phrase in _phrases(word))
        if not (query := " OR ".join(phrases)):
            return []
        with self._read() as db:
            sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words) LIMIT ?"
            return [row[0] for row in db.execute(sql, [query, limit])]

    def documents(self, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
        with self._read() as db:
            sql = f"""SELECT id, details, {_COLUMNS}, retracted FROM documents
                      WHERE id IN (SELECT value FROM json_each(?))"""
            return {
                id_: dict(zip((*_FIELDS, "retracted"), values, strict=True)) | json.loads(details)
                for id_, details, *values in db.execute(sql, [json.dumps(ids)])
            }


class Collections:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._opened: WeakSet[Collection] = WeakSet()

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.db") if _NAME.fullmatch(path.stem))

    def open(self, name: str) -> Collection:
        """Return the collection with this name, creating it if it is new."""
        self._opened.add(collection := Collection(self._path(name)))
        return collection

    def delete(self, name: str) -> None:
        """Delete a collection's files. Runs and labels hold their own copies, and stay."""
        path = self._path(name)
        with FileLock(self._folder / "locks" / f"index-{name}.lock"):
            for collection in [each for each in self._opened if each.name == name]:
                collection.close()  # Windows deletes no open file
            try:
                for ending in (".db", ".db-wal", ".db-shm", ".faiss"):
                    path.with_suffix(ending).unlink(missing_ok=True)
            except PermissionError:
                raise RankfilterError(f"Another program is using {name}; close it, and try again.") from None

    def _path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise RankfilterError(
                f"{shorten(one_line(name), 50)!r} cannot name a collection; use up to 40 lower-case letters, "
                "digits, - and _."
            )
        return self._folder / f"{name}.db"


def _text(title: str, snippet: str, url: str) -> str:
    return f"{title} {snippet}".strip() or url


def _phrases(word: str) -> list[str]:
    """Return the phrases to search for in the place of a word.

    Text without spaces is looked for as pairs of characters, since most of its words are that long.
    """
    parts = _UNSPACED.sub(r" \g<0> ", word).split()
    return [" ".join(parts[start : start + 2]) for start in range(max(len(parts) - 1, 1))]
