import os

import pytest

from rankfilter.workspace import Workspace
from tests import stress
from tests.support import NO_JUDGE, QUESTION, bee_hits, label, labelled_rows, rows, run_hits

# The limit is set once the code is loaded. Root may write anywhere, so it becomes another user.
HINDERED = """
import os, resource, sys
import rankfilter.audits.simulate, rankfilter.exchange.importing, rankfilter.cli, rankfilter.review.policies
if sys.argv[1] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))
elif os.getuid() == 0:
    os.setuid(65534)
rankfilter.cli.main(sys.argv[2:])
"""


@pytest.fixture
def labelled(workspace):
    label(workspace, run_hits(workspace, bee_hits(2)).findings.candidates[0], "keep")
    return workspace


def one_sentence(done):
    said = [line for line in done.stderr.splitlines() if not line.startswith("stage=")]
    assert (done.returncode, len(said), said[0][:7]) == (1, 1, "Error: "), done.stderr
    return said[0]


def test_eight_processes_create_run_and_label_in_one_workspace(tmp_path):
    assert stress.crowd(tmp_path / "crowd", 8, 2) == 400


def test_kills_during_runs_labelling_imports_and_migrations_lose_nothing(tmp_path):
    done = stress.kills(tmp_path, 8)
    assert min(done[job] for job in ("run", "label", "import")) > 0


def test_two_processes_that_start_at_once_migrate_once_after_a_backup(labelled):
    both = [stress.start("migrate", labelled.folder, name, 1) for name in "ab"]
    assert [process.stdout.readline() for process in both] == ["ready\n"] * 2
    for process in both:
        print(file=process.stdin, flush=True)
    assert [process.communicate() for process in both] == [("", "")] * 2
    assert stress.check_migrations(labelled.folder, labels=1) == 1


@pytest.mark.parametrize(
    "command",
    [
        ("import", "a.jsonl"),
        ("backup", "copy.db"),
        ("run", QUESTION, "--from", "a.jsonl", "--policy", "p.toml"),
    ],
)
def test_a_full_disk_gives_one_sentence_and_loses_nothing(labelled, tmp_path, python, write, command):
    write("a.jsonl", labelled_rows(150)), write("p.toml", NO_JUDGE.to_toml())
    rows(labelled, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert "space" in one_sentence(python("-c", HINDERED, "full", *command))
    labelled.store.upkeep.check()
    assert labelled.store.labels.last_id() == 1 and not list(tmp_path.glob("*copy*")) + list(
        tmp_path.glob(".*")
    )


def test_a_read_only_folder_gives_one_sentence(labelled, tmp_path, python):
    labelled.store.upkeep.back_up(path := tmp_path / "locked" / "rankfilter.db")
    before = path.read_bytes()
    path.parent.chmod(0o555)
    done = python("-c", HINDERED, "locked", "policy", "set", "literature", "--workspace", path.parent)
    assert "check its rights" in one_sentence(done) and path.read_bytes() == before


@pytest.mark.parametrize("command", [("export", "--format", "csv"), ("backup", "copy.db"), ("doctor",)])
def test_damage_inside_a_database_is_named_and_nothing_is_overwritten(labelled, tmp_path, cli, command):
    [(page, size)] = rows(
        labelled, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'labels'"
    )
    labelled.store.upkeep.back_up(path := tmp_path / "damaged" / "rankfilter.db")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    before = path.read_bytes()[100:]
    done = cli(*command, "--workspace", path.parent)
    assert done.exit_code == 1 and "is damaged" in done.output and "restore" in done.output
    assert path.read_bytes()[100:] == before and not (tmp_path / "copy.db").exists()


def test_no_network_on_the_first_start_gives_one_sentence_and_keeps_the_hits(tmp_path, python, write):
    command = ("-m", "rankfilter", "run", QUESTION, "--from", write("a.jsonl", bee_hits(3)))
    done = python(*command, HF_HUB_CACHE=os.fspath(tmp_path / "empty"))
    assert "huggingface.co does not answer" in done.stderr.splitlines()[-1] and "Traceback" not in done.stderr
    assert [(run.status, run.candidate_count) for run in Workspace().store.runs.all()] == [("failed", 3)]
