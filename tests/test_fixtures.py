import json
from pathlib import Path

import pytest

from tests.support import LLM_JUDGE, labelled_rows


@pytest.fixture
def folder(cli, write):
    cli("import", write("a.jsonl", labelled_rows(40, questions=4)))
    assert "40 labelled candidates" in cli("fixture", "fixture").stdout
    return Path("fixture")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_fixture_is_deterministic_and_replays_without_a_workspace_or_a_model(folder, cli, write, python):
    cli("import", write("a.jsonl", labelled_rows(40, questions=4)[::-1]), "--workspace", "other")
    cli("fixture", "again", "--workspace", "other")
    assert contents("again") == contents(folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    assert (manifest["parts"]["labelled"]["keeps"], manifest["labelled_by"]) == (20, {"imported": 40})
    assert python("-m", "pytest", folder, HF_HOME="empty", RANKFILTER_WORKSPACE="unused").returncode == 0
    assert not Path("unused").exists()
    assert "0 candidates, 0 labels" in cli("import", folder / "labelled.jsonl").stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("min_score = 6", "min_score = 9", "low score"),
        ("blocked_domains = []", 'blocked_domains = ["hive1.example"]', "blocked"),
    ],
)
def test_a_worse_policy_fails_and_each_changed_source_is_named(folder, cli, old, new, cause):
    edit(folder / "policy.toml", old, new)
    done = cli("check", folder)
    assert done.exit_code == 1 and f"keep -> drop ({cause}), labelled keep: Honey note 001" in done.stdout
    assert cli("check", folder, "--min-recall", 0, "--min-precision", 0).exit_code == 0


def test_a_new_judge_is_tested_by_scoring_afresh(folder, cli, write, llm):
    policy = write("p.toml", LLM_JUDGE.to_toml())
    assert "add --rescore" in cli("check", folder, "--policy", policy).stderr
    done = cli("check", folder, "--policy", policy, "--rescore")
    assert (done.exit_code, len(llm.requests)) == (0, 4) and "0 decisions changed" in done.stdout


def test_a_split_keeps_each_question_on_one_side(folder, cli):
    cli("fixture", folder, "--split", 0.25)
    tuning, test = (
        {json.loads(line)["question"] for line in (folder / name).read_text().splitlines()}
        for name in ("tuning.jsonl", "test.jsonl")
    )
    assert (len(tuning), len(test), tuning & test, (folder / "labelled.jsonl").exists()) == (
        3,
        1,
        set(),
        False,
    )
    assert cli("check", folder, "--part", "test").stdout.startswith("test: passed")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("labelled.jsonl", '"keep"', '"kept"', "of labelled.jsonl has a fault"),
        ("manifest.json", '"candidates": 40', '"candidates": 41', "has 40 records"),
        ("manifest.json", '"format": 1', '"format": 2', "later rankfilter"),
        ("manifest.json", "{", "", "manifest.json has a fault"),
    ],
)
def test_a_damaged_fixture_is_named_and_never_passes(folder, cli, name, old, new, words):
    edit(folder / name, old, new)
    done = cli("check", folder)
    assert done.exit_code == 1 and words in done.stderr


def test_a_fixture_overwrites_nothing_else(folder, cli):
    assert "holds other things" in cli("fixture", ".").stderr


def test_an_edited_policy_is_not_overwritten(cli, write, tmp_path):
    cli("import", write("a.jsonl", labelled_rows(6)))
    assert [cli("fixture", "edited").exit_code for _ in range(2)] == [0, 0]
    policy = tmp_path / "edited" / "policy.toml"
    policy.write_text(policy.read_text().replace("min_score = 6", "min_score = 8"))
    assert "was edited" in cli("fixture", "edited").stderr and "min_score = 8" in policy.read_text()
