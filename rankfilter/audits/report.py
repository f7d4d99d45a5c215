"""A certificate in words, and as one HTML page that needs nothing else."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Template

from rankfilter.audits.forecast import SMALL_GAIN, what_would_help
from rankfilter.decisions.calibration import named
from rankfilter.domain.policy import JudgeChoice
from rankfilter.support.text import counted, percent


def worth(certificate: Mapping[str, Any]) -> str:
    """Return two sentences on how much the certified policy drops, and how much precision that gains."""
    about = "" if certificate["method"] == "census" else "about "
    precision, of_all = (certificate[name]["value"] for name in ("precision", "precision_of_everything"))
    return (
        f"It drops {about}{certificate['dropped']:.0%} of the candidates. Of what it keeps, "
        f"{about}{precision:.0%} is worth keeping, against {of_all:.0%} if you kept everything."
    )


def small_gain(certificate: Mapping[str, Any]) -> str:
    """Return an explanation if the certified policy drops little, or else ""."""
    if certificate["dropped"] >= SMALL_GAIN:
        return ""
    if 1 - certificate["precision_of_everything"]["value"] < SMALL_GAIN:
        return "That is a small gain: nearly everything here is worth keeping, so there is little to drop."
    has_llm = JudgeChoice(model=certificate["judge"]).is_llm
    advice = what_would_help(certificate["promise"], has_llm=has_llm)
    return f"That is a small gain: too many of your keeps score low. {advice}"


def bars(certificate: Mapping[str, Any]) -> list[tuple[str, int, int]]:
    """Return the chart's bars, without the policy and with it.

    Each has a name and, out of 100 candidates, how many that are handed on are worth keeping and how many are
    not.
    """
    of_all = round(100 * certificate["precision_of_everything"]["value"])
    handed_on = 100 * (1 - certificate["dropped"])
    good = min(round(handed_on * certificate["precision"]["value"]), of_all)
    return [("Keeping everything", of_all, 100 - of_all), ("With this policy", good, round(handed_on) - good)]


def statements(certificate: Mapping[str, Any]) -> dict[str, str]:
    """Return the certificate's fine print by heading, so that the page and the report say the same."""
    return {
        "What it sets": _what_it_sets(certificate),
        "What it covers": _what_it_covers(certificate),
        "What it does not cover": _what_it_does_not_cover(certificate),
        "How sure its worth is": _how_sure(certificate),
        "Judging cost": _judging_cost(certificate),
    }


def _what_it_sets(certificate: Mapping[str, Any]) -> str:
    if certificate["top_n"]:
        return f"The top {certificate['top_n']:,} of each run, with no threshold."
    text = f"Embedding needed: {certificate['min_embedding'] or 'off'}."
    if certificate["judge"] != "none":
        text += f" Judge's score needed: {certificate['min_score'] or 'off'}."
    return text


def _what_it_covers(certificate: Mapping[str, Any]) -> str:
    judge, labels = certificate["judge"], certificate["labels"]
    text = _of_pool(certificate) if certificate["promise"] == "pool" else _of_questions(certificate)
    text += f" That is under these rules, the embedder {certificate['embedder']} and the judge {judge}"
    served = " and ".join(named(**each) for each in certificate["served_by"])
    if served and judge != "local":
        text += f" (served by {served})"
    if "lesson" in certificate:
        text += f", with lesson {certificate['lesson']}, whose own labels are left out"
    text += f". It rests on {counted(labels['used'], 'blind label')} with {counted(labels['keeps'], 'keep')}"
    if unsure := labels["unsure_or_disputed"]:
        text += f" ({unsure:,} unsure or disputed counted as {'drops' if certificate['top_n'] else 'keeps'})"
    return f"{text}, by {', '.join(labels['reviewers'])}."


def _what_it_does_not_cover(certificate: Mapping[str, Any]) -> str:
    if certificate["promise"] == "pool":
        questions = "One question among several, new questions"
    else:
        questions = "Any single question, questions of another kind"
    text = (
        f"{questions}, sources that no provider returned, "
        f"and those that the rules drop ({certificate['pool']['outside_rules']:,} here). "
    )
    if certificate["top_n"]:
        text += "It is no promise of recall: most good sources may be cut. "
    return text + (
        "A change to the rules, embedder, judge, endpoint, rubric, lesson or to its labels ends it, "
        "as do a shorter context, a budget and reading pages. The confidence holds for this audit alone, "
        f"not for the best of several; this workspace has started {certificate['audits_started']:,}."
    )


def _how_sure(certificate: Mapping[str, Any]) -> str:
    if certificate["method"] == "census":
        return "Every candidate was labelled, so the figures are exact."
    if certificate["promise"] == "pool":
        basis = "These and the share dropped come from the audit's sample."
    else:
        basis = "Candidates without a label are estimated from their scores and their question's labels."
    return (
        f"With 95% intervals: Precision {_span(certificate['precision'])}; "
        f"keeping everything {_span(certificate['precision_of_everything'])}. {basis}"
    )


def _judging_cost(certificate: Mapping[str, Any]) -> str:
    if certificate["judge"] == "none":
        return "None: this policy has no judge."
    judged = certificate["judgments_per_question"]
    return (
        "The judge will score all that pass the rules and the embedding, with no budget: about "
        f"{judged['after']:,.0f} candidates a question, against {judged['before']:,.0f} before."
    )


def _of_pool(certificate: Mapping[str, Any]) -> str:
    """Return a sentence on what a promise about the audited results covers."""
    pool = certificate["pool"]
    return (
        f"The {counted(pool['candidates'], 'candidate')} of {counted(pool['questions'], 'question')} that "
        f"were frozen for audit {certificate['audit']}, taken together, with the text that they had."
    )


def _of_questions(certificate: Mapping[str, Any]) -> str:
    """Return the sentences on what a promise about new questions covers."""
    like, drawn = certificate["like"], certificate["pool"]["questions"]
    return (
        f"New questions, if the {drawn:,} of audit {certificate['audit']} are a fair sample of them, with "
        f"{like['candidates'][0]:,} to {like['candidates'][1]:,} candidates from "
        f"{'; or '.join(' and '.join(names) for names in like['providers'])}. Of those {drawn:,}, "
        f"{certificate['questions_without_a_keep']:,} had too little worth keeping to count."
    )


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
        template.render(
            c=certificate,
            worth=worth(certificate),
            small_gain=small_gain(certificate),
            bars=bars(certificate),
            statements=statements(certificate),
            plots=[] if certificate["top_n"] else plots,
            percent=percent,
        )
    )


def _span(estimate: Mapping[str, float]) -> str:
    return f"{estimate['low']:.0%} to {estimate['high']:.0%}"


def _plot(
    title: str, certificate: Mapping[str, Any], score: str, cut: float, top: int, bins: int
) -> dict[str, Any]:
    """Return what the template needs for a histogram of the sample's keeps and drops, with the threshold."""

    def histogram(is_keep: bool) -> list[int]:
        values = [max(item[score], 0) for item in certificate["sample"] if item["keep"] is is_keep]
        return list(np.histogram(values, bins, (0, top))[0].tolist())

    keeps, drops = histogram(is_keep=True), histogram(is_keep=False)
    return {
        "title": title,
        "keeps": keeps,
        "drops": drops,
        "most": max(*keeps, *drops, 1),
        "cut": cut,
        "top": top,
    }
