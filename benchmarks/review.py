"""Saving an edit and moving a slider in a real browser, at 100 and at 50,000 candidates.

The runs are made up, with random scores and one candidate in twenty labelled.
"""

import random
import tempfile
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.common import read, verdict
from rankfilter.bundled import DATA
from rankfilter.duplicates.grouping import dedupe
from rankfilter.policy import Policy
from rankfilter.records import Hit, Judgment
from rankfilter.store.labels import Edit
from rankfilter.workspace import Workspace
from tests.browser.driver import App, Review, launch

SIZES = (100, 50_000)
REPEATS = 15

# From the input event until the frame in which `shown` gives something new.
TIMER = """([element, shown]) => { window.took = new Promise((resolve) => {
  const read = new Function("element", `return ${shown}`), before = read(element);
  const start = ({ timeStamp }) => {
    const check = () =>
      read(element) !== before ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check);
    check();
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, start, { once: true, capture: true });
}); }"""


def fill(folder: str, size: int) -> None:
    store, policy, chance = Workspace(folder).store, Policy(), random.Random(0)
    demo = [record for record in read(DATA / "demo.jsonl") if len(record["snippet"]) >= 40]
    hits = [
        Hit("made up", n, str(n), record["title"], record["snippet"], f"https://site{n}.example/")
        for n, record in enumerate(chance.choices(demo, k=size))
    ]
    run_id, lock = store.runs.begin("A made-up question", policy, ["made up"], "api")
    store.candidates.add(run_id, dedupe(hits))
    ids = [candidate.id for candidate in store.candidates.of_run(run_id)]
    store.candidates.save_embedding_scores(run_id, {id_: chance.random() for id_ in ids})
    store.candidates.save_judgments(
        run_id, policy.judge, {id_: Judgment(chance.randint(0, 10), "Made up.") for id_ in ids}
    )
    for id_ in ids[::20]:
        store.labels.record(Edit(f"seed-{id_}", id_, "label", "keep"), "colleague")
    store.runs.finish(run_id, "done")
    lock.release()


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


def main() -> None:
    with ExitStack() as stack:
        browser = launch(stack.enter_context(sync_playwright()))
        reviews = []
        for size in SIZES:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            fill(folder, size)
            app = stack.enter_context(App("--workspace", folder))
            reviews.append(Review(browser.new_page(viewport={"width": 1440, "height": 900})).open(app))
        for what, timer in (("Saving an edit", time_edit), ("Moving a slider", time_slider)):
            times: list[list[float]] = [[], []]
            for turn in range(REPEATS):
                for review, taken in zip(reviews, times, strict=True):
                    review.page.wait_for_timeout(500)
                    taken.append(timer(review, turn))
            small, large = map(median, times)
            print(
                f"{what}, median of {REPEATS}: {small:.0f} ms at {SIZES[0]}, {large:.0f} ms at {SIZES[1]:,}:",
                f"{large / small:.2f} times",
                verdict(large <= 2 * small, "at most 2"),
            )


if __name__ == "__main__":
    main()
