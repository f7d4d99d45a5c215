import json
import socket

import pytest
from playwright.sync_api import expect

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.sources.demo import demo_questions
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, label, run_hits
from tests.ui.driver import Review, ask, expect_funnel, go, pick, upload


def test_the_demo_stays_on_offer_and_obeys_earlier_labels(page, app, workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    rankfilter.run(demo_questions()[0], providers="demo")
    findings = load(workspace.store, 1).findings
    label(workspace, best := findings.candidates[findings.best_first[0]], "drop")
    page.goto(app.url)
    page.get_by_role("button", name="Try a demo question").click()
    page.get_by_role("menuitem", name="heat pumps").click()
    expect(page.locator(".rf-heading")).to_contain_text("Finished Run 2")
    expect(page.locator(".rf-preview tbody tr")).to_have_count(8)
    expect(page.locator(".rf-preview")).not_to_contain_text(best.title)
    expect(Review(page).open(app).row(best.title)).to_contain_text("labelled drop by first")


def test_a_run_shows_live_survives_a_reload_and_can_be_cancelled(page, app, workspace, llm, serial, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    llm.hold_after = 1
    page.goto(app.url)
    upload(page, write("hits.jsonl", bee_hits(40) + bee_hits(2)), "42 records")
    ask(page, QUESTION)
    expect_funnel(page, 42, 40, 40, 40, 15, "–")
    expect(page.locator(".rf-preview .rf-badge.keep")).to_have_count(8)
    page.reload()
    go(page, "Settings")
    expect(page.get_by_label("Your name")).to_be_visible()
    for moment in range(0, 500, 100):  # one of these meets a poll
        page.get_by_role("link", name="Search").click()
        expect(page.get_by_role("link", name="Review 40")).to_be_visible()
        page.wait_for_timeout(moment)
        page.get_by_role("link", name="Review 40").click()
        Review(page).expect_tally(15, 0, 25)
    page.get_by_role("link", name="Search").click()
    expect_funnel(page, 42, 40, 40, 40, 15, "–")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This run was cancelled")).to_be_visible()
    expect_funnel(page, 42, 40, 40, 40, 15, "–")


def test_what_was_uploaded_and_typed_outlives_a_visit_and_criteria_stay_with_their_question(
    page, app, workspace, write
):
    workspace.store.policies.activate(NO_JUDGE, "first")
    page.goto(app.url)
    upload(page, write("papers.csv", "Title,Abstract,Year\nBees,On honey,1999\n"), "1 scholarly record")
    page.get_by_label("Question", exact=True).fill(QUESTION)
    page.get_by_label("Criteria, if any", exact=True).fill("Trials only")
    page.keyboard.press("Control+Enter")
    go(page, "Settings")
    expect(page.get_by_label("Your name")).to_be_visible()
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_text("Scholarly records are only ranked")).to_be_visible()
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".rf-heading")).to_contain_text("Finished Run 1")
    ask(page, "Wasps?")
    expect(page.locator(".rf-heading")).to_contain_text("Run 2")
    assert [(r.question.criteria, r.sources) for r in workspace.store.runs.all()] == [
        ("", ("papers.csv",)),
        ("Trials only", ("papers.csv",)),
    ]


def test_one_question_of_a_file_can_be_chosen(page, app, workspace, write):
    workspace.store.policies.activate(NO_JUDGE, "first")
    hits = [
        hit | {"question": QUESTION if number < 3 else "Wasps?"} for number, hit in enumerate(bee_hits(5))
    ]
    page.goto(app.url)
    upload(page, write("hits.jsonl", hits), "5 records")
    pick(page, "This file holds hits for 2 questions", QUESTION)
    expect(page.get_by_label("Question", exact=True)).to_have_value(QUESTION)
    page.get_by_role("button", name="Run").click()
    expect_funnel(page, *[3] * 6)


def test_when_nothing_is_kept_it_says_why_and_offers_a_threshold(page, app, workspace):
    run_hits(workspace, bee_hits(3, lambda number: 3), LLM_JUDGE)
    run_hits(workspace, bee_hits(1), question="A later question on bees")
    page.goto(app.url)
    page.get_by_text("Open", exact=True).last.click()
    expect(page.get_by_text("Nothing is kept: 3 scored too low by the judge.")).to_be_visible()
    expect(page.locator(".rf-preview tbody tr")).to_have_count(3)
    page.get_by_role("button", name="and keep 3").click()
    Review(page).expect_tally(3, 0)


def test_bad_input_gets_one_sentence(page, app, workspace, llm, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    llm.script = [(401, {})]
    page.goto(f"{app.url}/?run=12")
    expect(page.get_by_text("There is no run 12")).to_be_visible()
    for question, words in (("", "The question is empty"), (QUESTION, "No source answered")):
        ask(page, question)
        expect(page.get_by_role("alert")).to_contain_text(words)
    upload(page, write("hits.jsonl", bee_hits(2)), "2 records")
    ask(page, QUESTION)
    expect(page.get_by_text("2 candidates are unjudged")).to_contain_text("check OPENAI_API_KEY")
    upload(page, write("broken.json", "[{"), "broken.json is not valid JSON at line 1")
    ask(page, QUESTION)
    expect(page.get_by_text("nothing was run")).to_be_visible()

    workspace.settings_file.write_text("reviwer = 'x'")
    page.get_by_test_id("stTopNav").get_by_role("link", name="Review").click()
    expect(page.get_by_role("alert")).to_contain_text("did you mean reviewer?")


def test_the_app_listens_on_one_loopback_address_only(app):
    # A server on every interface would answer here too.
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", app.port), timeout=2)


def test_a_file_of_questions_runs_past_a_failure_and_gives_its_contexts(page, app, workspace, write):
    workspace.store.policies.activate(NO_JUDGE, "first")
    asked = [{"question": "Searched in vain"}, {"question": QUESTION, "hits": bee_hits(3)}]
    page.goto(app.url)
    page.get_by_text("Run a file of questions").click()
    page.get_by_role("region", name="File of questions").locator("input").set_input_files(
        write("q.jsonl", asked)
    )
    expect(page.get_by_text("q.jsonl: 1 with their hits")).to_be_visible()
    page.get_by_role("link", name="Calibrate").click()
    page.get_by_role("button", name="Go straight to an audit").click()
    page.get_by_role("link", name="Go to Search").click()
    page.get_by_role("button", name="Run 2 questions").click()
    expect(page.get_by_text("1 of 2 questions answered")).to_be_visible()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("button", name="Run 2 questions")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("“Searched in vain” failed. No source answered.")).to_be_visible()
    expect(page.get_by_role("link", name="3 to review")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the results").click()
    assert [json.loads(line).get("count") for line in download.value.path().read_text().splitlines()] == [
        None,
        3,
    ]
