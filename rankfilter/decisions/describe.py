"""A policy in words."""

from rankfilter.domain.policy import IMPORTED, QUESTION_RULES, JudgeChoice, KindLists, Policy, Rules
from rankfilter.support.text import counted, one_line, shorten


def judge_name(policy: Policy) -> str:
    judge = policy.judge
    if judge.model == "local" and not judge.second:
        return "Judge: local ranking model, not an LLM"
    return "Judge: " + (
        "the LLM " * judge.is_llm + judge_label(judge)
        if policy.has_judge
        else "none, so the embedding decides"
    )


def judge_label(judge: JudgeChoice) -> str:
    if judge.second:
        scores = ", ".join(map(str, judge.second_opinion.scores))
        second = judge.second.model.removeprefix(IMPORTED)
        return f"{judge_label(judge.first)}, and {second} where that gives {scores}"
    if judge.is_imported:
        return f"{judge.model.removeprefix(IMPORTED)} (imported)"
    name = {"local": "The local model"}.get(judge.model, judge.model)
    if judge.purpose != "auto":
        name += f", for {judge.purpose}"
    own = {
        f"rubric “{shorten(one_line(judge.rubric), 40)}”": judge.is_llm and judge.rubric,
        counted(len(judge.example), "example"): judge.is_llm and judge.example,
        "your kinds of source": judge.kinds != KindLists(),
    }
    if parts := [words for words, applies in own.items() if applies]:
        name += f", {', '.join(parts)} ({judge.instructions[:4]})"  # two rubrics may start alike
    return name


def wanted(rules: Rules) -> str:
    """Return the rules that say what is asked for, such as "since 2023; from gov.uk"; or nothing."""
    parts = {
        "since": rules.since,
        "until": rules.until,
        "from": " or ".join(rules.sites),
        "matching": rules.must,
    }
    return "; ".join(f"{word} {value}" for word, value in parts.items() if value)


def policy_summary(policy: Policy) -> str:
    rules = policy.rules
    drops = [
        *([counted(len(rules.blocked_domains), "blocked domain")] if rules.blocked_domains else []),
        *([f"the kinds {', '.join(rules.blocked_kinds)}"] if rules.blocked_kinds else []),
        *(
            [f"texts under {counted(rules.min_snippet_chars, 'character')}"]
            if rules.min_snippet_chars
            else []
        ),
        *([f"sources over {counted(rules.max_age_days, 'day')} old"] if rules.max_age_days else []),
    ]
    if only := wanted(rules):
        drops.append(f"all but sources {only}")
    budget = f"; it scores the best {policy.budget:,}" if policy.budget and policy.has_judge else ""
    pages = f" Reads up to {counted(policy.reading.max_pages, 'page')}." * bool(policy.reading.max_pages)
    pages += f" Gives the top {policy.top_n:,}." * bool(policy.top_n)
    return f"{'Drops ' + ' and '.join(drops) if drops else 'No rules'}. {judge_name(policy)}{budget}.{pages}"


def changes_in_words(policy: Policy, base: Policy) -> list[str]:
    """Return a short phrase for each way in which a policy differs from another."""
    rules, phrases = policy.rules, []
    blocked = shorten(", ".join(rules.blocked_domains), 80)
    trusted = shorten(", ".join(rules.trusted_domains), 80)
    words = {
        "min_score": f"a score of {policy.min_score:g} is needed",
        "min_embedding": f"an embedding of {policy.min_embedding:g} is needed",
        "rules.blocked_domains": f"blocked domains: {blocked or 'none'}",
        "rules.trusted_domains": f"trusted domains: {trusted or 'none'}",
        "rules.blocked_kinds": f"blocked kinds: {', '.join(rules.blocked_kinds) or 'none'}",
        "rules.min_snippet_chars": f"texts need {counted(rules.min_snippet_chars, 'character')}",
        "rules.max_age_days": f"at most {counted(rules.max_age_days, 'day')} old"
        if rules.max_age_days
        else "any age",
        **{
            f"rules.{name}": f"sources {wanted(rules) or 'of any date, site and wording'}"
            for name in QUESTION_RULES
        },
        "drop_unmet": "criteria drop sources" if policy.drop_unmet else "criteria only order",
        "judge.purpose": f"the purpose is {policy.judge.purpose}",
        "top_n": f"the top {policy.top_n:,}" if policy.top_n else "no top N",
        "max_judged": f"{policy.budget:,} are judged" if policy.budget else "all are judged",
        "learning.lesson": f"lesson: {policy.learning.lesson}",
        "learning.drops": f"the lesson drops {policy.learning.drops}",
    }
    for key in policy.changes_from(base):
        if key != "max_judged" or policy.budget != base.budget:
            phrases.append(words.get(key, f"another {key.partition('.')[0]}"))
    return list(dict.fromkeys(phrases))
