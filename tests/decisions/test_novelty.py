import json

import pytest

import rankfilter
from rankfilter.domain.policy import PRESETS
from rankfilter.pipeline.again import repeat_of
from rankfilter.tools import Tools
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, rows

STORY = {
    "title": "Bees dry nectar into honey by fanning",
    "snippet": "Workers spread the nectar thinly over the comb and fan it until most of its water is gone.",
    "url": "https://news.example/bees",
}
PAPER = STORY | {"doi": "10.1234/a", "authors": "Okafor, N", "date": "2026"}


@pytest.fixture(autouse=True)
def no_judge(workspace):
    workspace.store.policies.activate(NO_JUDGE.changed(rules={"max_age_days": 0}), "first")


def new(hits, question=QUESTION):
    return {c.hits[0].id or c.url: c.new for c in rankfilter.run(question, hits=hits).candidates}


@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "is_new"),
    [
        (STORY, {"url": "http://www.news.example/bees/?utm_source=x", "title": "Reworded"}, False),
        (STORY, STORY | {"url": "https://mirror.example/1"}, False),
        (
            STORY,
            {
                "title": STORY["title"] + " | Mirror",
                "snippet": STORY["snippet"][:60],
                "url": "https://m.example/",
            },
            False,
        ),
        (STORY, PAPER | {"snippet": "Now with its DOI."}, False),
        (PAPER, {"title": STORY["title"].upper(), "authors": "Okafor N", "date": "2026-02"}, False),
        (STORY, STORY | {"url": "https://news.example/another-page"}, True),
        (
            STORY,
            STORY
            | {
                "url": "https://other.example/1",
                "snippet": "A text of its own, on the same subject as that.",
            },
            True,
        ),
        (PAPER, PAPER | {"doi": "10.1234/b"}, True),
    ],
)
def test_a_copy_is_not_new_and_another_work_is(first, second, is_new, pruned, workspace, cli):
    assert list(new([first]).values()) == [True]
    if pruned:
        cli("prune", "--older-than", 0)
        assert rows(workspace, "SELECT count(*) FROM hits") == [(0,)]
    assert list(new([second]).values()) == [is_new]


def test_only_new_through_every_door_and_a_run_stays_as_it_was(cli, write):
    assert rankfilter.run(QUESTION, hits=bee_hits(2), only_new=True).context()["count"] == 2
    context = json.loads(
        cli("run", QUESTION, "--from", write("b.jsonl", bee_hits(3)), "--only-new", "--all").stdout
    )
    assert [s["title"] for s in context["sources"]] == ["Honey note 002"] and len(context["candidates"]) == 3
    assert [s["title"] for s in Tools().filter(QUESTION, bee_hits(4), only_new=True)["sources"]] == [
        "Honey note 003"
    ]
    assert not any(new(bee_hits(4)).values())
    assert [rankfilter.explain(run, "Honey note 002")["candidates"][0]["new"] for run in (2, 3)] == [
        True,
        False,
    ]


def test_each_question_has_its_own_memory_until_they_are_linked(workspace):
    new(bee_hits(1))
    assert new(bee_hits(2), "How is honey made?") == {"h0": True, "h1": True}
    workspace.store.questions.link(2, 1)
    assert new(bee_hits(3)) == {"h0": False, "h1": False, "h2": True}
    workspace.store.questions.unlink(2)
    assert new(bee_hits(3), "How is honey made?")["h2"]


def test_what_the_judge_failed_on_is_still_new(write):
    assert rankfilter.run(
        QUESTION, hits=bee_hits(1), policy=write("p.toml", LLM_JUDGE.to_toml())
    ).judge_failed
    assert new(bee_hits(1)) == {"h0": True}


def test_a_repeat_has_the_providers_and_follows_the_policy_only_if_the_run_did(workspace, services):
    rankfilter.run(QUESTION, hits=bee_hits(1), providers="wikipedia", results=7)
    rankfilter.run(QUESTION, providers="wikipedia", policy="literature")
    own, followed = (repeat_of(workspace, run) for run in workspace.store.runs.all())
    assert [(source.name, source.results) for source in followed.sources] == [("wikipedia", 7)]
    assert (followed.policy, own.policy, len(followed.left_out)) == (None, PRESETS["literature"], 1)
