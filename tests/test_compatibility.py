"""What earlier releases promised. A failure here is mended in the code, never in tests/compatibility/."""

import inspect
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, is_dataclass
from pathlib import Path

import click
import pytest

import rankfilter
from rankfilter import judge, provider, tools
from rankfilter.audits import certify, report
from rankfilter.cli import main
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import Policy
from rankfilter.review import history
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import Settings
from rankfilter.workspace.sign_in import Person
from tests.support import bee_hits, labelled_rows, rows

KEPT = Path(__file__).parent / "compatibility"


def describe_function(name, function):
    yield name
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if not argument.name.startswith("_"):
            position = "" if argument.kind is argument.KEYWORD_ONLY else f" at {place}"
            default = "" if argument.default is argument.empty else f" = {argument.default!r}"
            yield f"{name}({argument.name}{position}{default})"


def describe_object(name, thing):
    if inspect.isfunction(thing):
        yield from describe_function(name, thing)
        return
    yield name
    if inspect.isclass(thing):
        members = dict.fromkeys(field.name for field in fields(thing)) if is_dataclass(thing) else {}
        for member, value in (members | vars(thing)).items():
            if not member.startswith("_") or (member == "__init__" and not is_dataclass(thing)):
                yield from describe_object(f"{name}.{member}", value)


def describe_command(name, command):
    yield name
    for parameter in command.params:
        for choice in ("", *getattr(parameter.type, "choices", ())):
            yield from (f"{name} {option} {choice}".strip() for option in parameter.opts)
    if isinstance(command, click.Group):
        for word, inner in command.commands.items():
            yield from describe_command(f"{name} {word}", inner)


def public_api():
    for module in (rankfilter, judge, provider, tools):
        for name in module.__all__:
            yield from describe_object(f"{module.__name__}.{name}", getattr(module, name))
    yield from describe_command("$ rankfilter", main)
    for section in (Policy, Settings):
        yield from (f"{section.__name__.lower()} key {key}" for key in section().flat())


def test_the_public_api_is_what_was_promised():
    promised, now = set((KEPT / "public_api.txt").read_text().splitlines()), set(public_api())
    assert not promised - now, "these were promised"
    assert not now - promised, "add these to public_api.txt, if they are meant to be public for ever"


def unpacked(name, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "rankfilter.db")) as db:
        db.executescript((KEPT / name / "workspace.sql").read_text(encoding="utf-8"))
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
    assert (result.promise, result.count) == ("enough", 2)
    assert (
        load(store, 1).under().policy.rules.blocked_domains == ("hive2.example",) and store.runs.get(2).lesson
    )
    taken = store.actions.stack("run 1", "first", "done", 99)
    assert [action.kind for action in taken] == ["add", "block", "regroup", "labels", "labels", "labels"]
    for action in taken:
        assert history.take(store, "undo", action.uid, action.turn, Person("first", True))
    assert len(load(store, 1).findings.candidates) == 6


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
    number, policy = workspace.store.policies.active()
    [certificate] = workspace.store.audits.certificates_of(number)
    assert (certificate.body["min_score"], certificate.body["exact_recall"]) == (policy.min_score, 1)
    assert workspace.settings().reviewer == "first" and workspace.store.regroupings.current().joined
    assert "labelled drop by first" in rankfilter.explain(2, "Honey note 001")["explanation"]
    assert 'rankfilter_runs_total{origin="api",status="done"} 1.0' in cli("metrics").stdout
    assert rows(workspace, "SELECT count(*) FROM labels") == [(11,)]


def test_a_fixture_of_format_1_replays(cli):
    assert "passed, with 0 decisions changed" in cli("check", KEPT / "format-1/fixture").stdout


def test_a_new_run_in_format_1_has_the_same_policy_decisions_and_certificate(format_1, llm, cli):
    audited, stored = [labelled_rows(4)[n] for n in (0, 1, 3)], format_1.store.policies.all()
    result = rankfilter.run(audited[0]["question"], hits=audited)
    assert (result.policy, result.calibration) == (4, "certified")
    assert [(c.judge_score, c.decision, c.why.split()[-2:]) for c in result.candidates] == [
        (8, "keep", ["reaches", "6.746"]),
        (6, "keep", ["reaches", "6.746"]),
        (0, "drop", ["below", "6.746"]),
    ]
    assert format_1.store.policies.all() == stored


def test_a_policy_file_of_format_1_is_the_stored_policy_and_keeps_its_certificate(format_1, llm, cli):
    assert cli("policy", "set", KEPT / "format-1/fixture/policy.toml").stdout.startswith(
        "# Policy 4 (active)"
    )
    assert json.loads(cli("calibrate").stdout)["policy"] == 4


def test_the_judges_of_format_1_score_as_they_did(llm, write):
    """Recorded with that release: the local judge's scores, and the request that an LLM was sent."""
    then = json.loads((KEPT / "format-1/judged.json").read_bytes())
    policy = write("p.toml", "min_embedding = 0")
    result = rankfilter.run(then["question"], hits=then["hits"], policy=policy)
    assert {c.url: [c.judge_score, c.reason, c.decision] for c in result.candidates} == then["local"]
    rankfilter.run(
        then["question"], hits=then["hits"][:1], policy=write("p.toml", '[judge]\nmodel = "small"')
    )
    assert {key: getattr(llm.requests[0], key) for key in ("system", "candidates")} == then["llm"]


def test_a_policys_identity_and_the_defaults_never_change():
    defaults = json.loads((KEPT / "policy_defaults.json").read_bytes())
    assert json.loads(json.dumps(Policy().flat())) == defaults, (
        "a new key's default is added; none is changed"
    )
    strict = Policy().changed(min_score=7, rules={"blocked_domains": ["spam.example"]})
    assert strict.identity == "58c73419792da63c2376e15338844901"

    class Later(Policy):
        added: int = 0

    assert Later.checked(strict.model_dump()).identity == strict.identity != Later(added=1).identity


def test_a_fixture_of_format_1_can_be_written_again(format_1, llm, cli, tmp_path):
    shutil.copytree(KEPT / "format-1/fixture", tmp_path / "old")
    (tmp_path / "old/test_fixture.py").touch()
    cli("policy", "use", 2)
    assert cli("fixture", tmp_path / "old").exit_code == 0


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
