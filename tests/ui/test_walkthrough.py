"""The manual's steps, from a question to a certificate. PICTURES=docs/pictures takes their pictures."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

import rankfilter
from tests.ui.driver import Cards, Review, download

ROOT = Path(__file__).parents[2]
# Stands in for the reader: the demo's sources that answer the question give a measurement.
ANSWERS = re.compile(r" -\d\d|percent|coefficient")


def picture(page, name):
    if folder := os.environ.get("PICTURES"):
        page.mouse.move(0, 0)
        page.wait_for_timeout(2_000)
        page.screenshot(path=ROOT / folder / f"{name}.png")


def test_the_walkthrough(page, app, workspace):
    workspace.save_settings(workspace.settings().changed(reviewer="analyst"))
    page.set_viewport_size({"width": 1360, "height": 860})
    page.goto(f"{app.url}/review")
    page.get_by_role("link", name="Go to Search").click()
    page.get_by_role("button", name="heat pumps").click()
    expect(page.locator(".rf-heading").get_by_text("Finished")).to_be_visible(timeout=180_000)
    expect(page.locator(".rf-heading")).to_contain_text("not an LLM")
    page.get_by_text("sources are invented").evaluate(
        "element => element.scrollIntoView({ block: 'center' })"
    )
    picture(page, "search")

    page.get_by_role("link", name="Review 54 candidates").click()
    review = Review(page)
    expect(review.titles.first).to_have_js_property("protocol", "https:")
    best, second = review.titles.all_inner_texts()[:2]
    unwanted = review.titles.filter(has_text="technician wanted").inner_text()
    for title, label in ((unwanted, "drop"), (second, "keep"), (best, "keep")):
        review.label(title, label)
    expect(page.get_by_text("It would let in 1 of the 1 you dropped")).to_be_visible()
    expect(page.get_by_text("Your labels would now")).to_be_visible()
    review.titles.first.evaluate("element => element.scrollIntoView({ block: 'center' })")
    picture(page, "review")
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.locator(".rf-heading")).to_contain_text("taught by your labels")

    page.get_by_role("button", name="Brief").click()
    brief = download(page, "Web page").read_text(encoding="utf-8")
    assert best in brief and unwanted not in brief
    page.keyboard.press("Escape")
    with page.context.new_page() as tab:
        tab.set_viewport_size({"width": 1000, "height": 620})
        tab.set_content(brief)
        picture(tab, "brief")

    page.get_by_role("link", name="Calibrate").click()
    page.get_by_role("radio", name="4. Certify").click()
    page.get_by_role("button", name="Start the audit").click()
    cards, done = Cards(page), page.get_by_role("button", name="Go to the certificate")
    while expect(cards.card.or_(done).filter(visible=True).first).to_be_visible() or not done.is_visible():
        cards.press("k" if ANSWERS.search(cards.card.locator(".body").inner_text()) else "d")
    done.click()
    apply = page.get_by_role("button", name="Apply", exact=True)  # Undo may name “How to apply for…”
    expect(apply).to_be_visible()
    picture(page, "certificate")
    apply.click()
    expect(page.get_by_text("filtered as certified")).to_be_visible()

    called = rankfilter.run("How well do heat pumps work in very cold climates?", providers="demo")
    assert called.calibration == "certified" and unwanted not in [source.title for source in called.sources]

    real = rankfilter.run("How well do heat pumps work in very cold climates?", hits=[{"title": best}])
    assert (real.policy, real.lesson, real.calibration) == (1, None, "none")
    assert not real.candidates[0].why.startswith("labelled")
