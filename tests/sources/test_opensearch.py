"""The index provider against a real server, which `.ci/opensearch` starts."""

import json
import os
import uuid

import pytest
import requests

from rankfilter.sources.named import named_sources

SERVER = os.environ.get("RANKFILTER_TEST_OPENSEARCH")
MAPPING = {"title_field": "heading", "snippet_field": "page.words", "url_field": "at", "date_field": "when"}


@pytest.mark.skipif(not SERVER, reason="no OpenSearch server; run the tests through .ci/opensearch")
def test_a_real_index_is_searched_through_a_field_mapping(workspace):
    name = uuid.uuid4().hex
    documents = [
        {
            "heading": f"Note {n}",
            "page": {"words": "Bees make honey."},
            "at": f"https://a.example/{n}",
            "when": "2025-03-04",
        }
        for n in range(130)
    ] + [{"heading": "Wasps", "page": {"words": "They build paper nests."}}]
    lines = "".join(f'{{"index": {{"_id": {n}}}}}\n{json.dumps(each)}\n' for n, each in enumerate(documents))
    stored = requests.post(
        f"{SERVER}/{name}/_bulk?refresh=true",
        lines,
        headers={"Content-Type": "application/x-ndjson"},
        timeout=120,
    )
    assert not stored.json()["errors"]

    def ask(question, **changes):
        options = {"url": SERVER, "index": name} | MAPPING | changes
        workspace.save_settings(workspace.settings().changed(providers={"opensearch": options}))
        return named_sources(workspace, ["opensearch"], 120)[0].answer(question)

    hits = ask('honey AND NOT (heading:"bees* /').hits
    assert len({hit.id for hit in hits}) == 120
    for hit in hits:
        assert (hit.title, hit.url) == (f"Note {hit.id}", f"https://a.example/{hit.id}")
        assert (hit.snippet, hit.date) == ("Bees make honey.", "2025-03-04")
    assert [hit.title for hit in ask("paper nests").hits] == ["Wasps"]
    assert ask("volcano").report.state == "empty"
    assert "no field page.text" in ask("honey", snippet_field="page.text").report.message
    assert "no such index" in ask("honey", index="missing").report.message
