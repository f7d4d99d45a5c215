"""A certificate in words, and as one HTML page that needs nothing else."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Template

from rankfilter.support.text import counted, percent


def statements(certificate: Mapping[str, Any]) -> dict[str, str]:
    """Under their headings. The page and the report say the same."""
    pool, labels, precision = certificate["pool"], certificate["labels"], certificate["precision"]
    new, judged = certificate["recall_on_new_questions"], certificate["judgments_per_question"]
    taught = f", and lesson {certificate.get('lesson')}, whose own labels are left out" * (
        "lesson" in certificate
    )
    unsure = labels["unsure_or_disputed"]
    return {
        "What it covers": (
            f"The {counted(pool['candidates'], 'candidate')} of "
            f"{counted(pool['questions'], 'question')} that were frozen for "
            f"audit {certificate['audit']}, taken together, "
            f"under these rules, the embedder {certificate['embedder']} and the judge "
            f"{certificate['judge']} with its rubric{taught}. "
            f"It rests on {counted(labels['used'], 'blind label')} with {counted(labels['keeps'], 'keep')}"
            + f" (counting {unsure:,} unsure or disputed)" * bool(unsure)
            + f", by {', '.join(labels['reviewers'])}."
            + " It was amended after the rules were tightened." * certificate["amended"]
        ),
        "What it does not cover": (
            "Any single question, new questions, sources that no provider returned, "
            "and those that the rules drop. "
            "A change to the rules, embedder, judge, rubric or lesson ends it, "
            "as do a budget and reading pages. "
            "The confidence holds for this audit alone, not for the best of several; "
            f"this workspace has started {certificate['audits_started']:,}."
        ),
        "Expected precision": (
            f"{precision['value']:.0%} of what it keeps is worth keeping"
            + ("." if certificate["method"] == "census" else f" (95% interval: {_span(precision)}).")
        ),
        "Judging cost": (
            (
                f"The judge will score all that pass the rules and the embedding, with no budget: about "
                f"{judged['after']:,.0f} candidates a question, against {judged['before']:,.0f} before."
            )
            if certificate["judge"] != "none"
            else "None: this policy has no judge."
        ),
        "New questions": (
            f"An estimate, not a guarantee: recall of about {new['value']:.0%} (95% interval: {_span(new)})."
            if new
            else "No estimate: that needs audited keeps from at least five questions."
        ),
    }


def as_html(certificate: Mapping[str, Any]) -> str:
    plots = [_plot("Embedding score", certificate, "embedding", certificate["min_embedding"], 1, 20)]
    if certificate["judge"] != "none":
        plots.append(
            _plot("Judge's score plus embedding", certificate, "score", certificate["min_score"], 11, 22)
        )
    template = Template(
        (files("rankfilter.audits") / "report.html").read_text(encoding="utf-8"), autoescape=True
    )
    return str(
        template.render(c=certificate, statements=statements(certificate), plots=plots, percent=percent)
    )


def _span(estimate: Mapping[str, float]) -> str:
    return f"{estimate['low']:.0%} to {estimate['high']:.0%}"


def _plot(
    title: str, certificate: Mapping[str, Any], score: str, cut: float, top: int, bins: int
) -> dict[str, Any]:
    keeps, drops = (
        np.histogram(
            [max(item[score], 0) for item in certificate["sample"] if item["keep"] is side], bins, (0, top)
        )[0].tolist()
        for side in (True, False)
    )
    return {
        "title": title,
        "keeps": keeps,
        "drops": drops,
        "most": max(*keeps, *drops, 1),
        "cut": cut,
        "top": top,
    }
