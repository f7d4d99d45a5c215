import sqlite3
from contextlib import closing

import pytest

from rankfilter import RankfilterError
from rankfilter.workspace import Workspace


def test_a_database_from_a_later_version_is_refused_untouched(workspace, tmp_path):
    workspace.store.upkeep.back_up(path := tmp_path / "later" / "rankfilter.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE _sqlite_migrations SET name = 'm999_later' WHERE name LIKE 'm001%'")
    before = path.read_bytes()
    with pytest.raises(RankfilterError, match="later rankfilter"):
        Workspace(path.parent)
    assert path.read_bytes() == before


def test_another_program_s_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "rankfilter.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(RankfilterError, match="not a rankfilter database"):
        Workspace(tmp_path)
    assert path.read_bytes() == before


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


def test_an_sqlite_that_is_too_old_is_named_at_the_start(cli, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    for command in (("doctor",), ("policy", "show")):
        done = cli(*command)
        assert done.exit_code == 1 and "3.35 is needed" in done.output
