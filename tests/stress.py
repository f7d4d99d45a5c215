"""Crowds of processes, and kills at random moments. The tests run a few; the benchmark runs many.

As a program it is one of those processes, and prints each thing once the store has acknowledged it.
"""

import json
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count, cycle, islice
from pathlib import Path

from rankfilter.exchange.importing import import_file
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.sources.files import read_file
from rankfilter.store import database
from rankfilter.store.migrations import migrations
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace
from tests.support import bee_hits, label, labelled_rows, rows, run_hits

IMPORTED_ROWS, MIGRATED_ROWS = 120, 100_000


def add_migration(number):
    def migrate(db):
        db.execute(f"CREATE TABLE added_{number} (n)")
        db.conn.executemany(f"INSERT INTO added_{number} VALUES (?)", zip(range(MIGRATED_ROWS)))

    migrations(name=f"m{number + 2:03}_added")(migrate)
    database._names.cache_clear()  # no real process gains a migration while it runs


def work(job, folder, name, rounds):
    print("ready", flush=True)
    if job == "migrate":
        sys.stdin.readline()
    for number in islice(count(), rounds or None):
        if job == "migrate":
            add_migration(number)
        workspace = Workspace(folder)
        if job == "import":
            file = [
                row | {"question": f"{name} {number}/{row['question']}"}
                for row in labelled_rows(IMPORTED_ROWS, 3)
            ]
            import_file(
                workspace,
                read_labelled(read_file("a.json", json.dumps(file).encode()), Columns()),
                silent,
                reviewer=f"{name} {number}",
            )
            print(f"{name} {number}", flush=True)
        elif job != "migrate":
            snapshot = run_hits(
                workspace, bee_hits(25), question=f"Bees {name} {number}" if job == "run" else "Bees"
            )
            for candidate in snapshot.findings.candidates[: 1 if job == "run" else None]:
                print(label(workspace, candidate, "keep", name).uid, flush=True)


def start(job, folder, name, rounds=0):
    command = [sys.executable, "-m", "tests.stress", job, str(folder), name, str(rounds)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=Path(__file__).parents[1], text=True, **pipes)


def crowd(folder, processes, rounds):
    """They create the workspace too. Gives the number of labels."""
    acknowledged = []
    for worker in [start("label", folder, f"worker {number}", rounds) for number in range(processes)]:
        out, errors = worker.communicate()
        assert (worker.returncode, errors) == (0, "")
        acknowledged += out.splitlines()[1:]
    workspace = Workspace(folder)
    assert sorted(acknowledged) == [uid for (uid,) in rows(workspace, "SELECT uid FROM labels ORDER BY uid")]
    assert Counter(run.status for run in workspace.store.runs.all()) == {"done": processes * rounds}
    return len(acknowledged)


def kills(folder, times):
    """Gives how many things were acknowledged before the kills."""
    chance, workspace, done = random.Random(0), Workspace(folder / "workspace"), Counter()
    label(workspace, run_hits(workspace, bee_hits(2)).findings.candidates[0], "keep")
    for number, job in zip(range(times), cycle(("run", "label", "import", "migrate"))):
        target = folder / f"old {number}" if job == "migrate" else workspace.folder
        if job == "migrate":
            workspace.store.upkeep.back_up(target / "rankfilter.db")
        with start(job, target, f"victim {number}") as victim:
            print(file=victim.stdin, flush=True)
            assert victim.stdout.readline() == "ready\n", victim.stderr.read()
            said = [] if job == "migrate" else [victim.stdout.readline()]  # the model is loaded by then
            time.sleep(chance.uniform(0, 0.6))
            assert victim.poll() is None, victim.stderr.read()
            victim.kill()
            said = {line[:-1] for line in (*said, *victim.stdout) if line.endswith("\n")}
        done[job] += len(said)
        if job == "migrate":
            done[job] += check_migrations(target, workspace.store.labels.last_id())
            continue
        workspace.store.upkeep.check()
        imports = dict(
            rows(workspace, "SELECT reviewer, count(*) FROM labels WHERE origin = 'import' GROUP BY 1")
        )
        assert said <= {*imports, *(uid for (uid,) in rows(workspace, "SELECT uid FROM labels"))}
        runs = workspace.store.runs.all()
        assert set(imports.values()) <= {IMPORTED_ROWS} and "running" not in {run.status for run in runs}
        assert sum(run.candidate_count for run in runs if run.origin == "import") == sum(imports.values())
    return done


def check_migrations(folder, labels):
    """Each is whole or absent, and was backed up first. Gives how many were applied."""
    backups = list(folder.glob("backups/*.db"))
    for path in (*backups, folder / "rankfilter.db"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute("SELECT count(*) FROM labels").fetchone() == (labels,)
            applied = db.execute(
                "SELECT count(*) FROM _sqlite_migrations WHERE name LIKE '%added'"
            ).fetchone()[0]
            tables = db.execute("SELECT name FROM sqlite_master WHERE name GLOB 'added_[0-9]*'").fetchall()
            assert [db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables] == [
                MIGRATED_ROWS
            ] * applied
    assert len(backups) - applied in (0, 1)
    return applied


if __name__ == "__main__":
    work(*sys.argv[1:4], int(sys.argv[4]))
