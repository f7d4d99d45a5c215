import tomllib

import pytest

from rankfilter import RankfilterError
from rankfilter.domain.policy import Policy, load_policy

DEFAULTS = {
    "embedder": "all-MiniLM-L6-v2",
    "min_embedding": 0.25,
    "min_score": 6,
    "max_judged": "auto",
    "top_n": 0,
    "drop_unmet": True,
    "rules": {
        "blocked_domains": [],
        "blocked_kinds": [],
        "trusted_domains": [],
        "min_snippet_chars": 0,
        "max_age_days": 0,
        "since": "",
        "until": "",
        "sites": [],
        "must": "",
    },
    "judge": {"model": "local", "purpose": "auto", "fallback_models": [], "rubric": "", "examples": 0},
    "reading": {"max_pages": 0},
    "learning": {"lesson": "latest", "drops": "on evidence"},
}


def test_the_presets():
    assert tomllib.loads(load_policy("web").to_toml()) == DEFAULTS
    assert load_policy("literature").differences(load_policy("web")) == [
        "min_embedding = 0.0",
        "min_score = 0.0",
    ]


def test_a_policy_reads_back_from_its_toml_as_windows_saves_it(write):
    policy = Policy().changed(min_score=5.4, judge={"rubric": 'Prefer "trials".\nÉviter les avis.'})
    assert load_policy(write("p.toml", policy.to_toml().replace("\n", "\r\n").encode("utf-8-sig"))) == policy


def test_blocked_domains_may_be_written_as_people_paste_them():
    domains = ["https://www.Spam.example/", "*.ads.example", " bücher.example", "spam.example"]
    policy = Policy().changed(rules={"blocked_domains": domains})
    assert policy.rules.blocked_domains == ("ads.example", "spam.example", "xn--bcher-kva.example")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("min_scor = 5", "min_scor is unknown; did you mean min_score?"),
        ("max_age_days = 5", "did you mean rules.max_age_days?"),
        ("[judge]\ncolour = 5", "judge.colour is unknown; use one of model,"),
        ("min_embedding = 25", "min_embedding cannot be 25; give a number from 0 to 1"),
        ("min_score = nan", "min_score cannot be nan"),
        ('min_score = "6"', "min_score cannot be '6'"),
        ("min_score = true", "min_score cannot be True"),
        ("max_judged = -1", "a whole number, or 0 for all"),
        ('judge = "none"', "give a table, written [judge]"),
        ('[rules]\nblocked_domains = "a.example"', "give a list of domains"),
        ('[rules]\nblocked_domains = ["a.example/blog"]', "give a domain alone"),
        ('[rules]\nblocked_domains = [""]', "give a domain alone"),
        ('[judge]\nmodel = " "', "judge.model cannot be"),
        ("[reading]\nmax_pages = 900", "up to 200"),
        ("[[judge.example]]\nlabel = 3", "judge.example has an entry that cannot be used"),
        ('[rules]\nblocked_kinds = ["blog"]', "give a list of these: official,"),
        ('[learning]\nlesson = "newest"', '"latest", "none" or the number of a lesson'),
        ("min_score =", "not valid TOML"),
    ],
)
def test_a_bad_policy_is_refused_with_the_key_and_the_cure(write, text, words):
    with pytest.raises(RankfilterError) as raised:
        load_policy(write("p.toml", text))
    assert words in str(raised.value)
    assert "p.toml" in str(raised.value)


def test_policies_are_numbered_and_one_is_active(cli, write):
    assert cli("policy", "show").stdout.startswith("# Policy 1 (active)")
    assert cli("policy", "set", write("p.toml", "min_score = 8")).stdout.startswith("# Policy 2 (active)")
    assert cli("policy", "set", write("bad.toml", "min_score = 80")).exit_code == 1
    assert tomllib.loads(cli("policy", "show").stdout) == DEFAULTS | {"min_score": 8}
    assert tomllib.loads(cli("policy", "use", 1).stdout) == DEFAULTS
    assert cli("policy", "set", "p.toml").stdout.startswith("# Policy 2 (active)")
    assert cli("policy", "list").stdout == "1: the defaults\n2 (active): min_score = 8.0\n"
