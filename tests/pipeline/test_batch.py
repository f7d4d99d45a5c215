import json
import subprocess
import sys
import time

import pytest

from tests.support import LLM_JUDGE, QUESTION, bee_hits, labelled_rows, wait_until


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.txt", f"\ufeff{QUESTION}\r\n\r\nBees, wax, and honey\r\n"),
        ("q.csv", f'Question\r\n{QUESTION}\r\n"Bees, wax, and honey"\r\n'),
        ("q.csv", f"question;criteria\n{QUESTION};\nBees, wax, and honey;Trials\n"),
        ("q.csv", f"Our list;\n\nquestion;criteria\n{QUESTION};\nBees, wax, and honey;Trials\n"),
        ("q.tsv", f"question\tcriteria\n{QUESTION}\t\nBees, wax, and honey\tTrials\n"),
        ("q.jsonl", [{"query": QUESTION}, {"query": "Bees, wax, and honey"}]),
    ],
)
def test_questions_without_hits_are_searched(services, cli, write, name, content):
    found = lines(cli("batch", write(name, content), "--provider", "wikipedia", "--results", 3))
    assert [(line["question"], line["providers"][0]["count"]) for line in found] == [
        (QUESTION, 3),
        ("Bees, wax, and honey", 3),
    ]


def test_it_goes_on_past_a_failed_question(workspace, llm, cli, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    llm.rule = lambda request: (401, {}) if "Refused" in request.message["question"] else None
    asked = [
        {"question": f"{QUESTION} Refused", "hits": bee_hits(2)},
        {"question": "Honey " * 500, "hits": bee_hits(2)},
        {"question": "Bad hits", "hits": ["text"]},
        {"question": "No hits", "hits": []},
        {"question": QUESTION, "hits": bee_hits(3)},
    ]
    done = cli("batch", write("q.jsonl", asked), "--top", 2)
    assert [("error" in line, line.get("count")) for line in lines(done)] == [
        *((True, 0), (True, None), (True, None), (False, 0), (False, 2))
    ]
    assert done.exit_code == 1 and "3 of 5 questions failed" in done.stderr
    assert lines(cli("batch", write("one.jsonl", asked[-1:])))[0]["count"] == 3
    assert "no column question" in cli("batch", write("hits.jsonl", bee_hits(2))).stderr


def test_its_questions_share_the_endpoints_limit(workspace, serial, cli, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    under_way, seen = [], []

    def slow(request):
        under_way.append(request)
        time.sleep(0.1)
        seen.append(len(under_way))
        under_way.remove(request)

    serial.rule = slow
    assert cli("batch", write("q.jsonl", labelled_rows(12, questions=6))).exit_code == 0
    assert seen == [1] * 6


def test_it_resumes_after_a_kill_and_starts_afresh_once_it_has_ended(workspace, llm, cli, write):
    store, file = workspace.store, write("q.jsonl", labelled_rows(24, questions=6))
    store.policies.activate(LLM_JUDGE, "first")
    llm.hold_after = 2
    with subprocess.Popen(
        [sys.executable, "-m", "rankfilter", "batch", file], stdout=subprocess.DEVNULL
    ) as first:
        wait_until(lambda: len(llm.requests) == 6)
        first.kill()
    llm.release.set()
    answered = {run.id for run in store.runs.all() if run.status == "done"}
    done = cli("batch", file)
    assert [line["question"] for line in lines(done)] == [f"{QUESTION} Part {n}" for n in range(6)]
    assert "answered 2 of 6" in done.stderr and answered < {line["run"] for line in lines(done)}
    assert len(store.runs.all()) == 10 and min(line["run"] for line in lines(cli("batch", file))) == 11
