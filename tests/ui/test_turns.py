"""A quick second action neither loses nor reverses the first."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rankfilter.review import policies
from rankfilter.workspace.sign_in import Person
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, bee_hits, rows, run_hits, wait_until
from tests.ui.driver import ask, settle

HOLD = """() => {
  const send = WebSocket.prototype.send;
  window.held = [];
  WebSocket.prototype.send = function (data) { held.push([this, data.slice()]) };
  window.release = () => {
    WebSocket.prototype.send = send;
    for (const [socket, data] of held) socket.send(data);
  };
}"""


@contextmanager
def arriving_together(page, messages):
    """As after a hiccup of the network."""
    settle(page)
    page.evaluate(HOLD)
    yield
    page.wait_for_function(f"held.length >= {messages}")
    page.evaluate("release()")


def test_a_click_counts_when_an_edit_follows_it(review, workspace):
    page = review.page
    with arriving_together(page, 3):  # the edit is sent twice
        review.row("Honey note 009").get_by_role("button", name="Block").click()
        review.label("Honey note 008", "keep")
    expect(page.get_by_role("dialog")).to_contain_text("Blocking drops 8 that are now kept")
    review.expect_saved()
    assert rows(workspace, "SELECT title, label FROM labels") == [("Honey note 008", "keep")]


def test_a_new_run_starts_once_and_stays_in_view_when_another_click_follows(page, app, workspace):
    run_hits(workspace, bee_hits(3), LLM_JUDGE)
    page.goto(f"{app.url}/?run=1")
    page.get_by_role("button", name="Try a demo question").click()
    with arriving_together(page, 2):
        page.get_by_role("menuitem").first.click()
        page.get_by_text("Read the best pages").click()
    expect(page.get_by_role("link", name="Review 54 candidates")).to_be_visible()
    expect(page.get_by_role("switch", name="Read the best pages")).to_be_checked()
    assert page.url.endswith("?run=2")
    assert rows(workspace, "SELECT count(*) FROM runs") == [(2,)]


def test_a_click_counts_when_the_page_is_left_and_the_last_page_asked_for_is_shown(review, workspace):
    page = review.page
    review.slide("Strictness", "ArrowLeft")
    review.expect_tally(30, 30)
    with arriving_together(page, 3):
        page.get_by_role("button", name="Save as policy").click()
        page.get_by_role("link", name="Queue").click()
        page.get_by_role("link", name="Review").click()
    wait_until(lambda: workspace.store.policies.of_question(1) == {"min_score": 5})
    page.wait_for_timeout(1_000)  # for Queue to come, if it wrongly had the last word
    settle(page)
    assert "/review" in page.url


@pytest.mark.parametrize(
    ("slider", "key", "other"),
    [("Strictness", "ArrowLeft", "Judge's score needed"), ("Judge's score needed", "PageDown", "Strictness")],
)
def test_a_slider_stays_moved_when_an_edit_follows_it(review, slider, key, other):
    page = review.page
    expect(review.slider("Judge's score needed")).to_have_value("6")
    with arriving_together(page, 2):
        review.slide(slider, key)
        page.wait_for_function("held.length")
        review.label("Honey note 008", "keep")
    review.expect_saved()
    settle(page)
    review.expect_tally(30, 30)
    expect(review.slider(other)).to_have_value("5")
    review.slide(slider, key)
    review.expect_tally(36, 24)
    page.keyboard.press(key)  # it has kept the focus
    review.expect_tally(42, 18)


def test_a_colleagues_choice_of_purpose_is_not_undone_by_two_quick_edits(review, workspace):
    page, store = review.page, workspace.store
    expect(page.get_by_role("radio", name="Answers")).to_be_checked()
    with arriving_together(page, 2):
        policies.set_purpose(store, store.runs.get(1), "evidence", Person("ann", is_admin=True))
        review.label("Honey note 008", "keep")
        review.label("Honey note 009", "keep")
    review.expect_saved()
    settle(page)
    expect(page.get_by_role("radio", name="Evidence")).to_be_checked()
    assert store.policies.of_question(1) == {"judge.purpose": "evidence"}


def test_a_page_that_is_stuck_can_be_left(review, workspace):
    page = review.page
    with workspace.store.transaction():  # the page waits for this lock
        review.label("Honey note 008", "keep")
        expect(page.locator("[data-test-script-state=running]")).to_have_count(1)
        page.get_by_role("link", name="Search").click()
        expect(page.get_by_label("Question", exact=True)).to_be_visible(timeout=15_000)
    wait_until(lambda: rows(workspace, "SELECT title, label FROM labels") == [("Honey note 008", "keep")])


def test_enter_runs_the_question_though_the_button_has_not_loaded_yet(services, page, app, workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    held = []
    page.route("**/Button.*.js", lambda route: held.append(route))
    page.goto(app.url)
    ask(page, QUESTION)
    page.wait_for_timeout(300)
    (button,) = held
    button.continue_()
    expect(page.locator(".rf-heading")).to_contain_text(QUESTION)
