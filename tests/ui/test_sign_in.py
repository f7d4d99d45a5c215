"""Streamlit's own sign-in, against an OIDC server on loopback."""

import pytest
import requests
from playwright.sync_api import expect

from tests.fake_oidc import FakeOidc
from tests.support import QUESTION, bee_hits, closed_port, rows, run_hits
from tests.ui.driver import App, Review, go, settle

PEOPLE = {
    **{
        name: {"email": f"{name}@team.example", "email_verified": True}
        for name in ("Member", "admin", "stranger")
    },
    "impostor": {"email": "admin@team.example", "email_verified": False},
}
TEAM = {"allowed": ["member@team.example"], "admins": ["admin@team.example"]}


@pytest.fixture
def shared(workspace):
    run_hits(workspace, bee_hits(2))
    with FakeOidc(PEOPLE) as provider:
        port, issuer = closed_port(), provider.address
        sign_in = {
            "public_url": f"http://127.0.0.1:{port}",
            "oidc_url": f"{issuer}/.well-known/openid-configuration",
            "client_id": "app",
        }
        workspace.save_settings(workspace.settings().changed(team=TEAM | sign_in))
        with App(port=port, RANKFILTER_CLIENT_SECRET="client", RANKFILTER_COOKIE_SECRET="c" * 32) as app:
            yield app


@pytest.fixture
def visitor(browser):
    contexts = []

    def new_page(**options):
        contexts.append(browser.new_context(viewport={"width": 1440, "height": 1000}, **options))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()


def sign_in(page, app, name, path=""):
    page.goto(f"{app.url}/{path}")
    page.wait_for_function("window.rankfilterFrame")  # which notes the address to come back to
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_url(f"{app.url}/**")
    return page


def test_allowed_refused_and_signed_out_visitors(shared, visitor, workspace):
    stranger, refused_files = visitor(), []
    stranger.on("response", lambda reply: reply.status == 403 and refused_files.append(reply.url))
    for path in ("review?run=1", "labels?section=Export", "one_by_one"):
        stranger.goto(f"{shared.url}/{path}")
        expect(stranger.get_by_role("button", name="Sign in")).to_be_visible()
        assert QUESTION not in stranger.content()
    stranger.goto(f"{shared.url}/oauth2callback?error=access_denied")
    expect(stranger.get_by_role("alert")).to_contain_text("The sign-in did not go through")

    member = sign_in(visitor(), shared, "Member", "review?reviewer=somebody+else")
    review = Review(member)
    review.label("Honey note 000", "drop")
    review.expect_saved()
    assert rows(workspace, "SELECT reviewer FROM labels") == [("member@team.example",)]
    expect(member.get_by_role("button", name="Save as policy").first).to_be_disabled()
    member.get_by_role("button", name="Data").click()
    with member.expect_download() as waiting:
        member.get_by_role("button", name="Kept sources").click()
    link = waiting.value.url
    assert (
        "Honey note 001" in waiting.value.path().read_text()
        and requests.get(link, timeout=9).status_code == 403
    )
    other_tab, cookies = Review(member.context.new_page()).open(shared).page, member.context.cookies()
    member.keyboard.press("Escape")
    go(member, "Settings")
    expect(member.get_by_text("Only an admin can change")).to_be_visible()
    member.get_by_role("button", name="Sign out").click()
    for tab in (member, other_tab):
        expect(tab.get_by_role("button", name="Sign in")).to_be_visible()
    other_tab.close()
    member.context.add_cookies(cookies)
    member.goto(f"{shared.url}/review")
    expect(member.get_by_role("button", name="Sign in")).to_be_visible()
    assert member.request.get(link).status == 403 and refused_files == []

    for name in ("stranger", "impostor"):
        refused = sign_in(visitor(), shared, name)
        expect(refused.get_by_role("alert")).to_contain_text("may not use this workspace")
        assert QUESTION not in refused.content() and refused.request.get(link).status == 403

    admin = sign_in(visitor(), shared, "admin")
    go(admin, "Settings")
    admin.get_by_label("Blocked domains").fill("junk.example")
    admin.get_by_role("button", name="Save rules").click()
    expect(admin.get_by_text("Saved. New runs")).to_be_visible()
    assert workspace.store.policies.history(1)[0][1] == "admin@team.example"


def test_someone_who_moves_on_at_once_after_signing_in_is_not_sent_back(shared, visitor):
    page, held = visitor(), []
    page.goto(f"{shared.url}/review")
    settle(page)
    page.route("**/BidiComponent*.js", lambda route: held.append(route))
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="admin", exact=True).click()
    go(page, "Settings")
    page.get_by_label("Blocked domains").fill("junk.example")
    assert held and not page.evaluate("window.rankfilterFrame")
    page.unroute_all()
    settle(page)
    page.get_by_role("button", name="Save rules").click()
    expect(page.get_by_text("Saved. New runs")).to_be_visible()


def test_a_proxy_may_say_who_is_there(workspace, visitor):
    workspace.save_settings(workspace.settings().changed(team=TEAM | {"proxy_header": "X-Email"}))
    with App("--behind-proxy") as app:
        for headers, words in (
            ({}, "The proxy did not say"),
            ({"X-Email": "member@team.example"}, "signed in as member@"),
        ):
            page = visitor(extra_http_headers=headers)
            page.goto(f"{app.url}/settings")
            expect(page.get_by_text(words)).to_be_visible()


def test_sign_in_that_is_half_set_up_does_not_start(workspace, cli):
    workspace.save_settings(workspace.settings().changed(team={"oidc_url": "http://127.0.0.1:9/a"}))
    assert "set team.client_id" in cli("app").stderr
