"""Cohere's rerank protocol: documents as hits, and a result as its reply."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from rankfilter.pipeline.run import MAX_QUESTION_CHARS
from rankfilter.result import Candidate, Result
from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.sources.rows import flatten
from rankfilter.support.text import one_line, tidy

Document = str | Mapping[str, Any]

# A client sees only a number, so each outcome has a band of its own, within which the score orders.
_BANDS = {
    "reviewed": (0.95, 1.0),
    "keep": (0.5, 0.95),
    "duplicate": (0.45, 0.49),
    "unjudged": (0.4, 0.44),
    "drop": (0.0, 0.39),
}
_TOP_SCORE = 10


def as_question(query: str) -> str:
    """Return a query, or both ends of one that is too long, since a chat's question may stand at either."""
    query, half = one_line(query), MAX_QUESTION_CHARS // 2 - 2
    return query if len(query) <= MAX_QUESTION_CHARS else f"{query[:half]} … {query[-half:]}"


def as_hits(documents: Sequence[Document], rank_fields: Sequence[str] | None) -> list[dict[str, object]]:
    """Return the documents that have any text as hits, each with its index as its id."""
    hits = (_hit(document, rank_fields) | {"id": str(index)} for index, document in enumerate(documents))
    return [hit for hit in hits if any(_has_text(hit[name]) for name in _text_columns(hit))]


def _hit(document: Document, rank_fields: Sequence[str] | None) -> dict[str, object]:
    """Return a document as a hit, without its own id and question.

    Its snippet is made from `rank_fields` if given, or from all its texts if it has no title or snippet.
    """
    if isinstance(document, str):
        return {"snippet": document}
    fields = flatten(document)
    known = find_columns(fields)
    hit = {
        name: value
        for name, value in fields.items()
        if name not in (*known.get("id", ()), *known.get("question", ()))
    }
    if rank_fields or not ("title" in known or "snippet" in known):
        texts = [fields.get(name) for name in rank_fields or hit]
        hit = {
            name: value
            for name, value in hit.items()
            if name not in (*known.get("title", ()), *known.get("snippet", ()))
        }
        hit["snippet"] = "\n".join(text for text in texts if isinstance(text, str))
    return hit


def _text_columns(hit: Mapping[str, object]) -> list[str]:
    return [name for field, names in find_columns(hit).items() if field in TEXT_FIELDS for name in names]


def _has_text(value: object) -> bool:
    return isinstance(value, str) and bool(tidy(value))


def reply(
    result: Result, documents: Sequence[Document], top_n: int | None, *, filtered: bool, with_documents: bool
) -> dict[str, Any]:
    """Return a result as Cohere's reply, best first.

    Unless `filtered` or cut by `top_n`, it lists every document, since some clients pair the results with
    their documents by position.
    """
    entries = {
        int(id_): _entry(candidate, int(id_)) for candidate in result.candidates for id_ in candidate.ids
    }
    for index in range(len(documents)):
        entries.setdefault(
            index, {"index": index, "relevance_score": 0.0, "decision": "drop", "why": "it has no text"}
        )
    ranked = sorted(entries.values(), key=lambda entry: -entry["relevance_score"])
    results = [entry for entry in ranked if not (filtered and entry["decision"] == "drop")][: top_n or None]
    if with_documents:
        for entry in results:
            document = documents[entry["index"]]
            entry["document"] = {"text": document} if isinstance(document, str) else document
    return {
        "id": str(uuid.uuid4()),
        "results": results,
        "meta": {"warnings": list(result.warnings)},
        "run": result.run,
        "calibration": result.calibration,
        "promise": result.promise,
    }


def _entry(candidate: Candidate, index: int) -> dict[str, Any]:
    """Return the reply's entry for the document at `index`, which is the candidate or its duplicate."""
    band, why, score = candidate.decision, candidate.why, candidate.score or 0
    is_kept = candidate.decision == "keep"
    if candidate.labelled:
        if is_kept:
            band = "reviewed"
        else:
            score = 0
    if str(index) != candidate.id:
        if is_kept:
            band = "duplicate"
        why = f"a duplicate of document {candidate.id}; {why}"
    low, high = _BANDS[band]
    return {
        "index": index,
        "relevance_score": round(low + (high - low) * min(score / _TOP_SCORE, 1), 6),
        "decision": candidate.decision,
        "why": why,
        "flags": list(candidate.flags),
    }
