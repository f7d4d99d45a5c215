"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from rankfilter.cli import main
from rankfilter.domain.policy import PRESETS, Policy
from rankfilter.workspace.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def examples(name):
    """Return a page's blocks of code, but for those that need a plugin or a server, which other tests run."""
    blocks = re.findall(r"^```([a-z. ]+)\n(.*?)^```", text(name), re.MULTILINE | re.DOTALL)
    others = ("text", "judge", "served", "provider")
    return [(kind, code) for kind, code in blocks if not kind.endswith(others)]


def assert_prints(shown, printed):
    """In the manual, "..." stands for anything. Decimals may differ, as scores do between processors."""
    shown, printed = (re.sub(r"-?\d+\.\d+", "0.0", each.removeprefix("\ufeff")) for each in (shown, printed))
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


def run_in_a_shell(session, cli):
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)
    for (command, shown), (following, status) in pairwise([*commands, ("", "")]):
        if command != "echo $?":
            program, *arguments = shlex.split(command)
            done = cli(*arguments)
            assert program == "rankfilter"
            assert done.exit_code == (int(status) if following == "echo $?" else 0), done.output
            assert_prints(shown, done.stdout)


@pytest.mark.parametrize("name", [name for name in PAGES if examples(name)])
def test_a_pages_examples_print_what_it_shows_when_run_in_order(name, cli, write, capsys, tmp_path):
    for folder in ("data", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for kind, code in examples(name):
        if kind == "console":
            run_in_a_shell(code, cli)
        elif kind == "python":
            exec(code, {})
        elif kind == "output":
            assert_prints(code, capsys.readouterr().out)
        elif kind == "json":
            assert cli(*json.loads(code)["mcpServers"]["rankfilter"]["args"], "--help").exit_code == 0
        elif kind == "toml policy":
            assert Policy.from_file(write("policy.toml", code)) == PRESETS["web"]
        elif kind == "toml settings":
            assert Settings.from_file(write("settings.toml", code)) != Settings()
        else:
            _, file_name = kind.split()
            write(file_name, code)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", re.sub("[,.]", "", text(target.name).lower()), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings]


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
