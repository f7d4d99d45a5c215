import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support import NO_JUDGE
from tests.ui.driver import App

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_the_whole_app_and_runs_from_any_folder(browser, workspace, tmp_path, python):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    site = str(tmp_path / "site")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert python(
        "-c", "from rankfilter.support.installed import DATA; print(DATA)", PYTHONPATH=site
    ).stdout.startswith(site)

    workspace.store.policies.activate(NO_JUDGE, "first")
    with App(PYTHONPATH=site) as app, browser.new_context() as context:
        page = context.new_page()
        page.goto(app.url)
        page.get_by_role("button", name="street trees").click()
        page.get_by_role("link", name="Review 54 candidates").click()
        expect(page.locator("tr[data-id]")).to_have_count(50)
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)
