import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter import addresses
from rankfilter.duplicates.grouping import dedupe
from rankfilter.identity import question_key
from rankfilter.records import Hit


def grouped(*records, blocked=()):
    hits = [Hit("test", rank, **record) for rank, record in enumerate(records)]
    return [[member.hit.rank for member in group.members] for group in dedupe(hits, blocked)]


@pytest.mark.parametrize(
    "other",
    [
        "https://example.org/a?v=1&w=2&utm_source=x&UTM_Medium=y",
        "https://example.org/a?fbclid=1&v=1&w=2#section",
        "http://WWW.Example.org:80/a/?w=2&v=1",
        "example.org/%61?v=1&w=2",
    ],
)
def test_spellings_of_one_address_group(other):
    assert grouped({"url": "https://example.org/a?v=1&w=2"}, {"url": other}) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("/watch?v=a1", "/watch?v=b2"),
        ("/watch?v=a1", "/watch?v=A1"),
        ("/a", "/a?ref=b"),
        ("/a", "/a?source=b"),
        ("/a", "/A"),
        ("/a%2Fb", "/a/b"),
        ("/?q=a%26b", "/?q=a&b"),
        ("/?q=c%2B%2B", "/?q=c++"),
        ("/?t=1&t=2", "/?t=2&t=1"),
        ("/#/inbox", "/#/sent"),
        ("/#!one", "/#!two"),
        ("/%E9", "/%E8"),
        (":8080/a", "/a"),
    ],
)
def test_distinct_pages_stay_apart_even_with_one_text(one, other):
    records = [{"url": f"https://example.org{path}", "snippet": "Same."} for path in (one, other)]
    assert grouped(*records) == [[0], [1]]


def test_the_longest_snippet_leads():
    urls = ["example.org/watch?v=a1", "example.org/watch?v=b2", "example.org/watch?v=a1&utm_source=x"]
    assert grouped(*({"url": url, "snippet": "x" * len(url)} for url in urls)) == [[2, 0], [1]]


def test_a_blocked_copy_does_not_lead():
    records = [
        {"doi": "10.1000/a", "url": "https://copies.example/a", "snippet": "The longer snippet."},
        {"doi": "https://doi.org/10.1000/A", "url": "https://journal.example/a", "snippet": "Short."},
    ]
    assert grouped(*records) == [[0, 1]]
    assert grouped(*records, blocked=["copies.example"]) == [[1, 0]]


def test_hits_without_an_address_group_by_their_text_in_any_script():
    titles = ["港口的历史", "История портов", "C++ guide", "C# guide", "c#  GUIDE"]
    assert grouped(*({"title": title, "id": "1"} for title in titles)) == [[0], [1], [2], [3, 4]]


@pytest.mark.parametrize(
    "placeholder", ["N/A", "-", "#", "https://", "n.a", "javascript:void(0)", "about:blank"]
)
def test_a_placeholder_for_an_address_groups_nothing(placeholder):
    assert grouped({"title": "One", "url": placeholder}, {"title": "Two", "url": placeholder}) == [[0], [1]]


def test_a_shared_landing_page_does_not_join_two_papers():
    home = {"url": "https://journal.example/"}
    assert grouped(home | {"doi": "10.1000/a"}, home) == [[0, 1]]
    assert grouped(home | {"doi": "10.1000/a"}, home | {"doi": "10.1000/b"}, home) == [[0], [1], [2]]


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "doi": st.sampled_from(["", "10.1000/a", "10.1000/b"]),
                "url": st.sampled_from(
                    ["", "https://a.example", "https://b.example", "https://doi.org/10.1000/a"]
                ),
                "snippet": st.sampled_from(["", "one", "two"]),
            }
        ),
        max_size=8,
    )
)
def test_no_hit_is_lost_and_no_label_could_reach_two_candidates(records):
    groups = dedupe([Hit("test", rank, **record) for rank, record in enumerate(records)])
    assert sorted(m.hit.rank for group in groups for m in group.members) == list(range(len(records)))
    identities = [group.candidate.identity for group in groups]
    assert all(sum(map(identity.matches, identities)) == 1 for identity in identities)


@given(st.text(), st.sampled_from(["", "https://", "https://example.org/", "//"]))
def test_any_text_may_stand_as_an_address(text, start):
    url = start + text
    assert addresses.url_key(url).startswith(addresses.domain(url))
    assert addresses.link(url) is None or url.lower().startswith("http")


@pytest.mark.parametrize(
    "url",
    [
        "https://BAD.example./x",
        "https://good.example@bad.example/",
        "https://bad.example\\@good.example/",
        "bad.example/x",
    ],
)
def test_the_domain_is_the_one_a_browser_would_open(url):
    assert addresses.domain(url) == "bad.example"


def test_wordings_of_one_question_are_one():
    assert question_key("  Ｗhat is  STRASSE ?! ") == question_key("what is straße")
    assert question_key("Learn C#") != question_key("Learn C")
