"""Criteria with no key, on texts that were written for these tests."""

import json

import rankfilter
from rankfilter.domain.policy import PRESETS
from rankfilter.models.embedders import MINILM
from rankfilter.models.entailment import Entailer
from rankfilter.support.progress import silent

QUESTION = "Do reminders get people to wash their hands?"
TRIAL, NURSES = "The study is a randomised trial.", "The participants are nurses."
HITS = [
    {
        "id": "essay",
        "title": "Reminders get people to wash their hands",
        "snippet": "In this essay I argue that signs and reminders make shoppers wash their hands more.",
    },
    {
        "id": "trial",
        "title": "Prompts and hand hygiene on the ward",
        "snippet": "We randomly assigned 240 nurses to daily prompts or to usual care. Hygiene improved.",
    },
    {"id": "german", "snippet": "Erinnerungen bringen die Menschen dazu, sich öfter die Hände zu waschen."},
    {"id": "tyres", "snippet": "Winter tyres grip better on ice."},
]


def test_hints_order_the_sources_and_change_no_decision(write):
    strict = write("p.toml", PRESETS["web"].changed(min_score=7).to_toml())
    plain = rankfilter.run(QUESTION, hits=HITS, policy=strict)
    hinted = rankfilter.run(QUESTION, hits=HITS, policy=strict, criteria=f"{TRIAL}\n{NURSES}")
    assert {c.id: c.decision for c in hinted.candidates} == {c.id: c.decision for c in plain.candidates}
    before, after = ([s.id for s in each.sources if s.id != "german"] for each in (plain, hinted))
    assert (before, after) == (["essay", "trial"], ["trial", "essay"])
    scores = [source.score for source in hinted.sources]
    assert scores == sorted(scores, reverse=True) and 7 <= scores[-1] <= scores[0] <= 10

    found = {c.id: [(check.verdict, check.quote) for check in c.criteria] for c in hinted.candidates}
    assert (
        found["trial"] == [("met", "We randomly assigned 240 nurses to daily prompts or to usual care.")] * 2
    )
    assert found["essay"] == [("unclear", None)] * 2
    assert found["german"] == found["tyres"] == [(None, None)] * 2
    assert [criterion.checked_by for criterion in hinted.criteria] == ["model"] * 2


def test_a_call_checks_the_best_and_says_so_and_an_edit_checks_only_itself(monkeypatch, write, cli):
    asked, real = [], Entailer.log_chances
    monkeypatch.setattr(Entailer, "log_chances", lambda *given: asked.append(given[1]) or real(*given))
    monkeypatch.setattr("rankfilter.pipeline.check.LLM_BUDGET", 1)
    result = rankfilter.run(QUESTION, hits=HITS[:2], criteria=TRIAL)
    assert {s.id: s.criteria[0].verdict for s in result.sources} == {"essay": "unclear", "trial": None}
    assert "1 of 2 kept sources was not checked" in result.warnings[0]
    assert "drop nothing. Not checked for 1 of the 2 kept" in cli("brief", "--format", "md").stdout

    every = write("p.toml", "max_judged = 0")
    assert all(s.criteria[0].verdict for s in rankfilter.run(QUESTION, hits=HITS[:2], policy=every).sources)
    asked.clear()
    rankfilter.run(QUESTION, hits=HITS[:2], policy=every, criteria=f"{TRIAL}\n{NURSES}")
    assert asked == [NURSES]


def test_without_the_model_the_run_is_whole_and_says_what_was_not_checked(python, write, tmp_path, cli):
    (hub := tmp_path / "hub").mkdir()
    for folder in MINILM.fetch(silent).parents[2].glob("models--*MiniLM*"):
        (hub / folder.name).symlink_to(folder)
    command = ("-m", "rankfilter", "run", QUESTION, "--from", write("h.jsonl", HITS[:2]), "--criteria", TRIAL)
    context = json.loads(python(*command, HF_HUB_CACHE=str(hub)).stdout)
    assert (context["count"], context["criteria"]) == (2, [{"text": TRIAL, "checked_by": None}])
    assert "could not be fetched" in context["warnings"][0]
    assert f"C1: {TRIAL} Not checked." in cli("brief", "--format", "md").stdout
