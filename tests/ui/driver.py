"""The real app in a real browser. The benchmarks drive it this way too."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import wraps

import requests
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Locator, LocatorAssertions, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tests.support import closed_port, wait_until

expect.set_options(timeout=30_000)


def _outwaiting_twins(method):
    """While Streamlit redraws, an element that moves is there twice. Playwright would fail at once."""

    @wraps(method)
    def patient(*arguments, **options):
        deadline = time.monotonic() + 15
        while True:
            try:
                return method(*arguments, **options)
            except (AssertionError, PlaywrightError) as error:
                if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    return patient


for owner, names in (
    (Locator, ("click", "fill", "focus", "press", "inner_text", "set_input_files")),
    (LocatorAssertions, [name for name in vars(LocatorAssertions) if name.startswith(("to_", "not_to_"))]),
):
    for name in names:
        setattr(owner, name, _outwaiting_twins(getattr(owner, name)))


def browser_options():
    flags = [
        *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-gpu",  # without a graphics card, imitating one doubles the time that a page takes
    ]
    return {
        "executable_path": shutil.which("chromium-headless-shell") or shutil.which("chromium"),
        "args": flags,
    }


def launch(playwright):
    return playwright.chromium.launch(**browser_options())


class App:
    def __init__(self, *options, port=None, **variables):
        self.port = port or closed_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [
            sys.executable,
            "-m",
            "rankfilter",
            "app",
            "--port",
            str(self.port),
            *map(str, options),
        ]
        self._variables = {"STREAMLIT_SERVER_HEADLESS": "true"} | variables

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    def start(self):
        environment = os.environ | self._variables
        self._process = subprocess.Popen(self._command, stdout=self._log, stderr=self._log, env=environment)
        wait_until(self._answers)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def _is_alive(self):
        return self._process.poll() is None

    def _answers(self):
        assert self._is_alive(), self.log()
        try:
            return requests.get(f"{self.url}/_stcore/health", timeout=5).ok
        except requests.RequestException:
            return False


class Review:
    """The Review page, in a reviewer's terms."""

    def __init__(self, page):
        self.page = page
        self.rows = page.locator("tr[data-id]")
        self.titles = self.rows.locator(".title")
        self.status = page.locator(".toolbar .status")

    def open(self, app, query=""):
        self.page.goto(f"{app.url}/review{query}")
        expect(self.rows.first).to_be_visible()
        return self

    def row(self, title):
        return self.rows.filter(has=self.page.locator(".title").get_by_text(title, exact=True))

    def button(self, title, label):
        return self.row(title).locator(f"[data-label={label}]")

    def label(self, title, label):
        self.button(title, label).click()

    def expect_label(self, title, label):
        expect(self.button(title, label)).to_have_attribute("aria-pressed", "true")

    def expect_saved(self):
        expect(self.status).to_contain_text("All edits saved")

    def expect_tally(self, kept, dropped, unjudged=0):
        expect(self.page.locator(".rf-tally b")).to_have_text([f"{n:,}" for n in (kept, dropped, unjudged)])

    def slider(self, name):
        if name != "Strictness" and not self.page.get_by_text("Embedding needed").first.is_visible():
            self.page.get_by_text("Exact thresholds").click()
        return self.page.get_by_role("slider", name=name)

    def slide(self, name, key, times=1):
        self.slider(name).focus()
        for _ in range(times):
            self.page.keyboard.press(key)


def pick(page, name, option):
    choice = page.get_by_role("option", name=option, exact=True)

    def opened():  # the list closes by itself if the page is still moving
        page.get_by_role("combobox", name=name).click()
        with suppress(PlaywrightTimeout):
            choice.click(timeout=3_000)
            return True

    wait_until(opened)


def go(page, name):
    """To a page under More."""
    page.get_by_role("button", name="More", exact=True).click()
    page.locator(f"a[href$='/{name.lower()}']:visible").click()


def download(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=name).click()
    return waiting.value.path()


def upload(page, path, answer):
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text(answer)).to_be_visible()


def settle(page):
    """Until the page's scripts are loaded and it is drawn whole, with no stale elements."""
    page.wait_for_function("window.rankfilterFrame")
    expect(page.locator("[data-test-script-state=notRunning]")).to_have_count(1)


def ask(page, question):
    settle(page)
    page.get_by_label("Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def expect_funnel(page, *counts):
    expect(page.locator(".rf-funnel b")).to_have_text(list(map(str, counts)))


class Cards:
    """The card of the queue and the audit."""

    def __init__(self, page):
        self.page = page
        self.card = page.locator(".deck .card")
        self.title = self.card.locator(".title")
        self.status = page.locator(".deck .status")

    def open(self, app, query=""):
        self.page.goto(f"{app.url}/queue{query}")
        expect(self.title).not_to_be_empty()
        return self

    def press(self, key):
        """Gives the title that was on screen."""
        expect(self.card).to_be_visible()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        title = self.title.inner_text()
        self.page.keyboard.press(key)
        return title

    def expect_saved(self):
        expect(self.status).to_contain_text("All saved")
