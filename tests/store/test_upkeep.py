import json
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rankfilter
from rankfilter.decisions.pool import Pool
from rankfilter.store.run_locks import RunLock
from rankfilter.support.files import replacing
from rankfilter.workspace import Workspace
from tests.support import (
    LLM_JUDGE,
    NO_JUDGE,
    QUESTION,
    bee_hits,
    label,
    labelled_rows,
    rows,
    run_hits,
    wait_until,
)


def test_a_backup_made_during_labelling_restores(workspace, tmp_path, cli):
    [candidate] = run_hits(workspace, bee_hits(1)).findings.candidates
    stop, saved = threading.Event(), []

    def go_on():
        while not stop.is_set():
            saved.append(label(workspace, candidate, "keep").uid)

    (labelling := threading.Thread(target=go_on)).start()
    wait_until(lambda: len(saved) > 5)
    before = set(saved)
    done = [cli("backup", "copy.db").exit_code for _ in range(2)]
    stop.set()
    labelling.join()
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", tmp_path / "restored" / "rankfilter.db")
    restored = Workspace(tmp_path / "restored")
    assert done == [0, 0] and before <= {uid for (uid,) in rows(restored, "SELECT uid FROM labels")}
    assert json.loads(cli("export", "--format", "jsonl", "--workspace", "restored").stdout)["label"] == "keep"


def test_a_backup_overwrites_nothing_but_its_own_earlier_copy(workspace, tmp_path, cli, write):
    cli("backup", "older/rankfilter.db")
    label(workspace, run_hits(workspace, bee_hits(1)).findings.candidates[0], "keep")
    cli("backup", "copy.db")
    Workspace(tmp_path / "other")
    for target, folder, words in (
        (write("notes.txt", "mine"), workspace.folder, "name a new file"),
        (workspace.folder / "rankfilter.db", workspace.folder, "part of the workspace"),
        (tmp_path / "copy.db", "other", "name a new file"),
        (tmp_path / "copy.db", "older", "name a new file"),
        (tmp_path / "older/rankfilter.db", workspace.folder, "name a new file"),  # by now it is in use
        (tmp_path / "copy.db", "mistyped", "holds no database"),
    ):
        before = target.read_bytes()
        assert words in cli("backup", target, "--workspace", folder).stderr and target.read_bytes() == before


def test_pruning_spares_labels_and_what_a_certificate_rests_on(workspace, llm, cli, write):
    store, file = workspace.store, labelled_rows(70)
    store.policies.activate(LLM_JUDGE, "first")
    run_hits(
        workspace, file, LLM_JUDGE, file[0]["question"]
    )  # it lends its scores to the next, which is audited
    run_hits(workspace, file, NO_JUDGE, file[0]["question"])
    cli("import", write("a.jsonl", file), "--independent")
    certificate = cli("calibrate").stdout
    run_hits(workspace, bee_hits(3), LLM_JUDGE, "Unlabelled")
    label(workspace, run_hits(workspace, bee_hits(3), question="Labelled").findings.candidates[0], "drop")
    labels, asked = rows(workspace, "SELECT * FROM labels"), len(llm.requests)

    assert cli("prune", "--older-than", 1).stdout == "Removed 0 runs and 0 cache entries.\n"
    expected = cli("prune", "--older-than", 0, "--dry-run").stdout.replace("Would remove", "Removed")
    assert len(store.runs.all()) == 4 and "1 run and" in expected and "3 old runs stay" in expected
    assert cli("prune", "--older-than", 0).stdout == expected
    assert [run.id for run in store.runs.all()] == [4, 2, 1] and not rows(
        workspace, "SELECT 1 FROM vector_cache"
    )
    assert (
        rows(workspace, "SELECT * FROM labels") == labels and len(Pool.of_runs(store, store.runs.all())) == 73
    )
    assert json.loads(certificate)["certified"] and (cli("calibrate").stdout, len(llm.requests)) == (
        certificate,
        asked,
    )
    store.upkeep.check()


def test_the_doctor_asks_a_service_only_when_told_to(workspace, services, llm, cli):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    done = cli("doctor")
    assert (done.exit_code, llm.requests, services.requests) == (0, [], []) and "was not asked" in done.stdout
    llm.script = [(401, {})]
    done = cli("doctor", "--online")
    assert (
        done.exit_code == 1 and "fix  judge" in done.stdout and "wikipedia: It gave 3 results" in done.stdout
    )
    assert cli("doctor", "--online").exit_code == 0


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("reviwer = 'x'", "did you mean reviewer"),
        ("[search]\nproviders = ['brave']", "set BRAVE_API_KEY"),
        ("[search]\nproviders = ['bravo']", "There is no provider"),
        ("[llm]\nbase_url = 'https://llm.example/v1'", "set OPENAI_API_KEY"),
    ],
)
def test_the_doctor_says_what_to_fix(workspace, cli, settings, words):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    workspace.settings_file.write_text(settings)
    done = cli("doctor")
    [fix] = [line for line in done.stdout.splitlines() if line.startswith("fix")]
    assert done.exit_code == 1 and words in fix


def test_the_doctor_downloads_no_model(python, tmp_path):
    done = python("-m", "rankfilter", "doctor", HF_HUB_CACHE=str(tmp_path / "empty"))
    assert (done.returncode, done.stdout.count("is not on this computer")) == (0, 2)


def test_one_backup_restores_settings_and_collections_but_no_key_and_never_over_anything(
    workspace, cli, write
):
    workspace.save_settings(workspace.settings().changed(reviewer="first", search={"providers": ["notes"]}))
    (workspace.folder / ".env").write_text("OPENAI_API_KEY=secret-key")
    cli("index", "notes", write("a.jsonl", bee_hits(3)))
    label(workspace, run_hits(workspace, bee_hits(1)).findings.candidates[0], "drop")
    cli("backup", "copy.db")
    saved = Path("copy.db").read_bytes()
    assert b"secret-key" not in saved
    for wrong in (saved[: len(saved) // 2], b"notes", b""):
        assert "not a whole backup" in cli("restore", write("bad.db", wrong), "--workspace", "new").stderr
    assert cli("restore", "copy.db", "--workspace", "new").exit_code == 0
    old, new = (
        cli("run", QUESTION, "--all", "--workspace", folder).stdout for folder in (workspace.folder, "new")
    )
    assert old == new and "labelled drop" in new and json.loads(new)["providers"][0]["state"] == "found"
    assert "holds a workspace already" in cli("restore", "copy.db", "--workspace", "new").stderr
    assert Path("copy.db").read_bytes() == saved and len(Workspace("new").store.runs.all()) == 2


KILLED_WRITER = """
import os, pathlib
from rankfilter.support.files import replacing
with replacing(pathlib.Path("yesterday.db")) as draft:
    draft.write_text("half")
    os._exit(1)
"""


def test_what_a_killed_writer_left_is_removed_but_not_what_a_live_one_is_writing(
    workspace, cli, python, tmp_path
):
    python("-c", KILLED_WRITER)
    assert len(list(tmp_path.glob("*.partial"))) == 1
    with replacing(tmp_path / "live.txt") as draft:
        draft.write_text("whole")
        cli("backup", "today.db")
    assert {path.name for path in tmp_path.iterdir()} == {"live.txt", "today.db", "workspace"}


FULL_DISK = """
import pathlib, resource, sys
from rankfilter.cli import main
from rankfilter.exchange import writers
from rankfilter.fixtures import fixture
def filling(work):
    def then_full(*arguments):
        made = work(*arguments)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))
        return made
    return then_full
writers.as_file, fixture.build = filling(writers.as_file), filling(fixture.build)
main(sys.argv[1:])
"""


@pytest.mark.parametrize(
    "command", [("export", "--format", "csv", "--output", "out/a.csv"), ("fixture", "out")]
)
def test_a_write_that_fails_leaves_the_earlier_files(cli, write, python, tmp_path, command):
    (out := tmp_path / "out").mkdir()
    cli("import", write("a.jsonl", labelled_rows(10)))
    cli(*command)
    before = {path: path.read_bytes() for path in out.iterdir()}
    cli("import", write("a.jsonl", labelled_rows(30)))
    done = python("-c", FULL_DISK, *command)
    assert (
        "Cannot write" in done.stderr
        and before
        and {path: path.read_bytes() for path in out.iterdir()} == before
    )


def test_pruning_takes_the_questions_text_and_old_lock_files(workspace, cli):
    rankfilter.run("A confidential question on bees", hits=bee_hits(2))
    rankfilter.run("A standing question on bees", hits=bee_hits(2), criteria="Field trials")
    (workspace.folder / "locks/run-1.lock").touch()
    cli("prune", "--older-than", 0)
    assert not any(
        b"confidential" in path.read_bytes()
        for path in workspace.folder.glob("*.db*")
        if "shm" not in path.name
    )
    assert rows(workspace, "SELECT criteria FROM questions") == [("Field trials",)]
    assert not list(workspace.folder.glob("locks/run-*"))


def test_a_sound_database_is_never_called_damaged(workspace):
    error = sqlite3.DatabaseError("database disk image is malformed")
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    with pytest.raises(rankfilter.RankfilterError, match="is sound"), workspace.store.transaction():
        raise error


def test_a_runs_lock_excludes_though_its_file_comes_and_goes(tmp_path):
    inside, crowds = [], []

    def take_turns(_):
        for _ in range(200):
            if (lock := RunLock(tmp_path / "run-1.lock")).acquire(0):
                inside.append(lock)
                time.sleep(0.0002)
                crowds.append(len(inside))
                inside.remove(lock)
                lock.release()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(take_turns, range(4)))
    assert set(crowds) == {1}
