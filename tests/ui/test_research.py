from playwright.sync_api import expect

import rankfilter
from rankfilter.decisions.whole import load_whole
from rankfilter.sources.demo import demo_questions
from tests.ui.driver import Review, download


def test_a_further_query_joins_its_question_which_is_then_reviewed_and_handed_over_whole(
    page, app, workspace
):
    rankfilter.run(demo_questions()[0], providers="demo")
    review = Review(page).open(app)
    page.get_by_role("button", name="Search further").click()
    page.get_by_label("Query").fill("defrost humid")
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.locator(".rf-heading")).to_contain_text("Finished Run 2")
    expect(page.get_by_text("Searched for: “defrost humid”")).to_be_visible()
    page.get_by_role("link", name="Review the whole question").click()
    expect(page.locator(".rf-heading")).to_contain_text("The whole question: 2 runs")
    expect(review.row("Defrost cycles and heat pump efficiency in cold, humid winters")).to_contain_text(
        "Found by “defrost humid”"
    )

    whole = load_whole(workspace.store, 1).under()
    kept, dropped = int(whole.decisions.keep.sum()), int(whole.decisions.drop.sum())
    best_first = (whole.findings.candidates[index] for index in whole.findings.best_first)
    earlier = next(each for each in best_first if whole.run_of(each).id == 1)
    review.label(earlier.title, "drop")
    review.expect_tally(kept - 1, dropped + 1)
    page.get_by_role("button", name="Undo").click()
    review.expect_tally(kept, dropped)
    page.reload()
    page.get_by_role("button", name="Brief").click()
    text = download(page, "Markdown").read_text()
    assert "Runs 1, 2 of rankfilter" in text and f"{kept} sources, best first" in text


def test_the_demo_shows_two_rounds_and_ends_in_the_brief(page, app):
    page.goto(app.url)
    page.get_by_text("Research in rounds").click()
    expect(page.get_by_text("after 3 rounds, or at 30 pages")).to_be_visible()
    page.get_by_role("button", name="heat pumps").click()
    expect(page.locator(".rf-heading")).to_contain_text("Finished")
    expect(page.locator(".rf-rounds")).to_contain_text("Round 2")
    assert "rounds of searching" in download(page, "Brief, as a web page").read_text()
