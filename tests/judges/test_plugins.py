import re
import sys
import tomllib
from pathlib import Path

import pytest

import rankfilter
from rankfilter.support.installed import entries
from tests.support import QUESTION, bee_hits

MANUAL = (Path(__file__).parents[2] / "docs/judges.md").read_text(encoding="utf-8")
CODE, PROJECT = (re.search(f"```{kind} judge\n(.*?)```", MANUAL, re.DOTALL)[1] for kind in ("python", "toml"))
HITS = [bee_hits(1)[0], {"title": "Honey", "snippet": "Bees make honey by drying nectar in the wax comb."}]


@pytest.fixture
def install(tmp_path, monkeypatch, write):
    """As pip would, from the manual's pyproject.toml. Gives a policy that names the judge."""

    def install_judge(code):
        [(group, names)] = tomllib.loads(PROJECT)["project"]["entry-points"].items()
        (tmp_path / "figures-1.dist-info").mkdir(exist_ok=True)
        write("figures-1.dist-info/METADATA", "Name: figures\nVersion: 1\n")
        write("figures-1.dist-info/entry_points.txt", f"[{group}]\nfigures = {names['figures']}\n")
        write("figures.py", code)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr("sys.dont_write_bytecode", True)
        sys.modules.pop("figures", None)
        entries.cache_clear()
        return write("p.toml", '[judge]\nmodel = "plugin:figures"')

    yield install_judge
    entries.cache_clear()


def judged(policy):
    return [
        (c.judge_score, c.reason, c.decision)
        for c in rankfilter.run(QUESTION, hits=HITS, policy=policy).candidates
    ]


def test_the_manuals_judge_decides_and_is_cached_until_its_version_changes(install, cli):
    policy = install(CODE)
    first = [(6, "Gives 1 figures.", "keep"), (4, "Gives 0 figures.", "drop")]
    assert judged(policy) == first
    cli("policy", "set", policy)
    assert "ok   judge: plugin:figures is installed" in cli("doctor").stdout
    stricter = CODE.replace("4 + 2", "1 + 2")
    assert judged(install(stricter)) == first
    assert [score for score, *_ in judged(install(stricter.replace('"1"', '"2"')))] == [3, 1]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("None", "raised TypeError"),
        ("[(9, 'One for two.')]", "one answer for each"),
        ("[(11, 'Too high.'), (6.5, 'Not whole.')]", "a whole score from 0 to 10"),
        ("[9, (True, 'No number.')]", "a whole score from 0 to 10"),
        ("(", "raised SyntaxError"),
    ],
)
def test_a_faulty_judge_gives_no_verdict(install, answer, words):
    policy = install(CODE.rpartition("return")[0] + f"return {answer}")
    result = rankfilter.run(QUESTION, hits=HITS, policy=policy)
    assert result.judge_failed and all(c.decision == "unjudged" and words in c.why for c in result.candidates)


def test_a_judge_that_is_not_installed_is_named(write):
    result = rankfilter.run(QUESTION, hits=HITS, policy=write("p.toml", '[judge]\nmodel = "plugin:llm"'))
    assert result.judge_failed and "There is no judge plugin:llm; install its package" in result.warnings[0]
