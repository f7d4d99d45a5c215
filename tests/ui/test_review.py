import json
import re
import tomllib

from playwright.sync_api import expect

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import PRESETS
from tests.judges import test_purposes
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, rows, run_hits
from tests.ui.driver import Review, go, pick


def test_an_override_stands_out_and_reaches_the_download(review):
    review.label("Honey note 009", "drop")
    review.label("Honey note 003", "keep")
    review.label("Honey note 008", "keep")
    expect(review.page.get_by_text("Agrees with 1 of 3 labels")).to_be_visible()
    expect(review.rows.filter(has=review.page.get_by_text("override", exact=True))).to_have_count(2)
    review.page.get_by_role("button", name="Data").click()
    with review.page.expect_download() as download:
        review.page.get_by_role("button", name="Kept sources").click()
    titles = [source["title"] for source in json.loads(download.value.path().read_text())["sources"]]
    assert (len(titles), "Honey note 009" in titles, titles[-1]) == (24, False, "Honey note 003")


def test_a_slider_calls_no_model_survives_a_reload_and_saves_as_the_policy(review, llm, cli):
    page, asked = review.page, len(llm.requests)
    review.expect_tally(24, 36)
    review.label("Honey note 005", "keep")
    expect(page.get_by_text("It would lose 1 of the 1 you kept")).to_be_visible()
    review.slide("Strictness", "ArrowLeft")
    review.expect_tally(30, 30)
    expect(page.get_by_text("Agrees with 1 of 1 label")).to_be_visible()
    page.wait_for_url("**min_score=5.0")
    page.reload()
    review.expect_tally(30, 30)
    go(page, "Settings")
    expect(page.get_by_label("Your name")).to_be_visible()
    page.get_by_role("link", name="Review").click()
    review.expect_tally(30, 30)
    page.get_by_role("button", name="Save as policy").click()
    expect(page.get_by_text("its own policy: a score of 5 is needed")).to_be_visible()
    assert tomllib.loads(cli("policy", "show").stdout)["min_score"] == 6
    later = rankfilter.run(QUESTION, hits=bee_hits(60, lambda number: number % 10))
    assert min(source.relevance for source in later.sources) <= 5
    assert tomllib.loads(cli("policy", "show", later.policy).stdout)["min_score"] == 5
    assert len(llm.requests) == asked
    page.get_by_role("button", name="Go back to the shared policy").click()
    review.expect_tally(25, 35)


def test_judge_the_rest_scores_what_a_lower_cut_lets_through(page, app, workspace):
    far = {"snippet": "Corporate tax returns are due at the end of the quarter. Grade 8."}
    run_hits(workspace, [*bee_hits(2), far], LLM_JUDGE)
    review = Review(page).open(app)
    review.expect_tally(2, 1)
    review.slide("Embedding needed", "Home")
    review.expect_tally(2, 0, 1)
    page.get_by_role("button", name="Judge the rest (1)").click()
    review.expect_tally(3, 0)


def test_search_filter_and_sort_cover_the_whole_run(review):
    page = review.page
    expect(review.row("Honey note 050")).to_have_count(0)  # on the second page
    page.get_by_role("columnheader", name="Score").get_by_role("button").click()
    expect(review.rows.first.locator(".judge")).to_have_text(re.compile(r"^0\."))
    page.get_by_role("searchbox").fill("NOTE 05")
    page.keyboard.press("Enter")
    expect(review.rows).to_have_count(11)  # 005 too
    pick(page, "Show", "Kept")
    expect(review.titles).to_have_text([f"Honey note 05{n}" for n in (6, 7, 8, 9)])
    page.wait_for_url("**show=Kept*")
    page.reload()
    expect(review.rows).to_have_count(4)
    pick(page, "Show", "Unjudged")
    expect(page.get_by_text("No candidate matches")).to_be_visible()


def test_a_candidate_opens_to_its_text_duplicates_and_history(page, app, workspace):
    [hit] = bee_hits(1)
    long = hit | {"snippet": hit["snippet"] * 10 + " The very end."}
    snapshot = run_hits(workspace, [hit | {"title": "A shorter copy", "url": hit["url"] + "#top"}, long])
    label(workspace, snapshot.findings.candidates[0], "unsure", "colleague")
    Review(page).open(app).rows.get_by_role("button", name="Details").click()
    for text in ("The very end.", "A shorter copy", "colleague", "labelled unsure"):
        expect(page.get_by_role("dialog")).to_contain_text(text)


def test_new_rules_can_be_applied_to_an_earlier_run_and_saving_thresholds_keeps_them(review, workspace):
    page = review.page
    go(page, "Settings")
    page.get_by_label("Your name").fill("Night shift")
    page.get_by_role("button", name="Save reviewers").click()
    expect(page.get_by_text("You are labelling as Night shift")).to_be_visible()
    for domains, answer in (
        ("hive0.example/notes", "is one page. For its whole site"),
        ("hive0.example", "use policy 3"),
    ):
        page.get_by_label("Blocked domains").fill(domains)
        page.get_by_role("button", name="Save rules").click()
        expect(page.get_by_text(answer)).to_be_visible()
    page.get_by_role("link", name="Review").click()
    expect(review.status).to_contain_text("as Night shift")
    review.slide("Judge's score needed", "Home")
    review.expect_tally(60, 0)
    page.get_by_text("For all questions").click()
    expect(page.get_by_role("radio", name="For all questions")).to_be_checked()
    page.get_by_role("button", name="Save as policy").click()
    expect(page.get_by_text("has the shared policy (4)")).to_be_visible()
    active = workspace.store.policies.active()[1]
    assert (active.min_score, active.rules.blocked_domains) == (0, ("hive0.example",))
    page.get_by_role("button", name="Use the question's policy here").click()
    review.expect_tally(40, 20)
    assert load(workspace.store, 1).under().decisions.keep.sum() == 40


def test_the_webs_text_stays_text(page, app, workspace, llm):
    text = '![x](/leak.png) <img src="/leak.png"> **bees** make $5 and $10 honey :red[x]'
    llm.script = [json.dumps({"id": 0, "score": 7, "reason": text})]
    snapshot = run_hits(
        workspace, [{"title": text, "snippet": text, "url": "javascript:alert(1)"}], LLM_JUDGE, text
    )
    label(workspace, snapshot.findings.candidates[0], text, reviewer=text, field="note")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{app.url}/?run=1")
    expect(page.locator(".rf-preview")).to_contain_text(text)
    expect(page.get_by_role("heading", level=2)).to_have_text(text)
    review = Review(page).open(app, "?min_score=99&sort=nonsense&page=7")
    expect(review.rows.locator(".title, .snippet, .text")).to_have_text([text] * 3)
    review.rows.get_by_role("button", name="Details").click()
    expect(page.get_by_role("dialog").get_by_text(text)).to_have_count(5)
    expect(page.locator("a[href^=javascript]")).to_have_count(0)
    assert [url for url in requested if "leak" in url] == []


def test_each_row_shows_its_kind_and_the_table_filters_by_it(page, app, workspace):
    urls = ("https://www.usda.gov/bees", "https://www.reddit.com/r/bees/1", "https://hive.example/1")
    run_hits(
        workspace, [hit | {"url": url} for hit, url in zip(bee_hits(3), urls, strict=True)], PRESETS["web"]
    )
    review = Review(page).open(app)
    expect(review.rows.locator(".kind")).to_have_text(["official", "", "forum"])
    pick(page, "Kind", "forum")
    expect(review.titles).to_have_text(["Honey note 001"])


def test_a_rule_is_tried_and_saved_for_its_question(page, app, workspace):
    hits = [hit | {"date": date} for hit, date in zip(bee_hits(3), ("1999", "2004", ""), strict=True)]
    run_hits(workspace, hits)
    review = Review(page).open(app)
    page.get_by_text("Rules", exact=True).click()
    page.get_by_label("Greatest age, in days", exact=True).fill("365")
    page.keyboard.press("Enter")
    review.expect_tally(1, 2)
    page.get_by_role("button", name="Save as policy").click()
    expect(page.get_by_text("its own policy: at most 365 days old")).to_be_visible()
    assert [rankfilter.run(question, hits=hits).count for question in (QUESTION, "How is honey made?")] == [
        1,
        3,
    ]


def test_one_click_changes_the_purpose_with_no_model_and_the_question_keeps_it(page, app, workspace):
    run_hits(workspace, test_purposes.HITS, question=test_purposes.QUESTION)
    judged = rows(workspace, "SELECT * FROM judgments")
    review = Review(page).open(app)
    expect(page.get_by_text("Studies and official sources come first.")).to_be_visible()
    expect(review.titles.first).to_contain_text("Habitual caffeine")
    expect(review.row("Gentle decaf beans")).to_contain_text("Sales pitch")
    page.get_by_role("radio", name="Answers").click()
    expect(review.titles.first).to_contain_text("Coffee and your blood pressure")
    assert rows(workspace, "SELECT * FROM judgments") == judged
    assert rankfilter.run(test_purposes.QUESTION, hits=test_purposes.HITS).purpose == "answers"
