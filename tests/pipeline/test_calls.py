"""Calls from programs: short contexts, no trace, and nothing left open."""

import asyncio
import gc
import json
import os
from pathlib import Path

import pytest

import rankfilter
from rankfilter.llm import tokens
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, labelled_rows, rows, topic_rows, wait_until

GRADED = bee_hits(5, [6, 9, 2, 8, 7].__getitem__)


@pytest.fixture
def judged(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    return workspace


def ids(**options):
    return [source.id for source in rankfilter.run(QUESTION, **{"hits": GRADED} | options).sources]


def test_sources_carry_the_callers_ids(judged):
    hits = [{"id": id_, "snippet": GRADED[1]["snippet"]} for id_ in (0, "b")]
    result = rankfilter.run(QUESTION, hits=[*hits, {"snippet": "Bees store honey. " * 4 + "Grade 6."}])
    assert (result.count, [(s.id, s.ids) for s in result.sources]) == (2, [("0", ("0", "b")), (None, ())])


def test_a_calls_top_n_overrides_the_policys_and_what_a_reviewer_kept_comes_first(judged, cli, write):
    judged.store.policies.activate(LLM_JUDGE.changed(top_n=2), "first")
    assert (ids(), ids(top_n=3), len(ids(top_n=0))) == (["h1", "h3"], ["h1", "h3", "h4"], 4)
    label(judged, judged.store.candidates.of_run(1)[2], "keep")
    assert ids() == ["h2", "h1"]
    context = json.loads(cli("run", QUESTION, "--from", write("a.jsonl", GRADED), "--top", 1, "--all").stdout)
    assert [c["decision"] for c in context["candidates"]] == ["keep"] + ["drop"] * 4
    assert context["candidates"][1]["why"].startswith(
        "cut: it is not among the top 1 (top_n); otherwise kept"
    )
    assert len(judged.store.policies.all()) == 3
    for wrong in (-1, 1.5, "3", True):
        with pytest.raises(rankfilter.RankfilterError, match="top_n cannot be"):
            ids(top_n=wrong)


def test_the_top_n_of_what_is_new_are_all_new(judged):
    ids(hits=GRADED[:2])
    assert ids(only_new=True, top_n=1) == ["h3"]


def test_a_budget_of_tokens_holds_and_one_huge_source_does_not_take_it(judged):
    counts = []
    for budget in range(50, 650, 125):
        result = rankfilter.run(QUESTION, hits=GRADED, max_tokens=budget)
        assert tokens.likely(json.dumps(result.context()["sources"])) <= budget
        assert [source.id for source in result.sources] == ["h1", "h3", "h4", "h0"][: result.count]
        assert bool(result.count) != any("fits the budget" in warning for warning in result.warnings)
        counts.append(result.count)
    assert counts == [0, 1, 2, 3, 4]
    huge = [GRADED[1] | {"snippet": GRADED[1]["snippet"] + " Honey." * 200_000}, *GRADED[2:]]
    assert ids(hits=huge, max_tokens=500) == ["h3", "h4"]


def test_a_huge_text_is_cut_in_the_context_and_the_workbook_and_says_so(judged, cli):
    hit = GRADED[1] | {"title": "Honey " * 200_000, "snippet": GRADED[1]["snippet"] + " Honey." * 200_000}
    result = rankfilter.run(QUESTION, hits=[hit])
    assert len(json.dumps(result.context())) < 25_000 and "was cut" in result.warnings[0]
    assert cli("export", "--format", "xlsx", "--output", "a.xlsx").exit_code == 0
    assert len(cli("export", "--format", "jsonl").stdout) > 2_000_000


def test_a_cut_that_was_not_certified_changes_the_calibration(judged, cli, write):
    file = labelled_rows(70)
    cli("import", write("a.jsonl", file), "--independent")
    assert cli("calibrate", "--apply").exit_code == 0
    found = [
        rankfilter.run(file[0]["question"], hits=file, **options).calibration
        for options in (
            {},
            {"no_store": True},
            {"top_n": 70},
            {"top_n": 5},
            {"max_tokens": 500},
            {"only_new": True},
        )
    ]
    assert found == ["certified"] * 3 + ["none"] * 3


def test_no_store_obeys_labels_and_lessons_and_changes_no_table(workspace, cli, write, site):
    file = topic_rows(90)
    cli("import", write("a.jsonl", file[:60]))
    rankfilter.run(QUESTION, hits=file[60:61])
    tables = [name for (name,) in rows(workspace, "SELECT name FROM sqlite_schema WHERE type = 'table'")]

    def contents():
        return {name: rows(workspace, f"SELECT * FROM {name}") for name in tables}

    rankfilter.run(QUESTION, hits=file[60:61], no_store=True)  # this enters what the earlier runs had
    before = contents()
    unstored = rankfilter.run(QUESTION, hits=file[50:], no_store=True)
    secret = rankfilter.run(
        "Secret honey", hits=bee_hits(2), criteria="Secret", policy="literature", no_store=True
    )
    assert (secret.count, secret.run, secret.policy, contents()) == (2, None, None, before)
    assert not any(
        b"Secret" in path.read_bytes() for path in workspace.folder.rglob("*.*") if "shm" not in path.name
    )
    stored = rankfilter.run(QUESTION, hits=file[50:])
    assert unstored.lesson and unstored.context(candidates=True) == stored.context(candidates=True) | {
        "run": None
    }


def test_an_awaited_call_gives_the_same_and_a_cancelled_one_delivers_nothing(judged, llm):
    async def calls():
        results = await asyncio.gather(*(rankfilter.arun(QUESTION, hits=GRADED, top_n=n) for n in (1, 2)))
        llm.hold_after = asked = len(llm.requests)
        held = asyncio.create_task(rankfilter.arun("Honey from bees", hits=GRADED))
        await asyncio.to_thread(wait_until, lambda: len(llm.requests) > asked)
        held.cancel()
        return [result.count for result in results]

    assert asyncio.run(calls()) == [1, 2]
    assert (judged.store.runs.get(3).status, judged.store.deliveries.of_run(3)) == ("cancelled", None)


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="it counts descriptors as Linux lists them")
def test_a_call_leaves_nothing_open(judged, cli, write):
    cli("index", "notes", write("a.jsonl", GRADED))

    def call(number):
        result = rankfilter.run(f"{QUESTION} {number}", providers="notes", no_store=number % 2 == 1)
        assert result.count and (not result.run or rankfilter.explain(result.run, "h1")["delivered"])
        with pytest.raises(rankfilter.RankfilterError):
            rankfilter.run(QUESTION, providers="wikipedia")

    call(0)
    gc.collect()
    gc.disable()
    try:
        before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
        for number in range(1, 7):
            call(number)
        wait_until(lambda: len(os.listdir("/proc/self/fd")) <= before, 5)  # noqa: PTH208
    finally:
        gc.enable()
    assert [path.name for path in (judged.folder / "locks").iterdir()] == ["migrate.lock"]


FORKING = """
import gc, multiprocessing, rankfilter
def call(number):
    hits = [{"snippet": "Bees dry nectar in the comb, and it becomes honey."}]
    return rankfilter.run(f"How is honey made? {number}", hits=hits).run
call(0)
with multiprocessing.get_context("fork").Pool(3) as pool:
    runs = pool.map_async(call, range(30))
    gc.collect()
    print(sorted(runs.get(120)) == list(range(2, 32)))
"""


def test_a_process_may_fork_after_a_call(python):
    done = python("-c", FORKING)
    assert done.stdout == "True\n", done.stderr


STARVED = """
import os, resource, rankfilter
rankfilter.run("Honey", hits=[])
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
held = [open(os.devnull) for _ in range(65 - len(os.listdir("/dev/fd")))]
for file in held[:3]:
    try:
        rankfilter.run("Honey", hits=[])
    except rankfilter.RankfilterError as error:
        print(error)
    file.close()
"""


def test_running_out_of_descriptors_is_called_that(python):
    done = python("-c", STARVED)
    assert ["ulimit" in line for line in done.stdout.splitlines()] == [True] * 3, done.stdout + done.stderr


def test_explain_tells_what_was_delivered_then_and_what_would_be_now(judged):
    ids()
    label(judged, judged.store.candidates.of_run(1)[2], "keep")
    found = rankfilter.explain(1, GRADED[2]["url"])
    assert (found["delivered"], found["candidates"][0]["decision"]) == (False, "keep")
    assert found["explanation"].startswith(
        "It was not delivered then (drop: judge's score 2 is below 6). Now:"
    )
    assert rankfilter.explain(1, "h1")["explanation"].endswith("It was delivered.")


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("a field trial", True),
        ("Norwegian field trial", False),
        ("Heat pumps in Norway: a fie", True),
        ("trials.example", True),
        ("https://www.trials.example/", True),
        ("trials.example/heat", True),
        ("https://trials.example/other", False),
        ("Swedish field trial", False),
    ],
)
def test_explain_finds_a_source_as_people_remember_it(wanted, found):
    hit = {"title": "Heat pumps in Norway: a field trial", "url": "https://no.trials.example/x"}
    rankfilter.run(
        QUESTION,
        hits=[hit, hit | {"title": "Other", "url": "https://trials.example/heat"}],
        policy="literature",
    )
    explained = rankfilter.explain(1, wanted)
    assert explained["found"] is found
    assert ("near it" in explained["explanation"]) == (wanted.startswith("Norw") or wanted.endswith("other"))
