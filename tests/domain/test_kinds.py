import pytest

from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import KindLists
from rankfilter.domain.records import Hit
from rankfilter.duplicates.grouping import dedupe


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"url": "https://www.epa.gov/products/a"}, "official"),
        ({"url": "https://www.mhlw.go.jp/a"}, "official"),
        ({"url": "https://ec.europa.eu/a"}, "official"),
        ({"url": "https://www.google.com/url?q=https://www.gov.uk/a"}, "official"),
        ({"url": "https://cdc.gov.spam.example/a"}, "unknown"),
        ({"url": "https://notgov.uk/a"}, "unknown"),
        ({"url": "https://spam.example/nature.com?from=gov.uk"}, "unknown"),
        ({"url": "https://pubmed.ncbi.nlm.nih.gov/1"}, "academic"),
        ({"url": "https://www.ox.ac.uk/a"}, "academic"),
        ({"doi": "10.1000/a"}, "academic"),
        ({"title": "A", "journal": "Bee World", "volume": "3"}, "academic"),
        ({"title": "A", "journal": "The Daily Bee", "authors": "Staff"}, "unknown"),
        ({"url": "https://de.wikipedia.org/wiki/A"}, "reference"),
        ({"url": "https://apnews.com/article/a"}, "news"),
        ({"url": "https://apnews.com/press-release/a"}, "press release"),
        ({"url": "https://forum.mit.edu/a"}, "forum"),
        ({"url": "https://bees.example/Forum/viewtopic.php?t=1"}, "forum"),
        ({"url": "https://forum.example/a"}, "unknown"),
        ({"url": "https://m.youtube.com/watch?v=1"}, "social"),
        ({"url": "https://www.amazon.de/dp/1"}, "shop"),
        ({"url": "https://docs.aws.amazon.com/a"}, "unknown"),
        ({"url": "http://[bad"}, "unknown"),
    ],
)
def test_the_kind_comes_from_the_address_and_the_records_fields(fields, kind):
    assert kind_of(dedupe([Hit("file", 1, **fields)])[0].candidate, KindLists()) == kind


def test_a_policys_own_lists_come_first():
    [group] = dedupe([Hit("file", 1, url="https://news.epa.gov/a")])
    assert kind_of(group.candidate, KindLists(press_release=("epa.gov",))) == "press release"
