import pytest

import rankfilter
from rankfilter.domain.policy import PRESETS
from rankfilter.review.policies import forget_site
from rankfilter.tools import Tools
from rankfilter.workspace.sign_in import owner
from tests.support import QUESTION, bee_hits, label, run_hits

LEARNS = PRESETS["web"].changed(judge={"model": "small"})
OTHER = "Why do bees dry their nectar?"


def page(site, number):
    return bee_hits(number + 1)[number] | {"url": f"https://{site}/{number}"}


@pytest.fixture(autouse=True)
def learning(workspace, llm):
    workspace.store.policies.activate(LEARNS, "first")


def give(workspace, site, *labels, question=QUESTION, start=0):
    hits = [page(site, start + number) for number in range(len(labels))]
    candidates = run_hits(workspace, hits, LEARNS, question).findings.candidates
    return [
        label(workspace, c, value, **details) for c, (value, details) in zip(candidates, labels, strict=True)
    ]


def moved(site, **options):
    """For a new page, under another question."""
    [found] = rankfilter.run(OTHER, hits=[page(site, 50)], **options).candidates
    assert found.decision == "keep" and found.score >= 6
    return round(found.score - found.judge_score - found.embedding_score, 2), found.why


UNRELIABLE, UNEXPLAINED = ("drop", {"drop_reason": "unreliable"}), ("drop", {"decision": "keep"})


def test_a_site_ranks_lower_from_its_first_unreliable_page_and_says_why(workspace):
    give(workspace, "one.example", UNRELIABLE)
    give(workspace, "two.example", UNRELIABLE, UNRELIABLE)
    give(workspace, "vague.example", UNEXPLAINED, question=OTHER)
    give(workspace, "good.example", ("keep", {}))
    lifts = {site: moved(f"{site}.example") for site in ("two", "one", "vague", "new", "good")}
    assert lifts["two"][0] <= lifts["one"][0] < lifts["vague"][0] < lifts["new"][0] == 0 < lifts["good"][0]
    assert lifts["two"][1].endswith("Lower: you dropped 2 of 2 from this site")
    assert lifts["good"][1].endswith("Higher: you kept 1 of 1 from this site")
    [source] = Tools().filter(OTHER, [page("two.example", 51)])["sources"]
    assert "you dropped 2 of 2" in source["note"]


@pytest.mark.parametrize(
    ("site", "labels"),
    [
        (
            "a.example",
            [
                ("drop", {"drop_reason": reason, "decision": "keep"})
                for reason in ("off topic", "outdated", "old")
            ],
        ),
        ("a.example", [("drop", {"decision": "drop"}), ("drop", {})]),
        (
            "a.example",
            [
                ("drop", {"drop_reason": "unreliable", "origin": origin})
                for origin in ("audit", "independent")
            ],
        ),
        ("a.example", [UNEXPLAINED] * 3),
        ("a.example", [("drop", {"drop_reason": "off topic: not about spam", "decision": "keep"})]),
        ("dx.doi.org", [UNRELIABLE] * 3),
        ("web.archive.org", [UNRELIABLE] * 3),
        ("bees.gov.uk", [UNRELIABLE]),
        ("en.wikipedia.org", [UNRELIABLE]),
        ("pubmed.ncbi.nlm.nih.gov", [UNEXPLAINED] * 5),
    ],
)
def test_these_drops_do_not_count_against_a_site(workspace, site, labels):
    give(workspace, site, *labels)
    assert moved(site)[0] == 0


def test_a_site_is_flagged_at_once_and_dropped_after_several_unreliable_pages_and_no_keep(workspace):
    def new_page():
        [found] = rankfilter.run(OTHER, hits=[page("a.example", 50)]).candidates
        return found.decision, found.flags

    give(workspace, "a.example", UNRELIABLE)
    assert new_page() == ("keep", ("dropped site",))
    give(workspace, "a.example", UNRELIABLE, UNRELIABLE, start=1)
    assert new_page() == ("drop", ("dropped site",))
    give(workspace, "a.example", ("keep", {}), start=3)
    assert new_page()[0] == "keep"


def test_one_page_is_one_page_under_any_number_of_questions(workspace):
    for number in range(3):
        give(workspace, "bees.gov.uk", UNRELIABLE, question=f"{QUESTION} Part {number}")
    assert moved("bees.gov.uk")[0] == 0
    give(workspace, "bees.gov.uk", UNRELIABLE, start=1)
    assert moved("bees.gov.uk")[0] < 0


def test_undoing_forgetting_and_trusting_unteach_but_a_fixed_lesson_never_changes(workspace, write):
    [edit] = give(workspace, "a.example", UNRELIABLE)
    lesson = rankfilter.run(OTHER, hits=[page("a.example", 50)]).context()["lesson"]
    fixed, first = write("p.toml", LEARNS.changed(learning={"lesson": lesson}).to_toml()), moved("a.example")
    [candidate] = workspace.store.candidates.of_run(1)
    label(workspace, candidate, "", undoes=edit.uid)
    assert moved("a.example")[0] == 0

    label(workspace, candidate, "drop", drop_reason="unreliable")
    assert moved("a.example") == first
    trusting = LEARNS.changed(rules={"trusted_domains": ["a.example"]})
    assert moved("a.example", policy=write("t.toml", trusting.to_toml()))[0] == 2
    forget_site(workspace.store, "a.example", owner(workspace))
    assert moved("a.example")[0] == 0
    give(workspace, "a.example", ("keep", {}), start=1)
    assert moved("a.example")[0] > 0
    assert moved("a.example", policy=fixed) == first


def test_an_undo_that_brings_an_audits_label_back_does_not_make_it_teach(workspace):
    give(workspace, "a.example", ("drop", {"drop_reason": "unreliable", "origin": "audit"}))
    [candidate] = workspace.store.candidates.of_run(1)
    label(workspace, candidate, "Noted", field="note")
    label(workspace, candidate, "", undoes=label(workspace, candidate, "keep").uid)
    assert moved("a.example")[0] == 0


def test_an_import_carries_its_reasons_and_a_policy_can_learn_nothing(cli, write):
    cli(
        "import",
        write(
            "a.jsonl",
            [page("a.example", 0) | {"question": QUESTION, "label": 0, "Drop reason": "Unreliable"}],
        ),
    )
    assert moved("a.example")[0] < 0
    assert (
        moved("a.example", policy=write("p.toml", LEARNS.changed(learning={"lesson": "none"}).to_toml()))[0]
        == 0
    )
    missing = cli("policy", "set", write("p.toml", "learning.lesson = 99"))
    assert missing.exit_code == 1 and "no lesson 99" in missing.stderr
