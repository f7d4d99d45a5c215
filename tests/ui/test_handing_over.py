from playwright.sync_api import expect

import rankfilter
from rankfilter.sources.demo import demo_questions
from tests.support import NO_JUDGE, bee_hits, label, rows, run_hits
from tests.ui.driver import Cards, Review, download


def test_a_review_ends_in_a_brief_and_a_flow_diagram(page, review):
    review.label("Honey note 009", "keep")
    review.label("Honey note 019", "drop")
    review.row("Honey note 006").get_by_role("button", name="Pin").click()
    review.expect_saved()
    expect(page.get_by_text("Kept: 1 by people, 22 by the filter")).to_be_visible()
    page.get_by_role("button", name="Brief").click()
    assert "1. **Honey note 006**" in download(page, "Markdown").read_text()
    page.get_by_role("button", name="PRISMA").click()
    expect(page.get_by_role("row", name="Reports sought for retrieval")).to_contain_text("1")
    assert "Records removed for other reasons,,22" in download(page, "Numbers").read_text()


def test_search_opens_on_the_questions_and_a_repeat_shows_what_is_new(page, app, workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    first = rankfilter.run(demo_questions()[0], providers="demo", criteria="Field data only")
    page.goto(app.url)
    expect(page.get_by_role("link", name=f"{len(first.sources)} to review")).to_be_visible()
    page.get_by_role("button", name="Run again").click()
    expect(page.get_by_text("New since the earlier runs of this question: 0")).to_be_visible()
    assert rows(workspace, "SELECT DISTINCT criteria, sources FROM runs") == [("Field data only", '["demo"]')]

    for count in (3, 5):
        run_hits(workspace, bee_hits(count))
    page.goto(app.url)
    page.get_by_role("button", name="Run again").first.click()
    expect(page.get_by_text("came from files")).to_be_visible()
    page.get_by_role("link", name="5 to review, 2 new").click()
    expect(Review(page).rows.locator(".new:visible")).to_have_count(2)
    expect(Review(page).open(app, "?show=New").rows).to_have_count(2)
    cards = Cards(page).open(app, "?new=True")
    assert {cards.press("k"), cards.press("k")} == {"Honey note 003", "Honey note 004"}
    expect(page.get_by_text("Nothing is left")).to_be_visible()


def test_a_screening_has_its_own_reasons_and_ends_in_a_final_check(page, app, workspace):
    for candidate in run_hits(workspace, bee_hits(70)).findings.candidates[:60]:
        label(workspace, candidate, "keep")
    cards = Cards(page).open(app)
    page.get_by_role("button", name="Reasons and highlights").click()
    page.get_by_role("textbox", name="Drop reasons").fill("wrong species\n<b>no data</b>")
    page.get_by_role("textbox", name="speak against").fill("nect*, the comb")
    page.get_by_role("button", name="Save").click()
    expect(cards.card.locator("mark.against")).to_have_text(["nectar", "the comb"])
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Start the final check").click()
    progress = page.get_by_text("Final check: 0 of")
    expect(cards.card.locator(".scores")).to_be_hidden()
    for _ in range(size := int(progress.inner_text().split()[4])):
        cards.press("2")
    expect(page.get_by_text("With 95% confidence")).to_contain_text(f"sample of {size} of the 10 unread")
    assert (
        rows(workspace, "SELECT drop_reason FROM labels WHERE label = 'drop'") == [("<b>no data</b>",)] * size
    )
