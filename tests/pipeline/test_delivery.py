"""Every kept source is delivered, and none twice."""

import json
import random
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.tools import Tools
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, label, rows

# Runs a command, and kills it outright at its Nth step: just before a commit, or around a printed line.
# With -N, the steps count from the commit that ends the run.
KILLED = """
import os, signal, sys
from contextlib import contextmanager
import click
from rankfilter.cli import main
from rankfilter.llm import chat
from rankfilter.store.database import Connections

left, late = abs(int(sys.argv[1])), int(sys.argv[1]) < 0
write, echo = Connections.write, click.echo
chat.PAUSES = (0,) * len(chat.PAUSES)

def step():
    global left
    if (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)

@contextmanager
def counted(self):
    with write(self) as db:
        yield db
        is_ending = db.execute("SELECT count(*) FROM runs WHERE status = 'running'").fetchone()[0] == 0
        if is_ending or not late:
            step()

def printing(text, err=False, nl=True):
    if not err:
        step()
        echo(text)
        step()

Connections.write, click.echo = counted, printing
main(sys.argv[2:])
"""


def ids(context):
    return [source["id"] for source in context["sources"]]


def news(hits, **options):
    return ids(rankfilter.run(QUESTION, hits=hits, only_new=True, **options).context())


@pytest.fixture(autouse=True)
def no_judge(workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")


def test_what_a_short_context_left_out_comes_next_time():
    weeks = [news(bee_hits(8), top_n=3) for _ in range(4)]
    assert list(map(len, weeks)) == [3, 3, 2, 0]
    assert len({id_ for week in weeks for id_ in week}) == 8


def test_what_was_past_the_budget_is_judged_next_time_even_behind_drops(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE.changed(max_judged=2), "first")
    hits = bee_hits(8, lambda number: 7 if number % 2 else 1)
    assert sorted(id_ for _ in range(4) for id_ in news(hits)) == ["h1", "h3", "h5", "h7"]
    assert sum(len(request.candidates) for request in llm.requests) == 8


def test_the_app_uses_up_no_news_and_its_badge_shows_what_a_run_added(workspace):
    sources = [records_source(bee_hits(2))]
    run_pipeline(begin(workspace, QUESTION, sources, None, "app"), sources)
    result = rankfilter.run(QUESTION, hits=bee_hits(3), only_new=True)
    assert (result.count, result.new) == (3, 3)
    assert load(workspace.store, result.run).novelty.new.tolist() == [False, False, True]
    assert Tools().filter(QUESTION, bee_hits(4))["new"] == 1


def test_calls_at_once_share_the_news_out():
    with ThreadPoolExecutor(6) as pool:
        given = list(pool.map(lambda _: news(bee_hits(9), top_n=2), range(6)))
    assert sorted(id_ for each in given for id_ in each) == [f"h{number}" for number in range(9)]


def test_a_call_without_a_trace_knows_what_was_pruned_and_writes_nothing(workspace, cli):
    news(bee_hits(2))
    cli("prune", "--older-than", 0)
    assert news(bee_hits(3), no_store=True) == ["h2"]

    result = rankfilter.run(QUESTION, hits=bee_hits(4))
    label(workspace, load(workspace.store, result.run).findings.candidates[0], "drop")
    with workspace.store.runs._read() as db:
        before = db.execute("PRAGMA data_version").fetchone()
        assert news(bee_hits(5), no_store=True) == ["h4"]
        assert db.execute("PRAGMA data_version").fetchone() == before


def test_a_workspace_whose_runs_were_all_pruned_is_not_restored_over(workspace, cli, tmp_path):
    cli("backup", tmp_path / "empty.db")
    rankfilter.run(QUESTION, hits=bee_hits(1), criteria="")
    cli("prune", "--older-than", 0)
    assert "holds a workspace already" in cli("restore", tmp_path / "empty.db").stderr


def test_lines_of_one_question_keep_their_own_criteria(workspace, llm, cli, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    wanted = ["It is on wax\nIt is recent", "It is on nectar"]
    file = write(
        "q.jsonl", [{"question": QUESTION, "criteria": each, "hits": bee_hits(1)} for each in wanted]
    )
    lines = map(json.loads, cli("batch", file).stdout.splitlines())
    assert ["\n".join(each["text"] for each in line["criteria"]) for line in lines] == wanted


def killed_at(step, *arguments):
    command = [sys.executable, "-c", KILLED, step, *arguments]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout, done.returncode == -signal.SIGKILL


def test_a_batch_that_goes_on_prints_its_news_again_under_todays_labels(workspace, cli, write):
    file = write("q.jsonl", [{"question": QUESTION, "hits": bee_hits(3)}])
    for step in range(1, 10):
        printed, was_killed = killed_at(-step, "batch", file, "--only-new")
        assert was_killed
        if printed:
            break
    assert len(ids(json.loads(printed))) == 3
    [run] = [each for each in workspace.store.runs.all() if each.status == "done"]
    label(workspace, load(workspace.store, run.id).findings.candidates[0], "drop")
    line = json.loads(cli("batch", file, "--only-new").stdout)
    assert (line["run"], sorted(ids(line))) == (run.id, ["h1", "h2"])
    assert json.loads(cli("batch", file, "--only-new").stdout)["count"] == 0


def test_weekly_runs_deliver_every_kept_source_once_through_kills_failures_and_pruning(
    workspace, llm, cli, write
):
    chance = random.Random(4)
    workspace.store.policies.activate(LLM_JUDGE.changed(max_judged=4), "first")
    hits, given, kills = bee_hits(30, lambda number: 7 if number % 4 else 2), Counter(), 0
    in_doubt = Counter()  # printed by a command that was then killed, which cannot know if the line arrived

    def week(found, step):
        short = chance.choice([("--top", 2), ("--top", 5), ("--max-tokens", 500), ()])
        arguments = ("run", QUESTION, "--from", write("week.jsonl", found), "--only-new", *short)
        printed, was_killed = killed_at(step, *arguments) if step else (cli(*arguments).stdout, False)
        (in_doubt if was_killed else given).update(ids(json.loads(printed)) if printed else [])
        return was_killed

    for number in range(1, 16):
        is_down = chance.random() < 0.25
        llm.rule = lambda _, is_down=is_down: is_down and (500, {})
        kills += week(hits[: 2 * number], chance.choice([0, 0, 5, 12, -1, -2, -3, -4, -5]))
        if chance.random() < 0.25:
            cli("prune", "--older-than", 0)
        assert (
            rows(workspace, "SELECT id FROM runs WHERE status = 'done' EXCEPT SELECT run_id FROM deliveries")
            == []
        )
    llm.rule = lambda _: None
    for _ in range(15):
        week(hits, 0)

    assert kills >= 6
    assert set(given + in_doubt) == {f"h{number}" for number in range(30) if number % 4}
    assert set(given.values()) == {1}
    cli("prune", "--older-than", 0)
    assert not list(Path(workspace.folder, "locks").glob("run-*"))
