"""Criteria and fields, as an analyst uses them."""

from playwright.sync_api import expect

import rankfilter
from tests.criteria import test_hints
from tests.criteria.support import CRITERIA, FIELDS, POLLEN, WAX, hives
from tests.support import LLM_JUDGE, QUESTION, rows
from tests.ui.driver import Cards, Review, ask, pick, settle, upload


def cell(review, title, place):
    return review.row(title).locator("td.column button").nth(place)


def test_a_cell_shows_its_quote_is_corrected_and_undone_and_filters(page, app, workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    rankfilter.run(QUESTION, hits=hives(), criteria=CRITERIA, fields=FIELDS)
    review, box = Review(page).open(app), page.locator(".inspector")
    review.expect_tally(2, 2)
    expect(page.locator(".rf-criteria tr").first).to_contain_text("2 met, 2 not met. Alone it removes 1.")

    cell(review, "Honey note 001", 0).click()
    expect(box).to_contain_text("It lacks wax this year.")
    box.get_by_role("button", name="Met", exact=True).click()
    review.expect_tally(3, 1)
    expect(page.locator(".rf-criteria tr").first).to_contain_text("Overruled 1 time.")
    cell(review, "Honey note 003", 2).click()
    page.keyboard.type("9 kg")
    page.get_by_role("heading", name=QUESTION).click()  # leaving it saves it
    expect(cell(review, "Honey note 003", 2)).to_have_text("9 kg")
    review.expect_saved()

    page.reload()
    expect(cell(review, "Honey note 003", 2)).to_have_text("9 kg")
    for _ in range(2):
        page.locator("[data-step=undo]").click()
    review.expect_tally(2, 2)
    expect(cell(review, "Honey note 003", 2)).to_have_text("–")
    pick(page, "Show", "Criterion 2: met")
    expect(review.rows).to_have_count(2)
    page.get_by_role("searchbox").fill("pol* NOT lacks")
    page.keyboard.press("Enter")
    expect(review.titles).to_have_text(["Honey note 000"])


def test_criteria_are_tried_on_a_few_with_the_cost_and_then_checked_for_all(page, app, workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    rankfilter.run(QUESTION, hits=hives(20), criteria=WAX)
    review, dialog = Review(page).open(app), page.get_by_role("dialog", name="Criteria")
    review.label("Honey note 002", "keep")
    review.expect_tally(11, 9)
    llm.requests.clear()
    page.get_by_role("button", name="Criteria").click()
    dialog.get_by_label("What a source must meet").fill(f"{WAX}\n{POLLEN}")
    dialog.get_by_role("button", name="Try on 5 records").click()
    expect(dialog.locator("tbody tr")).to_have_count(5)
    expect(dialog).to_contain_text("Checking 20 records takes about")
    assert sum(len(request.candidates) for request in llm.requests) == 5

    dialog.get_by_role("button", name="Save and check all").click()
    expect(page.locator(".rf-criteria tr").last).to_contain_text("10 met, 5 not met, 5 unclear")
    review.expect_label("Honey note 002", "keep")
    assert sum(len(request.candidates) for request in llm.requests) == 20
    assert {criterion for r in llm.requests for criterion in r.message["criteria"].values()} == {POLLEN}

    page.get_by_role("button", name="Criteria").click()
    dialog.get_by_label("Only these sites", exact=True).fill("hive0.example")
    dialog.get_by_role("button", name="Save and check all").click()
    review.expect_tally(5, 15)
    assert rankfilter.run(QUESTION, hits=hives(20)).count == 5 and len(workspace.store.runs.all()) == 3


def test_with_no_key_hints_appear_on_the_card_and_a_criterion_is_a_drop_reason(page, app, workspace, write):
    page.goto(app.url)
    settle(page)
    upload(page, write("hits.jsonl", test_hints.HITS[:2]), "2 records")
    page.get_by_label("Criteria, if any", exact=True).fill(f"{test_hints.TRIAL}\n{test_hints.NURSES}")
    page.get_by_text("Dates, sites, words and fields").click()
    page.get_by_label("Since", exact=True).fill("2020")
    ask(page, test_hints.QUESTION)
    expect(page.get_by_text("Finished").first).to_be_visible()
    assert rankfilter.run(test_hints.QUESTION, hits=[test_hints.HITS[1] | {"date": "2019"}]).count == 0

    cards = Cards(page).open(app, "?run=1")
    expect(cards.card.locator(".criteria li").first).to_contain_text(
        f"met (a hint): {test_hints.TRIAL} “We randomly assigned"
    )
    cards.press("2")
    cards.expect_saved()
    assert rows(workspace, "SELECT label, drop_reason FROM labels") == [
        ("drop", f"not met: {test_hints.NURSES}")
    ]
    page.get_by_text("Hide scores").click()
    expect(cards.card.locator(".criteria li")).to_have_text([test_hints.TRIAL, test_hints.NURSES])
