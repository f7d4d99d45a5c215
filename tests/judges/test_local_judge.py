import json

import pytest

import rankfilter
from rankfilter.domain.policy import PRESETS
from rankfilter.models.rankers import MS_MARCO
from rankfilter.sources.demo import demo_questions
from rankfilter.support.progress import silent

QUESTION = "Do bike lanes reduce traffic injuries?"
ANSWER = "Protected cycle tracks had half as many crashes with casualties as similar streets without them."
ELSEWHERE = "Sourdough needs a lively starter, a long cold rise and a very hot oven to get an open crumb."
LOOSE = "The ring road was widened in spring, and lorries now reach the freight depot before the shops open."


def hit(snippet=ANSWER, url="https://plain.example/a", title="Cycle tracks", **more):
    return {"title": title, "snippet": snippet, "url": url} | more


def one(record, question=QUESTION, **options):
    [candidate] = rankfilter.run(question, hits=[record], **options).candidates
    return candidate


@pytest.fixture
def policy(write):
    return lambda **changes: write("p.toml", PRESETS["web"].changed(**changes).to_toml())


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (hit(f"{QUESTION} Find out if bike lanes reduce traffic injuries!", title=QUESTION), "Only repeats"),
        (hit(f"{QUESTION} {ELSEWHERE}", title=""), "Repeats the question"),
        (hit(f"{QUESTION[:-1].lower()} {ELSEWHERE}", title=""), "Repeats the question"),
        (hit(ELSEWHERE, title=QUESTION), "Repeats the question"),
        (hit(f"{ANSWER} Start your free trial, or book a demo."), "Sales pitch: 'free trial', 'book a demo'"),
        (
            hit(f"{ANSWER} Buy now.", title="You won't believe these crashes"),
            "Clickbait: 'You won't believe'",
        ),
    ],
)
def test_noise_is_dropped_with_a_reason_that_can_be_checked(record, words):
    assert one(hit()).decision == "keep"
    candidate = one(record)
    assert candidate.decision == "drop" and words in candidate.reason


@pytest.mark.parametrize(
    ("record", "flag"),
    [
        (hit(f"{ANSWER} Start your free trial."), "sales"),
        (hit(f"{ANSWER} Subscribe now."), "sales"),
        (hit(url="https://plain.example/product/17"), "sales"),
        (hit(title="You won't believe these cycle tracks"), "clickbait"),
        (hit("Bike lanes reduce, traffic injuries reduce, bike lanes, traffic report 24h."), "spam"),
    ],
)
def test_one_sign_is_flagged_and_ranks_lower_but_drops_nothing(record, flag):
    candidate = one(record)
    assert (candidate.decision, candidate.flags) == ("keep", (flag,))
    assert candidate.score < one(hit()).score


def test_a_text_with_no_address_is_never_spam():
    policy = "Every order has a 30-day money-back guarantee. Contact us, and sign up to track your refund."
    hits = [{"snippet": "Orders are shipped within two days, and returns go by post."}, {"snippet": policy}]
    best = rankfilter.run("How do I get a refund?", hits=hits).sources[0]
    assert (best.summary, best.flags) == (policy, ())


def test_a_site_gets_no_credit_for_what_it_says_of_itself():
    claim = f"We found this in a randomised trial. {ANSWER}"
    posing = one(hit(claim, "https://pillshop.example/doi/10.1234/abc"))
    assert posing.kind == "unknown" and "findings" not in posing.reason
    assert posing.score == one(hit(claim)).score
    assert "Reports findings" in one(hit(claim, "https://www.cdc.gov/a")).reason


@pytest.mark.parametrize(
    ("question", "record"),
    [
        (QUESTION, hit(title=QUESTION)),
        (
            QUESTION,
            hit("We randomised 40 junctions to kerb separation. Cyclist admissions fell 28%.", title="Kerbs"),
        ),
        (QUESTION, hit(url="https://www.reddit.com/r/cycling/comments/1")),
        (QUESTION, hit(f"{ANSWER} The city says to register now.", "https://www.reuters.com/a")),
        (
            "What is the capital city of Australia?",
            hit("Canberra is the capital city of Australia.", title=""),
        ),
        (
            "bike lane crash rate",
            hit("In Utrecht the bike lane crash rate is 2 in a million trips.", title=""),
        ),
        (
            "Does a free trial raise conversion?",
            hit(
                "Visitors told to start a free trial converted twice as often as others.",
                title="Pricing tests",
            ),
        ),
    ],
)
def test_a_good_source_is_kept_though_it_looks_a_little_like_noise(question, record):
    assert one(record, question).decision == "keep"


def test_a_passage_that_is_only_loosely_related_ranks_low():
    assert 6 <= one(hit(LOOSE, title="Traffic news"), purpose="answers").score < 7
    assert one(hit(), purpose="answers").score > 7


def test_a_long_text_scores_by_its_best_passage_which_the_reason_quotes():
    padding = " ".join(f"{ELSEWHERE} Loaf {number} was baked on a stone." for number in range(12))
    assert one({"snippet": padding}).decision == "drop"
    found = one({"snippet": f"{padding} {ANSWER}"})
    assert found.decision == "keep" and ANSWER in found.reason


def test_dot_leaders_in_a_question_and_a_text_are_only_text():
    """A pattern that was built from this question never ended on this text."""
    found = one(hit("AI" + "・" * 3_000 + "目次" + "." * 10_000), "AI・・・・・・GPU")
    assert found.decision in ("keep", "drop")


def test_the_same_text_ranks_by_its_publisher_and_the_reason_quotes_its_best_sentence():
    text = f"Last updated in spring. {ANSWER}"
    official, news, plain, forum = (
        one(hit(text, url))
        for url in ("transport.gov.au/a", "bbc.com/a", "plain.example/a", "forum.plain.example/a")
    )
    assert official.score > news.score > plain.score > forum.score >= 6
    assert official.reason == f"Official site. “{ANSWER}”"


def test_kinds_can_be_blocked_and_domains_trusted_or_listed(policy):
    post = hit(url="https://www.reddit.com/r/a/1")
    blocked = one(post, policy=policy(rules={"blocked_kinds": ["Forum"]}))
    assert (blocked.decision, blocked.why) == ("drop", "its kind, forum, is blocked")
    trusted = one(post, policy=policy(rules={"blocked_kinds": ["forum"], "trusted_domains": ["reddit.com"]}))
    assert (trusted.decision, trusted.score) == ("keep", pytest.approx(one(post).score + 2))
    assert "trusted site" in trusted.why
    both = policy(rules={"blocked_domains": ["reddit.com"], "trusted_domains": ["reddit.com"]})
    assert one(post, policy=both).decision == "drop"
    assert (
        one(hit(ELSEWHERE, title=""), policy=policy(rules={"trusted_domains": ["plain.example"]})).decision
        == "drop"
    )

    cached, listed = one(hit()), one(hit(), policy=policy(judge={"kinds": {"official": ["plain.example"]}}))
    assert (listed.kind, listed.judge_score) == ("official", cached.judge_score + 2)


def test_the_context_has_each_sources_kind_site_date_and_the_score_that_orders_it(cli):
    context = json.loads(cli("run", demo_questions()[0], "--provider", "demo", "--all").stdout)
    scores = [source["score"] for source in context["sources"]]
    assert scores == sorted(scores, reverse=True) and scores[-1] >= 6
    kept = [c for c in context["candidates"] if c["decision"] == "keep"]
    assert [[each[key] for key in ("kind", "site", "date", "score")] for each in kept] == [
        [each[key] for key in ("kind", "site", "date", "score")] for each in context["sources"]
    ]
    assert {"forum", "unknown"} <= {c["kind"] for c in kept} and any(c["date"] for c in kept)
    noisy = ("content-farm.example", "cycling.example", "heatshop.example")
    assert not [c for c in kept[:15] if c["site"] in noisy]


def test_an_llm_is_told_the_kind(llm, policy):
    one(hit(url="https://www.cdc.gov/a"), policy=policy(judge={"model": "small"}))
    assert llm.requests[0].candidates[0]["kind"] == "official" and '"kind"' in llm.requests[0].system


def test_any_cross_encoder_can_be_the_judge(policy):
    named = policy(min_embedding=0, judge={"model": f"cross-encoder:{MS_MARCO.fetch(silent)}"})
    assert [
        one(record, policy=named).decision
        for record in (
            hit("Streets with bike lanes had half as many injured cyclists."),
            hit(ELSEWHERE, title=""),
        )
    ] == [
        "keep",
        "drop",
    ]
    missing = one(hit(), policy=policy(judge={"model": "cross-encoder:nobody/nothing"}))
    assert missing.decision == "unjudged" and "could not be fetched" in missing.why


def test_the_preset_literature_only_ranks():
    result = rankfilter.run(QUESTION, hits=[{"title": ELSEWHERE}, hit()], policy="literature")
    assert [source.title for source in result.sources] == ["Cycle tracks", ELSEWHERE]


def test_a_policy_file_gets_todays_judge_whatever_it_leaves_out_or_names(write):
    hits = [hit(f"{ANSWER} Start your free trial, or book a demo.")]
    for text in ("rules.blocked_domains = ['spam.example']", "judge.version = 1", "judge.version = 2"):
        assert rankfilter.run(QUESTION, hits=hits, policy=write("p.toml", text)).count == 0
