"""No edit is lost, doubled or put on another candidate."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import LLM_JUDGE, QUESTION, bee_hits, rows, run_hits, wait_until
from tests.ui.driver import Cards, Review, go, pick

A, B, C = "Honey note 009", "Honey note 018", "Honey note 003"


def events(workspace):
    return rows(workspace, "SELECT title, label, note FROM labels ORDER BY id")


@pytest.mark.parametrize(
    ("show", "sort"),
    [("Not labelled", "Title, Z to A"), ("Kept", "Title, A to Z")],
)
def test_twelve_quick_edits_give_twelve_events_on_the_right_candidates(review, workspace, show, sort):
    page = review.page
    page.set_viewport_size({"width": 1440, "height": 1900})
    pick(page, "Show", show)
    pick(page, "Sort", sort)
    expect(review.titles.first).to_have_text("Honey note 059" if "Z to A" in sort else "Honey note 006")
    wanted = [
        (title, ("drop", "keep", "unsure")[n % 3], "")
        for n, title in enumerate(review.titles.all_inner_texts()[:12])
    ]
    # The places are taken first, as a reviewer's eye takes them: a row that moved would get the wrong click.
    places = [review.button(title, label).bounding_box() for title, label, _ in wanted]
    for place in places:
        page.mouse.click(place["x"] + 10, place["y"] + 10)
        page.wait_for_timeout(70)
    review.expect_saved()
    assert events(workspace) == wanted


def test_an_edit_stays_on_its_candidate_when_a_threshold_changes_the_rows(review, workspace):
    pick(review.page, "Show", "Dropped")
    expect(review.rows).to_have_count(36)
    review.label(C, "drop")
    review.slide("Judge's score needed", "End")
    expect(review.rows).to_have_count(50)
    review.expect_label(C, "drop")
    review.expect_saved()
    assert events(workspace) == [(C, "drop", "")]


def test_the_next_page_skips_nothing_after_labelling(review):
    pick(review.page, "Show", "Not labelled")
    review.page.wait_for_url("**show=*")
    first_page = review.titles.all_inner_texts()
    review.label(first_page[0], "keep")
    review.expect_saved()
    review.page.get_by_role("button", name="Next page").click()
    expect(review.rows).to_have_count(10)
    assert len({*first_page, *review.titles.all_inner_texts()}) == 60
    review.page.get_by_role("button", name="Refresh the list").click()
    expect(review.rows).to_have_count(9)


def test_a_note_is_stored_without_enter_and_wipes_no_label(review, workspace):
    review.label(A, "keep")
    review.row(A).get_by_label("Note").press_sequentially(
        "paywalled, cr", delay=40
    )  # the page reruns meanwhile
    review.page.get_by_role("heading", name=QUESTION).click()
    review.expect_saved()
    review.label(A, "drop")
    review.expect_saved()
    assert events(workspace) == [(A, "keep", ""), (A, "keep", "paywalled, cr"), (A, "drop", "paywalled, cr")]


def test_edits_survive_an_instant_reload_or_change_of_page(review, workspace):
    review.label(A, "drop")
    review.row(B).get_by_label("Note").fill("half typed")
    review.page.reload()
    review.expect_label(A, "drop")
    expect(review.row(B).get_by_label("Note")).to_have_value("half typed")
    review.row(C).get_by_label("Note").fill("leaving")
    go(review.page, "Settings")
    expect(review.page.get_by_label("Your name")).to_be_visible()
    wait_until(lambda: len(events(workspace)) == 3)
    assert events(workspace) == [(A, "drop", ""), (B, None, "half typed"), (C, None, "leaving")]


def test_undo_takes_edits_back_in_turn_even_after_a_reload(review, workspace):
    for title, label in ((A, "keep"), (A, "drop"), (B, "unsure")):
        review.label(title, label)
    undo = review.page.get_by_role("button", name="Undo")
    undo.click()
    review.expect_saved()
    review.page.reload()
    undo.click()
    review.expect_label(A, "keep")
    undo.click()
    expect(undo).to_be_disabled()
    wait_until(lambda: len(events(workspace)) == 6)
    assert events(workspace)[3:] == [(B, None, ""), (A, "keep", ""), (A, None, "")]
    review.page.reload()
    review.page.get_by_role("button", name=f"Redo: keep “{A}”").dblclick(delay=100)
    review.expect_saved()
    assert events(workspace)[6:] == [(A, "keep", "")]


def test_a_kill_loses_no_label_and_marks_the_run_interrupted(page, app, workspace, llm, serial, write):
    llm.hold_after = 1
    workspace.store.policies.activate(LLM_JUDGE, "first")
    page.goto(app.url)
    page.locator("input[type=file]").set_input_files(write("hits.jsonl", bee_hits(20)))
    expect(page.get_by_text("hits.jsonl: 20 records")).to_be_visible()
    page.get_by_label("Question", exact=True).fill(QUESTION)
    page.get_by_role("button", name="Run").click()
    page.get_by_role("link", name="Review 20 candidates").click()

    review = Review(page)
    review.expect_tally(15, 0, 5)
    for title in (A, B, C):
        review.label(title, "drop")
    review.expect_saved()
    app.kill()
    assert events(workspace) == [(title, "drop", "") for title in (A, B, C)]

    review.button(A, "keep").dispatch_event("click")  # Streamlit may already cover the page with its alert
    expect(review.status).to_contain_text("1 edit not saved yet")
    llm.release.set()
    app.start()
    review.expect_saved()
    expect(page.get_by_text("This run was interrupted")).to_be_visible()
    assert events(workspace)[3:] == [(A, "keep", "")]
    page.get_by_role("button", name="Judge the rest").click()
    review.expect_tally(18, 2)


def test_punctuation_in_an_id_loses_no_label(page, app, workspace, cli):
    ids = ["q3.final.pdf", "https://example.org/a%2Fb?x=1#y"]
    run_hits(workspace, [{"id": id_, "title": id_, "url": id_} for id_ in ids])
    review = Review(page).open(app)
    for id_ in ids:
        review.label(id_, "keep")
    review.expect_saved()
    exported = map(json.loads, cli("export", "--format", "jsonl").stdout.splitlines())
    assert {record["id"]: record["label"] for record in exported} == dict.fromkeys(ids, "keep")


def test_two_tabs_keep_each_others_edits(review, app, workspace):
    other = Review(review.page.context.new_page()).open(app)
    review.label(A, "drop")
    review.expect_saved()
    other.row(A).get_by_label("Note").fill("from the other tab")
    other.page.keyboard.press("Enter")
    other.expect_label(A, "drop")
    assert events(workspace) == [(A, "drop", ""), (A, "drop", "from the other tab")]


def test_labelling_works_on_a_phone(review, app, workspace):
    page = review.page
    page.set_viewport_size({"width": 390, "height": 800})
    review.button(A, "keep").scroll_into_view_if_needed()
    for part in (review.button(A, "unsure"), review.row(A).locator(".decision")):
        expect(part).to_be_in_viewport(ratio=1)
    cards = Cards(page).open(app)
    keep = page.get_by_role("button", name="✓ Keep")
    expect(keep).to_be_in_viewport(ratio=1)
    title = cards.title.inner_text()
    keep.click()
    wait_until(lambda: events(workspace) == [(title, "keep", "")])
