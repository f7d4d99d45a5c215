"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest

from rankfilter.cli import main
from rankfilter.domain.policy import PRESETS, Policy
from rankfilter.workspace.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


EXAMPLES = [
    pytest.param(kind, code, id=f"{name} {kind}")
    for name in PAGES
    for kind, code in re.findall(r"^```([a-z ]+)\n(.*?)^```", text(name), re.MULTILINE | re.DOTALL)
    if kind != "text" and not kind.endswith(("judge", "served"))  # test_plugins.py and test_http.py run those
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
        assert Policy.from_file(write("policy.toml", code)) == PRESETS["web"]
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


def test_the_reference_gives_each_command_with_exactly_its_own_flags():
    documented = {}
    for row in re.findall(r"^\| (`.*?) \| ", text("reference.md").partition("## Python")[0], re.MULTILINE):
        for usage in re.findall("`(.*?)`", row):
            name = re.match("rankfilter[a-z ]*?(?= [^a-z]|$)", usage)[0]
            documented[name] = set(re.findall("--[a-z-]+", usage))
    assert documented == dict(flags("rankfilter", main))


def flags(name, command):
    inner = getattr(command, "commands", {})
    if name == "rankfilter" or not inner:
        options = {option for parameter in command.params for option in parameter.opts}
        yield name, {option for option in options if option.startswith("--")} - {"--workspace"}
    for word, each in inner.items():
        yield from flags(f"{name} {word}", each)
