import pytest
from playwright.sync_api import sync_playwright

from tests.support import LLM_JUDGE, bee_hits, run_hits
from tests.ui.driver import Review, launch
from tests.ui.forked_app import ForkedApp


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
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
