"""An edit, a slider and the next card in a real browser, in made-up runs of 100 and 50,000 candidates."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks import made_up
from benchmarks.common import verdict
from rankfilter.workspace import Workspace
from tests.ui.driver import App, Cards, Review, launch

SIZES = (100, 50_000)
REPEATS = 15

# From the input event until the frame in which `shown` gives something new.
TIMER = """([element, shown]) => { window.took = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`${shown} did not change in 30 s`)), 30_000);
  const read = new Function("element", `return ${shown}`), before = read(element);
  const start = ({ timeStamp }) => {
    const check = () =>
      read(element) !== before ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check);
    requestAnimationFrame(check);
  };
  window.waiting?.abort();
  const { signal } = (window.waiting = new AbortController());
  for (const type of ["pointerup", "keydown"]) addEventListener(type, start, { signal, capture: true });
}); }"""


def time_edit(review: Review, turn: int) -> float:
    """Until the row shows the decision that the server derived from the stored label."""
    row = review.rows.nth(turn)
    review.page.evaluate(TIMER, [row.element_handle(), "element.querySelector('.why').textContent"])
    row.locator("[data-label=drop]").click()
    return review.page.evaluate("window.took")


def time_slider(review: Review, turn: int) -> float:
    review.slider("Judge's score needed").focus()
    review.page.evaluate(TIMER, [None, "document.querySelector('.rf-tally')?.textContent"])
    review.page.keyboard.press("PageUp" if turn % 2 else "PageDown")
    return review.page.evaluate("window.took")


def time_card(cards: Cards, turn: int) -> float:
    """Until the frame that paints the next one, while the queue refits."""
    cards.page.evaluate(TIMER, [cards.card.element_handle(), "element.dataset.id"])
    cards.page.keyboard.press("kdd"[turn % 3])
    return cards.page.evaluate("window.took")


def compare(
    what: str, screens: list, timer: Callable[[Any, int], float], limit: float, turns: int = REPEATS
) -> None:
    times: list[list[float]] = [[], []]
    for turn in range(turns):
        for screen, taken in zip(screens, times, strict=True):
            screen.page.wait_for_timeout(500)
            taken.append(timer(screen, turn))
    small, large = map(median, times)
    print(
        f"{what}, median of {turns}: {small:.0f} ms at {SIZES[0]}, {large:.0f} ms at {SIZES[1]:,}:",
        f"{large / small:.2f} times",
        verdict(large <= limit * small, f"at most {limit}"),
        flush=True,
    )


def main() -> None:
    with ExitStack() as stack:
        browser, tabs = launch(stack.enter_context(sync_playwright())), []
        for size in SIZES:
            workspace = Workspace(stack.enter_context(tempfile.TemporaryDirectory()))
            made_up.label(workspace, made_up.run(workspace, made_up.scored_hits(workspace, size)), every=20)
            app = stack.enter_context(App("--workspace", workspace.folder))
            tabs.append((browser.new_page(viewport={"width": 1440, "height": 900}), app))
        reviews = [Review(page).open(app) for page, app in tabs]
        compare("Saving an edit", reviews, time_edit, 2)
        compare("Moving a slider", reviews, time_slider, 2)
        compare("The next card", [Cards(page).open(app) for page, app in tabs], time_card, 1.2, turns=45)


if __name__ == "__main__":
    main()
