from playwright.sync_api import expect

from tests.support import LLM_JUDGE, NO_JUDGE, bee_hits, label, run_hits, traffic
from tests.ui.driver import Cards, pick


def test_an_alert_leads_to_its_runs_and_to_an_audit(page, app, workspace):
    page.goto(f"{app.url}/monitor")
    expect(page.get_by_text("No run has ended")).to_be_visible()
    for policy in (NO_JUDGE, NO_JUDGE.changed(min_embedding=0.95)):
        workspace.store.policies.activate(policy, "first")
        traffic(workspace, 5)
    page.reload()
    expect(page.locator(".rf-alert", has_text="Survival after embedding fell sharply")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(1)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="run 7").first.click()
    expect(opened.value.locator(".rf-heading")).to_contain_text("Run 7")
    pick(page, "Runs from", "an agent")
    expect(page.get_by_text("No run has ended")).to_be_visible()
    pick(page, "Runs from", "Python")
    page.get_by_text("7 days").click()
    page.wait_for_url("**period=7*")
    page.get_by_role("button", name="Audit the latest 10 runs").click()
    expect(Cards(page).title).to_contain_text("Honey note")


def test_the_monitor_says_why_a_source_is_missing(page, app, workspace):
    hits = bee_hits(3, [9, 7, 2].__getitem__)
    run_hits(workspace, hits[:2], LLM_JUDGE)
    copy = {"title": "A mirror", "url": hits[2]["url"] + "#top"}
    label(
        workspace,
        run_hits(workspace, [*hits, copy], LLM_JUDGE.changed(min_score=8)).findings.candidates[0],
        "drop",
    )
    page.goto(f"{app.url}/monitor")
    page.get_by_text("Why is a source missing?").click()
    for wanted, answer in (
        ("https://elsewhere.example/", "No source returned it"),
        ("a mirror", "grouped under “Honey note 002”"),
        (hits[1]["url"].replace("https", "http"), "it scored 7, and 8 is needed"),
        ("note 000", "labelled drop by first"),
    ):
        page.get_by_label("Address, site, DOI or words").fill(wanted)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
