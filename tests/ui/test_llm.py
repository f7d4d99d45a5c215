import json

from playwright.sync_api import expect

from tests.fake_site import BEES, TYRES, article
from tests.support import LLM_JUDGE, QUESTION, bee_hits, run_hits, wait_until
from tests.ui.driver import Review, ask, upload


def test_a_run_shows_its_cost_before_and_after_and_reads_pages(site, page, app, workspace, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    page.goto(app.url)
    upload(
        page, write("h.jsonl", [site.hit("/a", article(BEES)), site.hit("/b", article(TYRES))]), "2 records"
    )
    expect(page.get_by_text("Judging up to 2 candidates takes about 1 request")).to_be_visible()
    page.get_by_text("Read the best pages").click()
    expect(page.get_by_label("Read the best pages", exact=True)).to_be_checked()
    ask(page, QUESTION)
    # On a busy machine, the first import of the readers alone can outlast a wait for the page.
    wait_until(lambda: [run.status for run in workspace.store.runs.all()] == ["done"], 180)
    expect(page.locator(".rf-stage-read b")).to_have_text("1")
    expect(page.get_by_text("The LLM took 4 requests, 400 tokens in and 40 out.")).to_be_visible()


def test_one_page_is_read_on_a_click_and_its_quotes_are_marked(site, page, app, workspace, llm):
    llm.rule = lambda r: (
        "query" in r.message
        and json.dumps({"quotes": [BEES, "Bees never sleep at all."], "extract": "<b>Dry</b>"})
    )
    run_hits(workspace, [site.hit("/a", article(TYRES, BEES))], LLM_JUDGE)
    Review(page).open(app).rows.get_by_role("button", name="Details").click()
    page.get_by_role("button", name="Read this page").click()
    page.get_by_text("with the quotes marked").click()
    expect(page.locator("mark")).to_have_text(BEES)
    expect(page.get_by_role("dialog").locator("blockquote").last).to_have_text(
        "not in the page Bees never sleep at all."
    )
    expect(page.get_by_text("<b>Dry</b>")).to_be_visible()


def test_what_the_judge_failed_on_can_be_retried_and_with_a_corrected_model(page, app, workspace, llm):
    llm.rule = lambda request: request.body["model"] == "small" and (404, {})
    workspace.store.policies.activate(LLM_JUDGE, "first")
    run_hits(workspace, bee_hits(3), LLM_JUDGE)
    review = Review(page).open(app)
    expect(page.get_by_text("About 1 request")).to_be_visible()
    workspace.store.policies.activate(LLM_JUDGE.changed(judge={"model": "large"}), "first")
    page.reload()
    expect(page.get_by_text("This run's judge scored nothing")).to_be_visible()
    page.get_by_role("button", name="Judge the rest (3)").click()
    review.expect_tally(3, 0)
