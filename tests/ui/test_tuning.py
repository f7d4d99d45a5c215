"""The loop in Calibrate, as the owner of an LLM judge takes it."""

import zipfile

from playwright.sync_api import expect

from tests.support import LLM_JUDGE
from tests.tuning.support import RULE, mendable, sponsored_rows
from tests.ui.driver import download, pick, upload


def step(page, name):
    page.get_by_role("radio", name=name).click()


def test_from_imported_labels_to_a_passing_fixture(page, app, workspace, llm, write, python):
    store, llm.rule = workspace.store, mendable
    store.policies.activate(LLM_JUDGE, "first")
    page.goto(f"{app.url}/labels?section=Import")
    upload(page, write("a.jsonl", sponsored_rows()), "100 keep")
    page.get_by_role("button", name="Import the labels").click()
    page.get_by_role("link", name="Tune the filter on them").click()

    page.get_by_role("button", name="Score them").click()
    expect(page.get_by_text("of 100 labels, at a score of 6")).to_be_visible()
    expect(page.get_by_text("An advertisement.").first).to_be_visible()
    heading = page.get_by_role("heading", name="that people drop")
    before = heading.inner_text()
    page.get_by_role("button", name="The label is wrong: keep it").first.click()
    expect(heading).not_to_have_text(before)
    page.get_by_role("button", name="Undo").click()
    expect(heading).to_have_text(before)

    page.get_by_role("button", name="Improve the judge").click()
    expect(page.get_by_text("That takes at most about")).to_be_visible()
    page.get_by_role("button", name="Suggest a better rubric").click()
    expect(rules := page.get_by_label("Rules to add to it")).to_have_value(RULE)
    rules.fill(f"{RULE}\nPrefer field studies.")
    page.get_by_label("Name of the variant").fill("No vendors")
    page.get_by_role("button", name="Add the variant").click()
    page.get_by_role("button", name="Score them").click()
    expect(page.get_by_role("heading", name="No vendors: fixed")).to_contain_text("broke 0")
    page.get_by_role("button", name="Test it on the labels set aside").click()
    expect(page.get_by_text("Better. On 100 test labels of 10 questions")).to_be_visible()
    expect(page.get_by_text("have been looked at 1 time.")).to_be_visible()

    page.get_by_role("button", name="Choose among them").click()
    page.get_by_label("Price in 1").fill("0.15")
    page.get_by_label("Price out 1").fill("0.6")
    page.get_by_role("button", name="Save the prices").click()
    expect(page.get_by_text("Money for 1,000 results")).to_be_visible()
    pick(page, "Variant", "No vendors")
    expect(page.get_by_text("Recall 100%, precision 100%")).to_be_visible()
    expect(page.get_by_role("button", name="Stay at 6")).to_be_visible()
    expect(page.get_by_text("200 labels spends them")).to_be_visible()
    assert store.labels.compared_count() == 0
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This is saved, and in use.")).to_be_visible()
    saved = store.policies.active()[1]
    assert saved.judge.rubric.endswith("- Prefer field studies.") and saved.min_score == 6

    page.get_by_role("button", name="Lock it in").click()
    expect(page.get_by_text("recall 1 and precision 1")).to_be_visible()
    zipfile.ZipFile(download(page, "Download a fixture of 200")).extractall()
    assert "1 passed" in python("-m", "pytest", "fixture").stdout


def test_an_imported_judge_keeps_its_threshold_and_the_audit_its_share(page, app, workspace, cli, write):
    rows = [row | {"judge_score": (8, 7, 3, 6)[n % 4]} for n, row in enumerate(sponsored_rows(80, 8))]
    cli("import", write("a.jsonl", rows))
    page.goto(f"{app.url}/calibrate?step=3.+Choose")
    page.get_by_role("button", name="Use the suggested 7").click()
    expect(page.get_by_text("Recall 100%, precision 100%")).to_be_visible()
    page.get_by_role("button", name="Save", exact=False).last.click()
    page.get_by_role("button", name="Certify it").click()
    expect(page.get_by_text("It audits the scores of judge_score (imported).")).to_be_visible()
    page.get_by_text("Which runs, and how sure").click()
    page.get_by_label("Share to promise").fill("80")
    page.keyboard.press("Enter")
    expect(page.get_by_text("keeps at least 80%")).to_be_visible()
    step(page, "5. Lock in")
    expect(page.get_by_text("recall 1 and precision 1")).to_be_visible()
    step(page, "4. Certify")
    expect(page.get_by_text("keeps at least 80%")).to_be_visible()
    assert workspace.store.policies.active()[0] == 1
