import pytest
from playwright.sync_api import Locator, sync_playwright

from tests.support import LLM_JUDGE, bee_hits, run_hits
from tests.ui.driver import Review, launch
from tests.ui.forked_app import ForkedApp

# Not for the table and the card, which must take clicks at any time. test_turns.py has the clicks that race.
UNTIL_DRAWN = """async (element) => {
  const deadline = Date.now() + 2000;
  const drawing = () => element.getRootNode() === document && document.querySelector(
    "[data-test-script-state=running]");
  while (drawing() && Date.now() < deadline) await new Promise((done) => setTimeout(done, 30));
}"""


@pytest.fixture(scope="package")
def browser():
    click = Locator.click

    def click_when_drawn(locator, **options):
        """A button that has only just appeared can miss a click."""
        locator.first.evaluate(UNTIL_DRAWN, timeout=options.get("timeout"))
        click(locator, **options)

    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Locator, "click", click_when_drawn)
        yield launch(playwright)


@pytest.fixture
def app(llm):
    with ForkedApp() as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def page(browser, app):
    """Every test also checks that no script fails, and that the page asks no other host for anything."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1440, "height": 1300}, reduced_motion="reduce") as context:
        context.route(lambda url: not url.startswith(app.url), refuse)
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def review(page, app, workspace):
    """60 candidates, "Honey note 000" and on, whose judge's scores go 0 to 9 and round again: 24 are kept."""
    workspace.store.policies.activate(LLM_JUDGE, "first")
    run_hits(workspace, bee_hits(60, lambda number: number % 10), LLM_JUDGE)
    return Review(page).open(app)
