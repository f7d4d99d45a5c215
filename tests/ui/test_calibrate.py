import json
import zipfile

from playwright.sync_api import expect

import rankfilter
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, labelled_rows, rows, run_hits
from tests.test_compatibility import LOCAL, unpacked
from tests.ui.driver import App, Cards, ask, download, go, pick, upload


def test_from_a_fresh_workspace_to_a_certificate_and_a_fixture(page, app, workspace, write, python):
    workspace.store.policies.activate(LLM_JUDGE.changed(max_judged=10), "first")
    page.goto(app.url)
    upload(page, write("hits.jsonl", bee_hits(90, lambda n: 8 if n % 2 else 2)), "90 records")
    ask(page, QUESTION)
    expect(page.locator(".rf-heading").get_by_text("Finished")).to_be_visible()
    page.get_by_role("link", name="Calibrate").click()
    page.get_by_role("button", name="Go straight to an audit").click()
    expect(page.get_by_text("Labels it will likely take")).to_be_visible()
    page.get_by_text("Which runs, and how sure").click()
    page.get_by_role("radio", name="Least").click()
    expect(page.get_by_text("until 29 are keeps")).to_be_visible()
    page.get_by_role("button", name="Start the audit").click()
    cards, keeps = Cards(page), 0
    while keeps < 29:
        expect(cards.card).to_be_visible()
        keep = int(cards.title.inner_text()[-3:]) % 2
        cards.press("k" if keep else "d")
        keeps += keep
        if (keep, keeps) == (1, 10):
            cards.expect_saved()
            page.get_by_role("radio", name="Certificate").click()
            expect(page.get_by_text("needs 19 more keeps")).to_be_visible()
            page.goto(f"{app.url}/calibrate?step=2.+Audit")
    page.get_by_role("button", name="Go to the certificate").click()
    page.get_by_role("button", name="Score them").click()
    expect(page.get_by_text("With 95% confidence, this policy keeps at least 90%")).to_contain_text(
        "of 90 candidates that pass"
    )
    certificate = json.loads(download(page, "JSON").read_text())
    assert 8 < certificate["min_score"] < 9 and certificate["precision"]["value"] == 1
    assert certificate["judgments_per_question"] == {"before": 10, "after": 90}
    assert "Wilks" in download(page, "Report").read_text()
    page.get_by_role("button", name="Apply", exact=True).click()
    page.get_by_role("link", name="See them in Review").click()
    expect(page.get_by_text("Certified", exact=True)).to_be_visible()
    expect(page.locator(".rf-tally b").last).to_have_text("0")  # what the budget had left is judged
    assert workspace.store.policies.active()[0] == 2

    page.goto(f"{app.url}/labels?section=Fixture")
    zipfile.ZipFile(download(page, "Download a fixture")).extractall()
    assert "1 passed" in python("-m", "pytest", "fixture").stdout

    page.goto(f"{app.url}/policies")
    pick(page, "To", f"Policy {certificate['policy']} (never shared)")
    page.get_by_text("Show which stored decisions would flip").click()
    expect(page.get_by_text("decisions would flip", exact=False).last).to_contain_text("of 90")
    page.get_by_role("button", name=f"Make policy {certificate['policy']} active").dblclick(delay=150)
    expect(page.locator(".rf-changes tbody tr").first).to_contain_text("certified")
    expect(page.get_by_role("combobox", name="From")).to_have_value(
        f"Policy {certificate['policy']} (active)"
    )
    assert [number for number, *_ in workspace.store.policies.history(2)] == [certificate["policy"], 2]


def test_the_audit_s_page_is_sent_no_score_decision_or_label(page, app, workspace, cli):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    snapshot = run_hits(workspace, bee_hits(5), LLM_JUDGE)
    for candidate in snapshot.findings.candidates:
        label(workspace, candidate, "a telling note", workspace.settings().reviewer_name, "note")
    cli("calibrate")
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(f"{app.url}/calibrate?step=2.+Audit")
    cards = Cards(page)
    cards.press("k")
    cards.expect_saved()
    sent = b"".join(frames).decode("latin-1")
    assert "Honey note 004" in sent
    for secret in (
        "About Honey",
        "reaches",
        "telling",
        '"decision"',
        *(f"{score:.4f}"[:5] for score in snapshot.findings.scores.embedding),
    ):
        assert secret not in sent
    assert rows(
        workspace, "SELECT embedding_score, judge_score, decision FROM labels WHERE origin = 'audit'"
    ) == [(None,) * 3]


def test_imported_labels_are_mapped_explored_compared_corrected_and_exported(page, app, workspace, write):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    file = [row | {"label": {"keep": "ja", "drop": "no"}[row["label"]]} for row in labelled_rows(20)]
    page.goto(f"{app.url}/labels?section=Import")
    upload(page, write("a.jsonl", file), "a scale that is not known")
    pick(page, "Meaning of value 1", "keep")
    expect(page.get_by_text("10 drop, 10 keep")).to_be_visible()
    page.get_by_role("button", name="Import the labels").click()
    expect(page.get_by_text("Added 20 candidates, 20 labels")).to_be_visible()

    page.goto(f"{app.url}/calibrate?step=Try+thresholds")
    expect(
        page.get_by_text("You would lose 2 of the 10 sources you kept")
    ).to_be_visible()  # by the file's scores
    pick(page, "Judge", "small")
    expect(page.get_by_text("Scoring them takes about 2 requests")).to_be_visible()
    page.get_by_role("button", name="Score them").click()
    expect(page.get_by_text("You would lose 2 of the 10 sources you kept")).to_be_visible()
    page.get_by_role("slider", name="Judge's score needed").press("Home")
    expect(page.get_by_text("Recall 100%, precision 50%")).to_be_visible()

    expect(page.locator(".rf-judges tbody tr")).to_have_count(2)
    page.goto(f"{app.url}/judges")
    expect(page.get_by_text("judge_score (imported): fixed 0, broke 0")).to_be_visible()
    assert workspace.store.labels.compared_count() == 0

    go(page, "Labels")
    page.get_by_text("Browse").click()
    page.get_by_role("searchbox").fill("note 007")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Clear", exact=True)).to_have_count(1)
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.get_by_text("imported: keep, overruled")).to_be_visible()
    page.get_by_text("Export", exact=True).click()
    page.get_by_role("button", name="Prepare the file").click()
    assert len(download(page, "Download 19 rows").read_text().splitlines()) == 20


def test_the_app_and_the_command_audit_the_same_runs_archived_ones_too(page, app, workspace, cli):
    for number in (1, 2):
        run_hits(workspace, bee_hits(3), question=f"{QUESTION} Part {number}")
    workspace.store.questions.archive(1, True)
    page.goto(f"{app.url}/calibrate?step=4.+Certify")
    expect(page.get_by_text("Of these 6 candidates")).to_be_visible()
    page.get_by_role("button", name="Start the audit").click()
    expect(page.get_by_text("0 of 6 labelled, with 0 keeps")).to_be_visible()
    assert "Audit 1 needs at most 6 more labels." in cli("calibrate", "--new").stdout


def test_two_people_certify_a_short_context(page, app, workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    hits = bee_hits(6, lambda n: 9 - n)
    for number in range(28):
        run_hits(workspace, hits, LLM_JUDGE, f"{QUESTION} Part {number}")
    page.goto(f"{app.url}/calibrate?step=4.+Certify")
    page.get_by_text("A short context", exact=True).click()
    expect(page.get_by_text("28 questions can be audited; run 1 or more")).to_be_visible()
    run_hits(workspace, hits, LLM_JUDGE)
    page.reload()
    page.get_by_text("A short context", exact=True).click()
    page.get_by_role("button", name="Start the audit").click()
    expect(page.get_by_text("0 of 29 questions")).to_be_visible()
    other = page.context.new_page()
    other.goto(f"{app.url}/calibrate?step=2.+Audit&reviewer=second")
    for cards, turns in ((Cards(other), 20), (Cards(page), 38)):
        cards.page.bring_to_front()
        if cards.page is page:
            other.close()
            page.reload()
        for _ in range(turns):
            expect(cards.card).to_be_visible()
            cards.press("k" if cards.title.inner_text().endswith("001") else "d")
        cards.expect_saved()
    page.get_by_role("button", name="Go to the certificate").click()
    expect(page.get_by_role("heading", name="the top 2 hold one")).to_be_visible()
    expect(page.get_by_text("It drops about 67% of the candidates")).to_be_visible()
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.get_by_text("It is applied: new runs")).to_be_visible()
    result = rankfilter.run("A new question on honey", hits=hits)
    page.goto(f"{app.url}/?run={result.run}")
    expect(page.get_by_text("Certified", exact=True)).to_be_visible()
    assert (result.count, result.promise) == (2, "enough")


def test_after_an_upgrade_a_run_says_why_it_is_estimated_and_is_certified_again(browser, tmp_path):
    unpacked("format-2-local", tmp_path / "old")
    hits = [json.loads(line) for line in (LOCAL / "hits.jsonl").read_bytes().splitlines()]
    result = rankfilter.run("How do bees make honey?", hits=hits, workspace=tmp_path / "old")
    with App(RANKFILTER_WORKSPACE=str(tmp_path / "old")) as app, browser.new_page() as page:
        page.goto(f"{app.url}/?run={result.run}")
        expect(page.get_by_text("another version of the judge")).to_be_visible()
        page.get_by_role("button", name="Certify again").click()
        page.get_by_role("button", name="Go on with the audit").click()
        for _ in range(2):  # the two that the old rules had dropped
            Cards(page).press("k")
        page.get_by_role("button", name="Go to the certificate").click()
        apply = page.get_by_role("button", name="Apply", exact=True)
        applied = page.get_by_role("link", name="See them in Review")
        expect(apply.or_(applied)).to_be_visible()
        if apply.is_visible():  # unless the new scores give the very thresholds that are in force
            apply.click()
        applied.click()
        expect(page.get_by_text("Certified", exact=True)).to_be_visible()

        page.goto(f"{app.url}/review?run=1")
        page.get_by_role("button", name="Score again").click()
        expect(page.locator(".rf-heading")).to_contain_text("Finished")
        expect(page.locator(".rf-heading")).not_to_contain_text("Run 1 ")
