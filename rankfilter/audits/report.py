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
    about = "" if certificate["method"] == "census" else "about "
    precision, of_all = (certificate[name]["value"] for name in ("precision", "precision_of_everything"))
    return (
        f"It drops {about}{certificate['dropped']:.0%} of the candidates. Of what it keeps, "
        f"{about}{precision:.0%} is worth keeping, against {of_all:.0%} if you kept everything."
    )


def small_gain(certificate: Mapping[str, Any]) -> str:
    if certificate["dropped"] >= SMALL_GAIN:
        return ""
    if 1 - certificate["precision_of_everything"]["value"] < SMALL_GAIN:
        return "That is a small gain: nearly everything here is worth keeping, so there is little to drop."
    has_llm = JudgeChoice(model=certificate["judge"]).is_llm
    return "That is a small gain: too many of your keeps score low. " + what_would_help(
        certificate["promise"], has_llm=has_llm
    )


def bars(certificate: Mapping[str, Any]) -> list[tuple[str, int, int]]:
    """Of 100 candidates, how many that are handed on are worth keeping, and how many are not."""
    of_all = round(100 * certificate["precision_of_everything"]["value"])
    handed_on = 100 * (1 - certificate["dropped"])
    good = min(round(handed_on * certificate["precision"]["value"]), of_all)
    return [("Keeping everything", of_all, 100 - of_all), ("With this policy", good, round(handed_on) - good)]


def statements(certificate: Mapping[str, Any]) -> dict[str, str]:
    """The fine print, under its headings. The page and the report say the same."""
    c, labels, judged = certificate, certificate["labels"], certificate["judgments_per_question"]
    is_pool, unsure = c["promise"] == "pool", labels["unsure_or_disputed"]
    doubt = f" ({unsure:,} unsure or disputed counted as {'drops' if c['top_n'] else 'keeps'})" * bool(unsure)
    served = " and ".join(named(**each) for each in c["served_by"])
    thresholds = f"Embedding needed: {c['min_embedding'] or 'off'}."
    thresholds += f" Judge's score needed: {c['min_score'] or 'off'}." * (c["judge"] != "none")
    intervals = (
        f"Precision {_span(c['precision'])}; keeping everything {_span(c['precision_of_everything'])}. "
    )
    return {
        "What it sets": f"The top {c['top_n']:,} of each run, with no threshold."
        if c["top_n"]
        else thresholds,
        "What it covers": (
            (_of_pool(c) if is_pool else _of_questions(c))
            + f" That is under these rules, the embedder {c['embedder']} and the judge {c['judge']}"
            + f" (served by {served})" * bool(served and c["judge"] != "local")
            + f", with lesson {c.get('lesson')}, whose own labels are left out" * ("lesson" in c)
            + f". It rests on {counted(labels['used'], 'blind label')} with "
            f"{counted(labels['keeps'], 'keep')}" + f"{doubt}, by {', '.join(labels['reviewers'])}."
        ),
        "What it does not cover": (
            f"Any single question, {'new questions' if is_pool else 'questions of another kind'}, sources "
            "that "
            f"no provider returned, and those that the rules drop ({c['pool']['outside_rules']:,} here). "
            + "It is no promise of recall: most good sources may be cut. "
            * bool(c["top_n"])
            + "A change to the rules, embedder, judge, endpoint, rubric, lesson or to its labels ends it, "
            "as do "
            "a shorter context, a budget and reading pages. The confidence holds for this audit alone, "
            f"not for the best of several; this workspace has started {c['audits_started']:,}."
        ),
        "How sure its worth is": (
            "Every candidate was labelled, so the figures are exact."
            if c["method"] == "census"
            else f"With 95% intervals: {intervals}"
            + (
                "These and the share dropped come from the audit's sample."
                if is_pool
                else "Candidates without a label are estimated from their scores and their question's labels."
            )
        ),
        "Judging cost": (
            "The judge will score all that pass the rules and the embedding, with no budget: about "
            f"{judged['after']:,.0f} candidates a question, against {judged['before']:,.0f} before."
            if c["judge"] != "none"
            else "None: this policy has no judge."
        ),
    }


def _of_pool(certificate: Mapping[str, Any]) -> str:
    pool = certificate["pool"]
    return (
        f"The {counted(pool['candidates'], 'candidate')} of {counted(pool['questions'], 'question')} that "
        f"were frozen for audit {certificate['audit']}, taken together, with the text that they had."
    )


def _of_questions(certificate: Mapping[str, Any]) -> str:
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
            **{part.__name__: part(certificate) for part in (worth, small_gain, bars, statements)},
            plots=[] if certificate["top_n"] else plots,
            percent=percent,
        )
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
