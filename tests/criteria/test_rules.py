"""Dates, sites and Boolean queries, which need no model."""

import json

import pytest

import rankfilter
from rankfilter.domain.policy import Rules
from rankfilter.errors import RankfilterError
from rankfilter.support import boolean
from rankfilter.support.text import fold
from tests.support import QUESTION, bee_hits


def kept(hits, **options):
    return sorted(source.id for source in rankfilter.run(QUESTION, hits=hits, **options).sources)


def test_a_date_passes_unless_it_is_surely_outside_and_the_rule_is_for_that_call(cli, write):
    dates = ["2022-12-31", "2023", "2023-03-31", "2023-04", "2024-12-31", "2025-01", ""]
    hits = [hit | {"id": date or "none", "date": date} for hit, date in zip(bee_hits(7), dates, strict=True)]
    done = cli(
        "run", QUESTION, "--from", write("h.jsonl", hits), "--since", "2023-04", "--until", 2024, "--all"
    )
    whys = {c["id"]: c["why"] for c in json.loads(done.stdout)["candidates"] if c["decision"] == "drop"}
    assert whys == {
        "2022-12-31": "dated 2022-12-31, before 2023-04",
        "2023-03-31": "dated 2023-03-31, before 2023-04",
        "2025-01": "dated 2025-01, after 2024",
    }
    assert kept(hits, since=2025) == ["2025-01", "none"]
    assert len(kept(hits)) == 7


def test_rules_hold_for_scholarly_records_too():
    hits = [hit | {"doi": f"10.1000/{n}", "date": f"202{n}"} for n, hit in enumerate(bee_hits(3))]
    assert kept(hits, since="2021") == ["h1", "h2"]


def test_a_site_takes_its_subdomains_and_a_copy_there_leads_its_group():
    urls = ["https://bees.gov.uk/a", "https://notgov.uk/a", "https://copies.example/a", "https://gov.uk/b"]
    hits = [hit | {"url": url} for hit, url in zip(bee_hits(4), urls, strict=True)]
    hits[3] |= {"doi": "10.1000/a", "title": hits[2]["title"]}
    hits[2] |= {"doi": "10.1000/a", "snippet": hits[2]["snippet"] + " And more."}
    assert kept(hits, site="gov.uk") == ["h0", "h3"]
    assert kept(hits, site=[".uk"]) == ["h0", "h1", "h3"]


def test_must_drops_what_does_not_match_and_says_so():
    result = rankfilter.run(QUESTION, hits=bee_hits(3), must='"honey note" NOT 001')
    assert {c.id: c.why for c in result.candidates if c.decision == "drop"} == {
        "h1": 'its text fails the rule on words: "honey note" NOT 001'
    }


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("randomi* NOT protocol", True),
        ("random", False),
        ("RANDOMI*ED trial", True),
        ("*mised", True),
        ('"double blind"', True),
        ("“blind double”", False),
        ("cats OR dogs nurses", False),
        ("nurses OR cats dogs", True),
        ("(cats OR nurses) AND NOT (dogs OR rats)", True),
        ("NOT trial", False),
        ("c++ AND covid-19", True),
        ("护士", True),
        ("a.b", False),
    ],
)
def test_a_query_means_what_it_does_in_a_database(query, matches):
    text = fold("A randomised, double-blind trial of nurses in C++ and COVID‐19 (三名护士参加), axb")
    assert boolean.parse(query)(text) == matches


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"since": "last year"}, "write a date as"),
        ({"until": "2023-13"}, "write a date as"),
        ({"since": 2024, "until": 2023}, "swap them"),
        ({"site": "example.org/blog"}, "a domain alone"),
        ({"must": "(a OR b"}, "not closed"),
        ({"must": 'a "b'}, "not closed"),
        ({"must": "a AND"}, "lacks a word"),
        ({"must": "a) b"}, "not opened"),
        ({"must": "(" * 2_000}, "too long"),
    ],
)
def test_a_bad_rule_is_refused_before_anything_is_stored(workspace, options, words):
    with pytest.raises(RankfilterError, match=words):
        rankfilter.run(QUESTION, hits=bee_hits(1), **options)
    assert not workspace.store.runs.all()


@pytest.mark.parametrize(
    ("tight", "loose"),
    [
        ({"since": "2023-02"}, {"since": "2023"}),
        ({"until": "2023-02"}, {"until": "2023"}),
        ({"until": "2023"}, {}),
        ({"sites": ["a.example"]}, {"sites": ["a.example", "b.example"]}),
        ({"sites": ["a.example"]}, {}),
        ({"must": "wax"}, {}),
    ],
)
def test_a_certificate_can_tell_tighter_rules_from_looser(tight, loose):
    tight, loose = Rules.checked(tight), Rules.checked(loose)
    assert tight.as_tight_as(loose) and not loose.as_tight_as(tight)


@pytest.mark.parametrize(
    ("provider", "sent"),
    [
        (
            "openalex",
            ["from_publication_date:2023-01-01,to_publication_date:2024-02-29", "AND (wax OR comb)"],
        ),
        ("exa", ["2023-01-01T00:00:00.000Z", "2024-02-29T23:59:59.999Z", "'includeDomains': ['a.example']"]),
        (
            "tavily",
            ["'start_date': '2023-01-01'", "'end_date': '2024-02-29'", "'include_domains': ['a.example']"],
        ),
        ("brave", ["2023-01-01to2024-02-29", "site:a.example"]),
        ("serpapi", ["cdr:1,cd_min:1/1/2023,cd_max:2/29/2024", "site:a.example"]),
        ("searxng", ["site:a.example"]),
    ],
)
def test_rules_go_to_the_providers_that_can_take_them(services, provider, sent):
    rankfilter.run(
        QUESTION, providers=provider, since=2023, until="2024-02", site="a.example", must="wax OR comb"
    )
    request = repr(services.requests[0])
    assert [each for each in sent if each not in request] == []
