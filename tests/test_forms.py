"""The app's forms, through Streamlit's AppTest. What needs keys, uploads or a connection is in tests/ui."""

import html
import json
import re
import sys

import pytest
from streamlit.testing.v1 import AppTest

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.sources.files import read_file
from rankfilter.support.installed import APP_SCRIPT
from rankfilter.ui.shell import session
from rankfilter.ui.widgets import calibrate_steps
from tests.fake_search import KEY
from tests.support import bee_hits, label, labelled_rows


class Screen:
    def __init__(self, name):
        self.app = AppTest.from_file(APP_SCRIPT, default_timeout=60).run()
        self.app.switch_page(f"pages/{name}.py").run()

    def find(self, kind, label, within=None):
        [found] = [each for each in getattr(within or self.app, kind) if each.label == label]
        return found

    def press(self, label, within=None):
        self.find("button", label, within).click().run()
        assert not self.app.exception

    def text(self, within=None):
        markup = " ".join(each.proto.body for each in (within or self.app).get("html"))
        return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.fixture(autouse=True)
def own_workspace(workspace, monkeypatch):
    session.workspace.cache_clear()
    # AppTest leaves its script as the main module, which each process that a later test forks would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


def test_a_form_saves_what_was_typed_beside_what_another_tab_saved(workspace):
    policies, screen = workspace.store.policies, Screen("settings")
    screen.find("text_area", "Blocked domains").input("com")
    screen.press("Save rules")
    assert "“com” is not a domain" in screen.text()
    policies.activate(policies.active()[1].blocking("theirs.example").changed(min_score=7), "Ben")
    screen.find("text_area", "Blocked domains").input("https://mine.example/")
    screen.press("Save rules")
    assert "Saved. New runs" in screen.text()
    saved = policies.active()[1]
    assert (saved.rules.blocked_domains, saved.min_score) == (("mine.example", "theirs.example"), 7)


def test_settings_tests_a_provider_and_never_shows_its_key(services, caplog):
    services.script["serpapi"] = [(401, {"error": f"Invalid key {KEY}"})]
    screen = Screen("settings")
    assert "Not set up" in screen.text(screen.app.get_by_key("provider-opensearch"))
    assert "storage rights" in screen.text(screen.app.get_by_key("provider-brave"))
    for answer in ("Wrong key", "It works: found 3"):
        screen.press("Test", screen.app.get_by_key("provider-serpapi"))
        assert answer in screen.text(screen.app.get_by_key("provider-serpapi"))
        sent = "".join(str(getattr(element, "proto", "")) for element in screen.app.main)
        assert answer in sent and "s3cret" not in sent + caplog.text


def test_an_endpoint_is_set_up_and_tested_and_an_edited_rubric_makes_a_policy(workspace, llm):
    screen = Screen("settings")
    screen.find("button_group", "Fill in a preset").set_value("n4n.ai").run()
    assert screen.find("text_area", "Extra headers").value == "x-routing: "
    screen.find("text_input", "Address", screen.app.tabs[1]).input(llm.url)
    screen.find("text_area", "Extra headers").input("x-routing: cheap")
    screen.press("List its models")
    screen.find("radio", "Who scores the candidates").set_value("llm").run()
    assert screen.find("selectbox", "Model").options == ["large", "small"]
    screen.find("selectbox", "Model").select("large")
    screen.find("text_area", "Rubric").input("Only trials count.")
    screen.press("Test on two samples")
    assert re.search("large-served answered.*a strict JSON schema", screen.text())
    assert llm.requests[-1].headers["x-routing"] == "cheap"
    screen.press("Save judge")
    assert "New runs use policy 2" in screen.text()
    assert workspace.store.policies.active()[1].judge.rubric == "Only trials count."


def test_resuming_a_collection_that_another_tab_deleted_does_not_bring_it_back(workspace):
    hits = read_file("a.json", json.dumps(bee_hits(2)).encode()).hits
    workspace.collections.open("notes").add(hits, DEFAULT_EMBEDDER, replace=False)
    screen = Screen("collections")
    assert "Unfinished" in screen.text()
    workspace.collections.delete("notes")
    screen.press("Resume")
    assert workspace.collections.names() == [] and "Unfinished" not in screen.text()


def test_tuning_says_where_the_labels_of_an_audit_went(workspace, cli, write):
    cli("import", write("a.jsonl", labelled_rows(4)))
    for candidate in workspace.store.candidates.of_run(1):
        label(workspace, candidate, "keep", "auditor", origin="audit")
    sentence = "Tuning leaves out the 4 candidates labelled in an audit"
    assert sentence in cli("compare", "--policy", "web").stderr
    screen = Screen("calibrate")
    screen.app.session_state["step"] = calibrate_steps.MEASURE
    screen.app.run()
    assert sentence in screen.text()
