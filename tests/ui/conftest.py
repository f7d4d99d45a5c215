import pytest
from playwright.sync_api import sync_playwright

from tests.support import LLM_JUDGE, bee_hits, closed_port, run_hits
from tests.ui.driver import Review, browser_options, launch
from tests.ui.forked_app import ForkedApp

SCREEN = {"width": 1440, "height": 1300}


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    """For tests that need visitors with nothing in common."""
    return launch(playwright)


@pytest.fixture(scope="package")
def profile(playwright, tmp_path_factory):
    """One tab, with one port, keeps Streamlit's scripts compiled from test to test. That halves a load."""
    options = browser_options() | {"viewport": SCREEN, "reduced_motion": "reduce"}
    with playwright.chromium.launch_persistent_context(
        tmp_path_factory.mktemp("profile"), **options
    ) as context:
        yield context, closed_port()


@pytest.fixture
def app(llm, profile):
    with ForkedApp(port=profile[1]) as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def page(profile, app):
    """Every test also checks that no script fails, and that the page asks no other host for anything."""
    context, faults, tab = profile[0], [], profile[0].pages[0]

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith((app.url, "data:")):
            faults.append(request.url)

    def on_error(error):
        faults.append(error.error)

    context.on("request", on_request)
    context.on("weberror", on_error)
    tab.set_viewport_size(SCREEN)
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.goto("about:blank")
    for opened in context.pages[1:]:
        opened.close()
    context.remove_listener("request", on_request)
    context.remove_listener("weberror", on_error)
    stored = {"origin": app.url, "storageTypes": "local_storage,cookies"}
    context.new_cdp_session(tab).send("Storage.clearDataForOrigin", stored)
    assert faults == []


@pytest.fixture
def review(page, app, workspace):
    """60 candidates, "Honey note 000" and on, whose judge's scores go 0 to 9 and round again: 24 are kept."""
    workspace.store.policies.activate(LLM_JUDGE, "first")
    run_hits(workspace, bee_hits(60, lambda number: number % 10), LLM_JUDGE)
    return Review(page).open(app)
