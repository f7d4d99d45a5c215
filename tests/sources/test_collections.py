import json

import pytest

from rankfilter import RankfilterError
from rankfilter.sources.collection.indexing import begin
from rankfilter.sources.files import records_source
from rankfilter.sources.named import named_sources
from rankfilter.support.progress import Cancelled
from tests.support import NO_JUDGE, QUESTION, bee_hits

NOTES = [
    {"title": "Physicians", "snippet": "A doctor treats the sick in a hospital."},
    {"title": "Part XK-4471", "snippet": "Replace it yearly."},
    {"title": "港口的历史", "snippet": "关于古代贸易"},
    *bee_hits(150),
]


def index(workspace, records, **options):
    return begin(workspace, "notes", records_source(records).gather("").hits, **options)


def search(workspace, question):
    return named_sources(workspace, ["notes"])[0].answer(question)


def test_a_collection_is_a_provider_and_only_new_texts_are_embedded(cli, write, workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    assert "3 added, 0 already there, 3 texts" in cli("index", "notes", write("a.jsonl", bee_hits(3))).stdout
    assert "2 added, 3 already there, 2 texts" in cli("index", "notes", write("a.jsonl", bee_hits(5))).stdout
    replaced = cli("index", "notes", "--replace", write("a.jsonl", bee_hits(4)))
    assert "holds 4 documents" in replaced.stdout and "0 texts embedded" in replaced.stdout
    context = json.loads(cli("run", QUESTION, "--provider", "notes").stdout)
    assert sorted(source["url"] for source in context["sources"]) == sorted(h["url"] for h in bee_hits(4))


@pytest.mark.parametrize("with_faiss", [True, False])
def test_search_finds_by_meaning_and_by_words_and_reads_no_syntax(workspace, monkeypatch, with_faiss):
    monkeypatch.setattr("rankfilter.sources.collection.vector_file.USES_FAISS", with_faiss)
    index(workspace, NOTES).finish()
    for question, title in (
        ("medical care", "Physicians"),
        ("xk-4471", "Part XK-4471"),
        ("港口", "港口的历史"),
    ):
        assert search(workspace, question).hits[0].title == title
    for question in ('"doctor', "doctor AND NOT (", "text:doctor*", "NEAR(doctor, -1) ^", "doctor'; --"):
        assert "Physicians" in [hit.title for hit in search(workspace, question).hits[:2]]
    assert search(workspace, "* ( )").report.state == "found"


def test_indexing_resumes_and_a_search_meanwhile_says_that_it_is_partial(workspace):
    def interrupt(activity, done, total):
        if done:
            raise Cancelled

    indexing = index(workspace, NOTES)
    with pytest.raises(RankfilterError, match="being indexed"):
        index(workspace, NOTES)
    with pytest.raises(Cancelled):
        indexing.finish(interrupt)
    answer = search(workspace, "doctor")
    assert (answer.report.state, answer.hits[0].title) == ("partial", "Physicians")
    assert begin(workspace, "notes", []).finish() == len(NOTES) - 128
    assert search(workspace, "medical care").report.state == "found"


def test_a_damaged_vector_file_is_reported_and_written_again(workspace):
    indexing = index(workspace, NOTES[:3])
    indexing.finish()
    indexing.collection.vector_file.write_bytes(b"damaged")
    assert "rankfilter index notes" in search(workspace, "doctor").report.message
    assert begin(workspace, "notes", []).finish() == 0
    assert search(workspace, "medical care").hits[0].title == "Physicians"


@pytest.mark.parametrize(("name", "words"), [("../up", "cannot name"), ("brave", "already a provider")])
def test_a_bad_name_is_refused(cli, write, name, words):
    done = cli("index", name, write("a.jsonl", bee_hits(1)))
    assert done.exit_code == 1 and words in done.stderr
