import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from rankfilter import RankfilterError
from rankfilter.workspace import Workspace
from tests.support import NO_JUDGE, QUESTION, bee_hits, rows

WORKER = f"""
import sys
import rankfilter
from rankfilter.store.labels import Edit
from rankfilter.workspace import Workspace

run = rankfilter.run({QUESTION!r}, hits={bee_hits(25)}, policy="p.toml").run
store = Workspace().store
for candidate in store.candidates.of_run(run):
    store.labels.record(Edit(f"{{run}}-{{candidate.id}}", candidate.id, "label", "keep"), sys.argv[1])
"""


def test_processes_create_run_and_label_in_one_workspace_at_once(python, write):
    write("p.toml", NO_JUDGE.to_toml())
    with ThreadPoolExecutor(4) as pool:
        finished = list(pool.map(lambda name: python("-c", WORKER, name), "abcd"))
    assert [(process.returncode, process.stderr) for process in finished] == [(0, "")] * 4
    workspace = Workspace()
    assert rows(workspace, "SELECT count(*) FROM labels GROUP BY reviewer") == [(25,)] * 4
    assert rows(workspace, "PRAGMA journal_mode") == [("wal",)]
    assert rows(workspace, "SELECT name FROM _sqlite_migrations") == [("m001_runs_and_labels",)]


def test_a_database_from_a_later_version_is_refused(workspace):
    with sqlite3.connect(workspace.folder / "rankfilter.db") as db:
        db.execute("UPDATE _sqlite_migrations SET name = 'm999_later'")
    with pytest.raises(RankfilterError, match="later rankfilter"):
        Workspace()


def test_a_damaged_database_is_named_and_left_alone(tmp_path, write):
    damaged = write("rankfilter.db", "not a database " * 100)
    with pytest.raises(RankfilterError, match="is damaged"):
        Workspace(tmp_path)
    assert damaged.read_text() == "not a database " * 100


def test_a_workspace_that_cannot_be_a_folder_is_refused(write):
    with pytest.raises(RankfilterError, match="choose another folder"):
        Workspace(write("file", ""))


def test_a_key_cannot_be_stored_inside_the_endpoint(workspace):
    with pytest.raises(RankfilterError, match="keys belong in the environment") as raised:
        workspace.settings().changed(llm={"base_url": "https://me:secret@llm.example/v1"})
    assert "secret" not in str(raised.value)
