from playwright.sync_api import expect

from rankfilter.domain.policy import PRESETS
from tests.support import QUESTION, bee_hits, label, run_hits, topic_rows
from tests.ui.driver import Review

LEARNS = PRESETS["web"].changed(max_judged=0, judge={"model": "small"})


def test_rows_hold_still_until_what_the_labels_teach_is_applied(page, app, workspace):
    rows = topic_rows(285)
    candidates = run_hits(workspace, rows, LEARNS).findings.candidates
    for candidate, row in zip(candidates[:240], rows, strict=False):
        label(workspace, candidate, row["label"])
    review = Review(page).open(app, "?show=Not+labelled")
    before = review.titles.all_inner_texts()
    line = page.get_by_text("Your labels would now make")
    drops = int(line.inner_text(timeout=60_000).split()[5])
    assert review.titles.all_inner_texts() == before and drops > 10
    review.expect_tally(125, 160)

    page.get_by_role("button", name="Show them").click()
    expect(review.rows).to_have_count(drops)
    page.get_by_role("button", name="Apply", exact=True).click()
    review.expect_tally(125 - drops, 160 + drops)
    expect(review.rows.first).to_contain_text("which you kept")
    expect(page.get_by_text("This run has all that your labels teach")).to_be_visible()


def test_a_drop_as_unreliable_lowers_its_site_which_can_be_forgotten(page, app, workspace):
    run_hits(workspace, bee_hits(6), LEARNS)
    review = Review(page).open(app)
    review.label("Honey note 000", "drop")
    review.row("Honey note 000").get_by_label("Reason for the drop").select_option("unreliable")
    review.expect_saved()
    expect(page.get_by_text("Your labels would now move 1 score")).to_be_visible()
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(review.rows.last).to_contain_text("Lower: you dropped 1 of 1 from this site")

    run_hits(workspace, bee_hits(2), LEARNS, "How is honey made by bees?")
    page.goto(f"{app.url}/?run=2")
    expect(page.get_by_text("You labelled a question much like this")).to_contain_text(QUESTION)
    page.get_by_role("button", name="Link the two").click()
    expect(page.get_by_text("much like this")).to_have_count(0)
    assert workspace.store.runs.get(2).question.id == 1

    page.goto(f"{app.url}/labels?section=Domains")
    expect(page.get_by_text("0 kept, 1 unreliable")).to_be_visible()
    policies = workspace.store.policies
    policies.activate(stricter := LEARNS.changed(min_score=7), "second")
    page.get_by_role("button", name="Block", exact=True).click()
    unblock = page.get_by_role("button", name="Unblock")
    expect(unblock).to_be_visible()
    assert policies.active()[1].rules.blocked_domains and policies.active()[1].min_score == 7
    unblock.click()
    expect(unblock).to_have_count(0)
    assert policies.active()[1] == stricter
    page.get_by_role("button", name="Forget").click()
    page.get_by_role("button", name="Forget it").click()
    expect(page.get_by_text("No site has labels")).to_be_visible()
