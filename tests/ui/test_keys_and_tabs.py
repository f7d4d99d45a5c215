"""A key acts only on what the person sees, and two tabs take nothing from each other."""

import random

import pytest
from playwright.sync_api import expect

from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import PRESETS
from tests.support import NO_JUDGE, bee_hits, label, rows, run_hits, wait_until
from tests.ui.driver import Cards, Review, settle


def labels(workspace):
    return rows(workspace, "SELECT title, reviewer, label, note FROM labels")


def test_a_lost_connection_turns_no_note_into_labels(page, app, workspace):
    run_hits(workspace, bee_hits(9), NO_JUDGE)
    cards = Cards(page).open(app)
    title = cards.press("n")
    page.keyboard.type("dud ")
    app.kill()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type("dud")
    app.start()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("dud")
    page.keyboard.press("Enter")
    cards.expect_saved()
    assert {(each[0], each[2]) for each in labels(workspace)} == {(title, None)}
    assert labels(workspace)[-1][3].startswith("dud")


def test_keys_follow_their_place_on_any_layout_scroll_the_text_and_rest_behind_a_menu(page, app, workspace):
    run_hits(workspace, [hit | {"snippet": hit["snippet"] * 90} for hit in bee_hits(3)], NO_JUDGE)
    cards = Cards(page).open(app)
    title = cards.press("ArrowDown")
    wait_until(lambda: cards.card.locator(".body").evaluate("body => body.scrollTop"))
    page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'л', code: 'KeyK', bubbles: true}))"
    )
    wait_until(lambda: [each[2] for each in labels(workspace)] == ["keep"])
    cards.press("z")
    expect(cards.title).to_have_text(title)
    cards.expect_saved()
    page.get_by_role("button", name="Reasons and highlights").click()
    page.get_by_label("Drop reasons, one on each line", exact=True).fill("wasps")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("button", name="wasps")).to_be_attached()
    page.keyboard.press("d")
    expect(cards.title).to_have_text(title)
    cards.expect_saved()
    assert not load(workspace.store, 1).standings.labels.any()


def test_the_name_follows_a_link_into_another_tab(page, app, workspace):
    [candidate] = run_hits(
        workspace, bee_hits(1), PRESETS["literature"].changed(judge={"model": "none"})
    ).findings.candidates
    label(workspace, candidate, "unsure", "Ben")
    page.goto(f"{app.url}/labels?reviewer=Alice")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Honey note 000").click()
    opened.value.get_by_role("button", name="Close").click()
    review = Review(opened.value)
    expect(review.rows.locator(".decision")).to_have_text("not reviewed")
    review.expect_tally(0, 0, 1)
    review.label("Honey note 000", "keep")
    review.expect_tally(1, 0, 0)
    assert labels(workspace)[-1][1:3] == ("Alice", "keep")


@pytest.mark.parametrize("seed", [0])
def test_a_random_walk_of_two_tabs_stores_each_key_on_the_card_that_was_shown(page, app, workspace, seed):
    """The walk also follows links, and loses the connection once, while keys are on their way."""
    workspace.save_settings(workspace.settings().changed(team={"overlap": 0.5}))
    run_hits(workspace, bee_hits(40), NO_JUDGE)
    tabs = {"Ann": page, "Ben": page.context.new_page()}
    decks = {name: Cards(tab).open(app, f"?reviewer={name}") for name, tab in tabs.items()}
    chance, given = random.Random(seed), []
    for step in range(24):
        name = chance.choice(list(decks))
        key, word = chance.choice([("k", "keep"), ("d", "drop"), ("u", "unsure")])
        given.append((decks[name].press(key), name, word, ""))
        if step == 8:
            tabs[name].get_by_role("link", name="Review", exact=True).click()
            expect(Review(tabs[name]).rows.first).to_be_visible()
            tabs[name].get_by_role("link", name="Queue", exact=True).click()
            expect(decks[name].title).not_to_be_empty()
        if step == 16:
            app.kill()
            app.start()
            for deck in decks.values():
                deck.expect_saved()
                expect(deck.page.get_by_role("dialog")).to_have_count(0)
                settle(deck.page)
    wait_until(lambda: len(labels(workspace)) >= len(given))
    assert sorted(labels(workspace)) == sorted(given)
