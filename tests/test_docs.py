"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest

from rankfilter.domain.policy import Policy
from rankfilter.workspace.settings import Settings
from tests.test_compatibility import public_api

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


EXAMPLES = [
    pytest.param(kind, code, id=f"{name} {kind}")
    for name in PAGES
    for kind, code in re.findall(r"^```([a-z ]+)\n(.*?)^```", text(name), re.MULTILINE | re.DOTALL)
    if kind != "text"
]


@pytest.mark.parametrize(("kind", "code"), EXAMPLES)
def test_an_example_works(kind, code, workspace, cli, write, capsys):
    if kind == "sh":
        for program, *arguments in map(shlex.split, code.splitlines()):
            done = cli(*arguments)
            assert (program, done.exit_code) == ("rankfilter", 0), done.output
    elif kind == "python":
        exec(code, {})
        assert capsys.readouterr().out
    elif kind == "json":
        assert cli(*json.loads(code)["mcpServers"]["rankfilter"]["args"], "--help").exit_code == 0
    elif kind == "toml policy":
        assert Policy.from_file(write("policy.toml", code)) == Policy()
    else:
        assert kind == "toml settings" and Settings.from_file(write("settings.toml", code)) != Settings()


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", text(target.name).lower().replace(",", ""), re.MULTILINE)
            assert anchor.replace("-", " ") in headings


def test_the_reference_names_every_command_and_flag():
    words = {
        word for line in public_api() if line.startswith("$") for word in line.split() if word[:2] == "--"
    }
    commands = {line.split()[2] for line in public_api() if line.startswith("$ rankfilter ")}
    assert {word for word in words | commands if word not in text("reference.md")} <= {"--version"}
