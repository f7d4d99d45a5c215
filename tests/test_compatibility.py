"""What users stored with earlier releases. A failure is mended in the code, never in tests/compatibility/."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import rankfilter
from rankfilter.audits import certify, report
from rankfilter.decisions.context import build_result
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import Policy
from rankfilter.review import by_hand, history
from rankfilter.review.pruning import expire_calls
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person
from tests.criteria.support import hives
from tests.support import QUESTION, bee_hits, labelled_rows, rows

KEPT = Path(__file__).parent / "compatibility"
LOCAL = KEPT / "format-2-local"


def unpacked(name, folder, change=""):
    """Opens a stored workspace, after any SQL that makes it another case."""
    folder.mkdir()
    with closing(sqlite3.connect(folder / "rankfilter.db")) as db:
        db.executescript((KEPT / name / "workspace.sql").read_text(encoding="utf-8"))
        db.executescript(change)
    shutil.copy(KEPT / name / "rankfilter.toml", folder)
    return Workspace(folder)


def exports_as_it_did(name, cli):
    exported = map(json.loads, cli("export", "--format", "jsonl", "--per-reviewer").stdout.splitlines())
    expected = map(json.loads, (KEPT / name / "export.jsonl").read_bytes().splitlines())
    return all(now.items() >= then.items() for now, then in zip(exported, expected, strict=True))


@pytest.fixture
def format_1(tmp_path):
    return unpacked("format-1", tmp_path / "workspace")


def test_a_workspace_of_format_2_opens_whole_with_its_certificate_and_its_history(tmp_path, cli):
    store = unpacked("format-2", tmp_path / "workspace").store
    store.upkeep.check()
    assert exports_as_it_did("format-2", cli)
    result = rankfilter.run("How is honey made?", hits=bee_hits(3))
    assert (result.calibration, result.count) == ("estimated", 2)
    assert (
        load(store, 1).under().policy.rules.blocked_domains == ("hive2.example",) and store.runs.get(2).lesson
    )
    taken = store.actions.stack("run 1", "first", "done", 99)
    assert [action.kind for action in taken] == ["add", "block", "regroup", "labels", "labels", "labels"]
    for action in taken:
        assert history.take(store, "undo", action.uid, action.turn, Person("first", True))
    assert len(load(store, 1).findings.candidates) == 6


def test_a_workspace_of_format_3_opens_whole_with_its_certificate_cells_and_deliveries(tmp_path, cli, llm):
    store = unpacked("format-3", tmp_path / "workspace").store
    store.upkeep.check()
    assert exports_as_it_did("format-3", cli)
    assert list(store.tuning.names().values()) == ["Large"]
    assert store.policies.of_question(2) == {"min_score": 6.5}
    assert build_result(store, load(store, 2).under()).calibration == "certified"
    # The last was delivered, the third was dropped, and a correction let the second through.
    result = rankfilter.run(QUESTION, hits=hives(), only_new=True)
    assert {source.id for source in result.sources} == {"h0", "h1"}
    taken = store.actions.stack("run 3", "first", "done", 99)
    assert [action.kind for action in taken] == ["labels", "cell"]
    for action in taken:
        assert history.take(store, "undo", action.uid, action.turn, Person("first", True))


def test_labels_of_format_1_can_still_be_undone(format_1):
    [(place, reviewer, uid)] = rows(
        format_1, "SELECT place, reviewer, uid FROM actions ORDER BY id DESC LIMIT 1"
    )
    assert history.take(format_1.store, "undo", uid, 0, Person(reviewer, True))
    assert format_1.store.actions.stack(place, reviewer, "undone", 9)[0].uid == uid


def test_a_workspace_of_format_1_opens_whole(format_1, cli):
    workspace = format_1
    workspace.store.upkeep.check()
    assert exports_as_it_did("format-1", cli)
    policy, [certificate] = workspace.store.policies.get(4), workspace.store.audits.certificates_of(4)
    assert (certificate.body["min_score"], certificate.body["exact_recall"]) == (policy.min_score, 1)
    assert workspace.settings().reviewer == "first" and workspace.store.regroupings.current().joined
    assert "labelled drop by first" in rankfilter.explain(2, "Honey note 001")["explanation"]
    assert 'rankfilter_runs_total{origin="api",status="done"} 1.0' in cli("metrics").stdout
    assert rows(workspace, "SELECT count(*) FROM labels") == [(11,)]


@pytest.mark.parametrize("name", ["format-1", "format-2-local", "format-3"])
def test_an_old_fixture_replays_and_can_be_written_again(name, llm, cli, tmp_path):
    assert "passed, with 0 decisions changed" in cli("check", KEPT / name / "fixture").stdout
    unpacked(name, tmp_path / "workspace")
    shutil.copytree(KEPT / name / "fixture", tmp_path / "old")
    (tmp_path / "old/test_fixture.py").touch()
    assert cli("fixture", tmp_path / "old").exit_code == 0
    assert "passed, with 0 decisions changed" in cli("check", tmp_path / "old").stdout


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-2-local", "format-3"])
def test_an_old_backup_restores_with_every_label_and_policy(name, cli, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as db:
        db.executescript((KEPT / name / "workspace.sql").read_text(encoding="utf-8"))
        labels = db.execute("SELECT uid, label FROM labels").fetchall()
    assert cli("restore", "backup.db").exit_code == 0
    workspace = Workspace()
    assert rows(workspace, "SELECT uid, label FROM labels") == labels
    # This fails when a policy has gained a key that no migration fills in.
    for body, identity in rows(workspace, "SELECT body, identity FROM policies WHERE identity NOTNULL"):
        assert Policy.checked(json.loads(body)).identity == identity


@pytest.mark.parametrize("name", ["format-2-local", "format-3"])
def test_old_runs_read_exactly_as_they_did(name, tmp_path):
    store = unpacked(name, tmp_path / "workspace").store
    for line in (KEPT / name / "contexts.jsonl").read_bytes().splitlines():
        then = json.loads(line)
        now = build_result(store, load(store, then["run"]).under()).context(candidates=True)
        assert with_keys_of(then, json.loads(json.dumps(now))) == then


def with_keys_of(then, now):
    """Return today's context without the keys that were added since."""
    if isinstance(then, dict):
        return {key: with_keys_of(value, now[key]) for key, value in then.items()}
    if isinstance(then, list):
        return [with_keys_of(*pair) for pair in zip(then, now, strict=True)]
    return now


def test_the_old_defaults_become_todays_as_a_new_entry_in_the_history(tmp_path):
    policies = unpacked(
        "format-2-local", tmp_path / "a", "DELETE FROM activations WHERE id > 1"
    ).store.policies
    assert policies.active()[1] == Policy()
    assert [author for _, author, _ in policies.history(-1)] == ["the upgrade", ""]
    assert policies.get(1).rules.max_age_days == 730


def test_values_that_were_chosen_stay_at_the_upgrade(tmp_path):
    chosen = """DELETE FROM activations WHERE id > 1;
        UPDATE policies SET body = json_set(body, '$.rules.max_age_days', 365, '$.judge.model', 'small',
                                            '$.learning.lesson', 'none') WHERE id = 1"""
    active = unpacked("format-2-local", tmp_path / "a", chosen).store.policies.active()[1]
    assert active.changes_from(Policy()) == {
        "max_judged": 100,
        "rules.max_age_days": 365,
        "judge.model": "small",
        "learning.lesson": "none",
    }


def test_an_old_certificate_is_an_estimate_until_it_is_renewed_with_its_own_labels(tmp_path, cli):
    unpacked("format-2-local", tmp_path / "workspace")
    hits = [json.loads(line) for line in (LOCAL / "hits.jsonl").read_bytes().splitlines()]
    result = rankfilter.run("How do bees make honey?", hits=hits)
    assert result.calibration == "estimated" and "another version of the judge" in result.warnings[-1]
    # Only the two sources that the old rules dropped have no label yet.
    assert "at most 2 more labels" in json.loads(cli("calibrate").stdout)["missing"]


def test_a_certificate_of_format_1_is_renewed_with_no_new_label(format_1, llm, cli):
    audited = [labelled_rows(4)[n] for n in (0, 1, 3)]
    assert rankfilter.run(audited[0]["question"], hits=audited).calibration == "estimated"
    assert json.loads(cli("calibrate", "--apply").stdout)["certified"]
    assert rankfilter.run(audited[0]["question"], hits=audited).calibration == "certified"


def test_a_policy_file_of_format_1_gives_its_values(cli):
    shown = cli("policy", "set", KEPT / "format-1/fixture/policy.toml").stdout
    assert "min_score = 6.746" in shown and "max_age_days = 730" in shown


def test_a_source_added_to_an_old_run_is_not_scored_on_another_scale(tmp_path):
    workspace = unpacked("format-2-local", tmp_path / "workspace")
    id_, _ = by_hand.add_source(workspace, 2, "", "Why bees fan their wings", "To dry the nectar.", "first")
    outcome = load(workspace.store, 2).under()
    assert outcome.decisions.word(outcome.findings.places[id_]) == "unjudged"


def test_a_label_on_text_that_format_1_left_uncleaned_is_still_found(tmp_path):
    as_it_was_read = """
        DROP TRIGGER labels_never_change;
        UPDATE hits SET document = 'text:old', url = '', title = '<i>Bees</i> of the north', snippet = 'NA'
            WHERE candidate_id = (SELECT candidate_id FROM labels WHERE id = 1);
        CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels BEGIN SELECT RAISE(ABORT, 'no'); END;"""
    workspace = unpacked("format-1", tmp_path / "workspace", as_it_was_read)
    [(question,)] = rows(
        workspace, "SELECT wording FROM runs JOIN labels ON run_id = runs.id AND labels.id = 1"
    )
    [candidate] = rankfilter.run(question, hits=[{"title": "<i>Bees</i> of the north"}]).candidates
    assert candidate.why.startswith("labelled ")


def test_the_demos_certificate_goes_back_to_the_demo(tmp_path):
    store = unpacked(
        "format-2-local", tmp_path / "workspace", """UPDATE runs SET sources = '["demo"]'"""
    ).store
    assert not store.audits.certificates_of(store.policies.active()[0])
    assert store.policies.active()[1].learning.lesson == "latest"
    demo = store.questions.find("How do bees make honey?", demo=True)
    assert store.policies.of_question(demo.id) and not store.questions.find("How do bees make honey?")


def test_old_calls_get_their_full_time_from_the_upgrade_on(tmp_path):
    old = "UPDATE runs SET origin = 'agent', started_at = '2020-01-01T00:00:00.000+00:00'"
    workspace = unpacked("format-2-local", tmp_path / "workspace", old)
    assert expire_calls(workspace) == 0
    assert (workspace.folder / "rankfilter.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("change", "reason", "calibration"),
    [
        ("UPDATE runs SET criteria = 'Others than the cards showed'", "other criteria", "none"),
        (
            "UPDATE certificates SET body = json_set(body, '$.amended', json('true'), '$.method', 'sample')",
            "tightened",
            "estimated",
        ),
    ],
)
def test_a_false_certificate_of_format_1_stays_listed_with_why_it_is_withdrawn(
    format_1, llm, change, reason, calibration
):
    with format_1.store.transaction() as db:
        db.execute(change)
    [certificate] = format_1.store.audits.certificates_of(4)
    listed = certify.as_json(format_1, certificate)
    assert reason in listed["withdrawn"] and "against 50% if you kept everything" in report.as_html(listed)
    assert rankfilter.run(labelled_rows(1)[0]["question"], hits=labelled_rows(2)).calibration == calibration


@pytest.mark.parametrize(
    ("stored", "entry"),
    [
        ("title = 'Spread of in hives', source_id = 'a'", r"title = {Spread of \mbox{AFB} in hives}"),
        ("title = 'Cold Comfort', source_id = 'a'", "title = {Cold Comfort}, subtitle = {Bees in winter}"),
        ("title = 'Bees', authors = 'Åsa Berg; Ken Ito'", "title = {Bees}, author = {Åsa Berg and Ken Ito}"),
    ],
)
def test_a_label_stays_with_a_record_that_now_reads_otherwise(tmp_path, write, stored, entry):
    as_it_was_read = f"""UPDATE hits SET document = 'text:old', url = '', snippet = '', date = '', {stored}
                         WHERE candidate_id = (SELECT candidate_id FROM labels WHERE id = 1);
        DROP TRIGGER labels_never_change;
        UPDATE label_names SET name = 'text:old' WHERE label_id = 1 AND name LIKE 'url:%';
        UPDATE labels SET keys = '["text:old"]' WHERE id = 1;
        CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels BEGIN SELECT RAISE(ABORT, 'no'); END;"""
    workspace = unpacked("format-1", tmp_path / "workspace", as_it_was_read)
    [(question,)] = rows(
        workspace, "SELECT wording FROM runs JOIN labels ON run_id = runs.id AND labels.id = 1"
    )
    file = write("a.bib", f"@misc{{a, {entry}}}\n@misc{{b, title = {{Wasps in hives}}}}")
    labelled = {each.id: each.labelled for each in rankfilter.run(question, files=[file]).candidates}
    assert labelled == {"a": True, "b": False}
