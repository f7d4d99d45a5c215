"""Labels, and a judge on loopback whose errors one rule mends."""

import json

from tests.fake_llm import usual_answer
from tests.support import QUESTION, bee_hits

RULE = "Give 2 to a page that a vendor sponsored."


def sponsored_rows(count=200, questions=20):
    """Of every four, people keep two. The judge also keeps the fourth, which is sponsored."""
    rows = []
    for number, hit in enumerate(bee_hits(count, lambda number: (8, 7, 3, 8)[number % 4])):
        is_sponsored = number % 4 == 3
        rows.append(
            hit
            | {
                "question": f"{QUESTION} Part {number * questions // count}",
                "snippet": hit["snippet"] + (" Sponsored." if is_sponsored else ""),
                "label": "keep" if number % 4 < 2 else "drop",
                "note": "An advertisement." if is_sponsored else "",
            }
        )
    return rows


def mendable(request):
    """For `FakeLlm`. It first proposes what does not help, and then `RULE`, if it was shown the notes."""
    message = request.message
    if "cases" in message:
        has_notes = any("advertisement" in case["note"] for case in message["cases"])
        return json.dumps({"rules": [RULE if message["tried"] and has_notes else "Be careful."]})
    answer = usual_answer(message)
    for candidate, entry in zip(message["candidates"], answer["judgments"], strict=True):
        if "Sponsored" in candidate["text"] and (RULE in request.system or request.body["model"] == "large"):
            entry["score"] = 2
    return json.dumps(answer)
