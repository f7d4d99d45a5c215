"""Ten times the candidates, and ten times the runs: time, memory, and the waits in a real browser.

The runs are made up, and one candidate in twenty is labelled. The models' own time is left out.
"""

import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import made_up
from benchmarks.common import measure, verdict
from benchmarks.review import time_edit
from rankfilter.workspace import Workspace
from tests.ui.driver import App, Review, launch

PAGES = (
    "",
    "review",
    "queue",
    "calibrate",
    "judges",
    "labels",
    "monitor",
    "collections",
    "policies",
    "settings",
)
REPEATS = 3
Pair = tuple[float, float]


def report(what: str, unit: str, pair: Pair, limit: float) -> None:
    small, large = pair
    print(
        f"{what}: {small:,.2f} and {large:,.2f} {unit}, {large / small:.1f} times",
        verdict(large <= limit * small, f"at most {limit}"),
        flush=True,
    )


def command(what: str, workspaces: list[Workspace], *arguments: object) -> None:
    costs = [
        measure(["-m", "rankfilter", *(str(a).format(w.folder) for a in arguments), "--workspace", w.folder])
        for w in workspaces
    ]
    for unit, pair in zip(("s", "MiB"), zip(*costs, strict=True), strict=True):
        report(what, unit, pair, 12)


def many_candidates(workspaces: list[Workspace]) -> None:
    for workspace, count in zip(workspaces, (17_000, 170_000), strict=True):
        workspace.store.policies.activate(made_up.POLICY, "benchmark")
        (workspace.folder / "hits.json").write_text(json.dumps(made_up.scored_hits(workspace, count)))
    command("A run", workspaces, "run", made_up.QUESTION, "--from", "{}/hits.json")
    for workspace in workspaces:
        made_up.label(workspace, 1, every=20)


def many_runs(workspaces: list[Workspace]) -> None:
    """Five of each question, with 20 hits each."""
    small, large = workspaces
    started = time.perf_counter()
    for number in range(2_000):
        hits = made_up.scored_hits(large, 20, question := f"Question {number}")
        for _ in range(5):
            made_up.label(large, made_up.run(large, hits, question), every=20)
        if number == 199:
            early = time.perf_counter() - started
            large.store.upkeep.back_up(small.folder / "copy" / "rankfilter.db")
    report("Making them", "s", (early, time.perf_counter() - started), 12)
    workspaces[0] = Workspace(small.folder / "copy")


def open_page(page: Page, url: str) -> float:
    """In a new session, until the page's script has ended."""
    started = time.perf_counter()
    page.goto(url)
    page.locator("[data-test-script-state=notRunning]:has(.rf, h1)").wait_for(timeout=300_000)
    return time.perf_counter() - started


def waits(workspaces: list[Workspace]) -> None:
    with ExitStack() as stack:
        browser = launch(stack.enter_context(sync_playwright()))
        tabs = [(browser.new_page(), stack.enter_context(App("--workspace", w.folder))) for w in workspaces]
        for page, app in tabs:
            open_page(page, f"{app.url}/settings")
        for path in PAGES:
            first, *later = (
                [open_page(page, f"{app.url}/{path}") for page, app in tabs] for _ in range(REPEATS + 1)
            )
            report(f"/{path}, first since the start", "s", tuple(first), 2)
            report(f"/{path}, later", "s", tuple(map(median, zip(*later, strict=True))), 2)
        reviews = [Review(page).open(app) for page, app in tabs]
        edits = [[(time.sleep(0.5), time_edit(review, turn))[1] for review in reviews] for turn in range(9)]
        report("Saving a label", "ms", tuple(map(median, zip(*edits, strict=True))), 2)


def main() -> None:
    for heading, fill in (
        ("17,000 and 170,000 candidates", many_candidates),
        ("1,000 and 10,000 runs", many_runs),
    ):
        print(heading, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            workspaces = [Workspace(Path(folder) / name) for name in ("small", "large")]
            fill(workspaces)
            command("export", workspaces, "export", "--format", "csv")
            command("metrics", workspaces, "metrics")
            waits(workspaces)


if __name__ == "__main__":
    main()
