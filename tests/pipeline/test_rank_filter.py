"""A model-labelled fixture of 50 invented documents, through the real embedder and the real local judge."""

import json

import pytest

import rankfilter
from rankfilter.support.installed import DATA

FIXTURE = DATA / "fixture.jsonl"
DOCUMENTS = {record["id"]: record for record in map(json.loads, FIXTURE.read_bytes().splitlines())}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixture")
    policy = folder / "policy.toml"
    policy.write_text('[rules]\nblocked_domains = ["content-farm.example"]\n')
    return rankfilter.run(DOCUMENTS["d01"]["question"], files=FIXTURE, policy=policy, workspace=folder)


def of_kind(result, kind):
    return [c for c in result.candidates if any(DOCUMENTS[hit.id]["kind"] == kind for hit in c.hits)]


def test_every_document_is_accounted_for_once(result):
    assert len(DOCUMENTS) == 50
    assert sorted(hit.id for c in result.candidates for hit in c.hits) == sorted(DOCUMENTS)


def test_duplicates_collapse_under_the_longest_snippet(result):
    groups = [c for c in result.candidates if len(c.hits) > 1]
    assert len(result.candidates) == 44
    assert groups == of_kind(result, "duplicate")
    assert {DOCUMENTS[group.hits[0].id]["kind"] for group in groups} == {"relevant"}


def test_off_topic_documents_fall_at_the_embedding_step(result):
    off_topic = of_kind(result, "off_topic")
    assert len(off_topic) == 14
    for candidate in off_topic:
        assert (candidate.decision, candidate.judge_score) == ("drop", None)
        assert candidate.why.startswith("embedding")


def test_every_keep_scores_six_or_more(result):
    relevances = [source.relevance for source in result.sources]
    assert relevances == sorted(relevances, reverse=True)
    assert 6 <= min(relevances) <= max(relevances) <= 10


def test_the_judge_loses_no_document_labelled_keep(result):
    relevant = of_kind(result, "relevant")
    judged = [c for c in relevant if c.judge_score is not None]
    assert len(judged) >= len(relevant) - 1 == 17  # one paraphrase is just under the embedding threshold
    assert [c.title for c in judged if c.decision != "keep"] == []


def test_blocked_domains_are_absent_but_still_scored(result):
    assert not any("content-farm.example" in source.url for source in result.sources)
    blocked = of_kind(result, "blocked")
    assert [c.why for c in blocked] == ["content-farm.example is blocked"] * 4
    assert all(c.embedding_score > 0.25 for c in blocked)
