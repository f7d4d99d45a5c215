"""The reranker with the default judge, on documents as RAG frameworks send them."""

import pytest

from tests.server.serving import Service

QUESTION = "How many days of holiday do employees get?"
ANSWER = "Every employee has 27 days of paid holiday a year."
OTHERS = [
    "Visitors park behind the canteen, and collect a badge at the gate.",
    "Order our garden chairs now, with 20% off.",
]


@pytest.fixture
def rerank():
    with Service() as service:

        def post(documents, **more):
            reply = service.post("/v1/rerank", {"query": QUESTION, "documents": documents} | more)
            assert reply.status_code == 200, reply.text
            return reply.json()["results"]

        yield post


def test_the_answer_comes_first_however_it_is_sent(rerank):
    texts, page = [*OTHERS, ANSWER], "https://staff.example/handbook"
    for results in (
        rerank([{"title": "Handbook", "url": page, "text": text} for text in texts]),
        rerank([{"text": text, "metadata": {"source": page}} for text in texts]),
        rerank([{"question": text, "text": "See above."} for text in texts], rank_fields=["question"]),
        rerank([*OTHERS, "Holiday: 27 days."]),
        rerank(texts, query=f"{QUESTION} {'I ask since I am planning my time off. ' * 80}"),
    ):
        assert (results[0]["index"], results[0]["decision"], len(results)) == (2, "keep", 3)
        assert not [each for each in results if "duplicate" in each["why"]]


def test_open_webui_gives_each_document_its_own_score(rerank):
    """It asks for them all, sorts the results by index, and pairs them with its documents by position."""
    documents = [OTHERS[1], "", ANSWER, OTHERS[0], ANSWER]
    results = sorted(rerank(documents, model="rankfilter", top_n=len(documents)), key=lambda r: r["index"])
    paired = list(zip(documents, (each["relevance_score"] for each in results), strict=True))
    assert [document for document, score in paired if score >= 0.4] == [ANSWER, ANSWER]
