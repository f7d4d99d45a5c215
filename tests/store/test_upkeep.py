import json
import shutil
import threading

import pytest

from rankfilter.decisions.pool import Pool
from rankfilter.workspace import Workspace
from tests.support import LLM_JUDGE, NO_JUDGE, bee_hits, label, labelled_rows, rows, run_hits, wait_until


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
