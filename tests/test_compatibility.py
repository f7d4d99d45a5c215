"""What earlier releases promised. A failure here is mended in the code, never in tests/compatibility/."""

import inspect
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, is_dataclass
from pathlib import Path

import click

import rankfilter
from rankfilter import provider, tools
from rankfilter.cli import main
from rankfilter.policy import Policy
from rankfilter.settings import Settings
from rankfilter.workspace import Workspace
from tests.support import rows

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
    for module in (rankfilter, provider, tools):
        for name in module.__all__:
            yield from describe_object(f"{module.__name__}.{name}", getattr(module, name))
    yield from describe_command("$ rankfilter", main)
    for section in (Policy, Settings):
        yield from (f"{section.__name__.lower()} key {key}" for key in section().flat())


def test_the_public_api_is_what_was_promised():
    promised, now = set((KEPT / "public_api.txt").read_text().splitlines()), set(public_api())
    assert not promised - now, "these were promised"
    assert not now - promised, "add these to public_api.txt, if they are meant to be public for ever"


def test_a_workspace_of_format_1_opens_whole(tmp_path, cli):
    (folder := tmp_path / "workspace").mkdir()
    with closing(sqlite3.connect(folder / "rankfilter.db")) as db:
        db.executescript((KEPT / "format-1/workspace.sql").read_text(encoding="utf-8"))
    shutil.copy(KEPT / "format-1/rankfilter.toml", folder)
    workspace = Workspace(folder)
    workspace.store.upkeep.check()
    exported = map(json.loads, cli("export", "--format", "jsonl", "--per-reviewer").stdout.splitlines())
    expected = map(json.loads, (KEPT / "format-1/export.jsonl").read_bytes().splitlines())
    assert all(now.items() >= then.items() for now, then in zip(exported, expected, strict=True))
    number, policy = workspace.store.policies.active()
    [certificate] = workspace.store.audits.certificates_of(number)
    assert (certificate.body["min_score"], certificate.body["exact_recall"]) == (policy.min_score, 1)
    assert workspace.settings().reviewer == "first" and workspace.store.regroupings.current().joined
    assert "labelled drop by first" in rankfilter.explain(2, "Honey note 001")["explanation"]
    assert 'rankfilter_runs_total{origin="api",status="done"} 1.0' in cli("metrics").stdout
    assert rows(workspace, "SELECT count(*) FROM labels") == [(11,)]


def test_a_fixture_of_format_1_replays(cli):
    assert "passed, with 0 decisions changed" in cli("check", KEPT / "format-1/fixture").stdout
