from playwright.sync_api import expect

from tests.review.test_regroup import BY_CONTENT, LEAD
from tests.support import NO_JUDGE, QUESTION, bee_hits, run_hits
from tests.ui.driver import Review, ask, expect_funnel, pick, settle, upload


def test_the_default_providers_need_no_key_and_each_shows_its_state(services, page, app):
    services.script["ddgs"] = [(202, "")]
    page.goto(app.url)
    ask(page, QUESTION)
    expect(page.locator(".rf-sources span")).to_have_text(["ddgs: empty", "wikipedia: found 20"])
    expect(page.locator(".rf-notice.warning")).to_contain_text("they blocked the search")
    expect_funnel(page, *[20] * 6)


def test_an_upload_s_columns_and_dates_can_be_corrected(page, app, workspace, write):
    workspace.store.policies.activate(NO_JUDGE, "first")
    page.goto(app.url)
    upload(page, write("odd.csv", "Kopf,Inhalt,Date\nBees,On honey,03/04/2025\n"), "No row of odd.csv has")
    page.get_by_text("Preview and columns", exact=True).click()
    pick(page, "Title", "Kopf")
    page.get_by_text("Day first", exact=True).click()
    expect(page.locator(".rf-file td")).to_have_text(["", "Bees", "", "", "2025-04-03"])
    ask(page, QUESTION)
    expect(page.locator(".rf-preview")).to_contain_text("Bees2025-04-03")


def test_a_group_is_split_and_joined_again(page, app, workspace):
    run_hits(workspace, [LEAD, BY_CONTENT])
    review = Review(page).open(app)
    review.rows.get_by_role("button", name="Details").click()
    expect(page.get_by_text("Grouped for: same title and text")).to_be_visible()
    page.get_by_role("button", name="Split off").last.click()
    expect(review.rows).to_have_count(2)
    expect(page.get_by_text("None. From hits")).to_be_visible()
    settle(page)
    page.get_by_text("Join with another candidate").click()
    page.get_by_role("button", name="Join", exact=True).click()
    expect(review.rows).to_have_count(1)
    expect(page.get_by_text("Grouped for: joined by")).to_be_visible()


def test_a_collection_is_built_and_searched(page, app, workspace, write):
    workspace.store.policies.activate(NO_JUDGE, "first")
    page.goto(f"{app.url}/collections")
    page.get_by_label("Name").fill("notes")
    upload(page, write("hits.jsonl", bee_hits(5)), "5 records")
    page.get_by_role("button", name="Index", exact=True).click()
    expect(page.locator(".st-key-collection-notes")).to_contain_text("Ready")
    upload(page, write("more.jsonl", bee_hits(2)), "2 records")
    page.get_by_role("button", name="Replace what it holds").click()
    expect(page.get_by_role("button", name="Replace 5 with 2 records")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Search it").click()
    ask(page, QUESTION)
    expect(page.locator(".rf-sources")).to_have_text("notes: found 5")
