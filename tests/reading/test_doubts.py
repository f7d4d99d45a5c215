"""A page that turns us away, or a doubtful date, must change no decision."""

import pytest

from rankfilter.reading.fetch import Download, PageError
from rankfilter.reading.main_text import main_text

TEXT = "<p>" + "Bees dry the nectar in the comb for some days, and then they cap it with wax. " * 5 + "</p>"
OLD = "<time datetime='2012-03-04'>4 March 2012</time>"
PUBLISHED = "<meta property='article:published_time' content='2012-03-04T10:00:00Z'>"


def page(body, head=""):
    html = f"<html><head>{head}</head><body>{body}</body></html>"
    return main_text(Download("https://a.example/bees", 200, {}, html.encode()))


@pytest.mark.parametrize(
    ("head", "body", "expected"),
    [
        ("", f"<article>{OLD}{TEXT}</article>", "2012-03-04"),
        (PUBLISHED, TEXT, "2012-03-04"),
        ("", f"<article>{TEXT}</article><aside>{OLD}</aside>", ""),
        ("", f"{TEXT}<div class='related-posts'>{OLD}</div><footer>{OLD}</footer>", ""),
        ("<meta property='og:image' content='https://a.example/2012/03/04/a.jpg'>", TEXT, ""),
        (PUBLISHED + "<meta property='article:modified_time' content='2025-06-07'>", TEXT, "2025-06-07"),
        (PUBLISHED, f"{TEXT}<footer>Last updated on 7 June 2025</footer>", "2025-06-07"),
    ],
    ids=range(7),
)
def test_a_page_has_only_the_date_that_it_declares(head, body, expected):
    assert page(body, head).date == expected


@pytest.mark.parametrize(
    ("head", "text"),
    [
        ("", "One moment, please, while we check your browser. This takes a few seconds, and is automatic."),
        (
            "",
            "Bees had a hard winter, keepers say, and the worst is to come. Subscribe today to keep reading.",
        ),
        (
            "",
            "We and our partners use cookies. They help us to run the site. You may reject all of them. "
            * 12,
        ),
        (
            "<meta http-equiv='refresh' content='0; url=/new'>",
            "What you are looking for now lives at another address, to which your browser will take you.",
        ),
    ],
    ids=range(4),
)
def test_a_wall_is_no_text(head, text):
    with pytest.raises(PageError, match="turned us away"):
        page(f"<p>{text}</p>", head)


def test_an_article_under_a_cookie_notice_is_read():
    assert "nectar" in page(f"<p>We use cookies.</p><article>{TEXT * 3}</article>").text
