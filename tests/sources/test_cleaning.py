"""Cleaning never changes what a text says."""

import json

import pytest

from rankfilter.domain import addresses, quotes
from rankfilter.reading.fetch import Download
from rankfilter.reading.main_text import main_text
from rankfilter.sources.files import read_file


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("2 x 10<sup>6</sup> of CO<sub>2</sub>", "2 x 10⁶ of CO2"),
        ("10<jats:sup>&minus;3</jats:sup> mol L<sup>-1</sup>", "10⁻³ mol L⁻¹"),
        ("10<sup>0.5</sup> and e<sup><i>x</i></sup>", "10^(0.5) and e^x"),
        ("log<sub>10</sub>5 on the 2<sup>nd</sup> day", "log₁₀5 on the 2nd day"),
        ("<mml:msup><mml:mn>10</mml:mn><mml:mn>6</mml:mn></mml:msup> cells", "10⁶ cells"),
        ('12<sup><a href="#r4">4</a></sup> cost <s>$9</s> $5', "12 cost $5"),
    ],
)
def test_markup_keeps_its_numbers(markup, text):
    assert read_file("a.json", json.dumps({"snippet": markup}).encode()).hits[0].snippet == text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        ("US$45/ton against US$120/ton", "US$45/ton against US$120/ton"),
        ("from 45$ up to 120$ a ton", "from 45$ up to 120$ a ton"),
        (r"$5 million, at $p<0.05$ and $\sim$3 \%", "$5 million, at p<0.05 and ∼3 %"),
        (r"$2 \times 10^{-6}$ of CO$_2$ at 4$^\circ$C", "2 × 10⁻⁶ of CO2 at 4°C"),
        (r"10\textsuperscript{6} or 10$^6$", "10⁶ or 10⁶"),
        (r"\mbox{COVID-19} and \textalpha-wax at \textminus5", "COVID-19 and α-wax at −5"),
        (r"{\it Apis} in \enquote{cold} \LaTeX", "Apis in cold LaTeX"),
    ],
)
def test_latex_keeps_its_signs_and_words(latex, text):
    [hit] = read_file("a.bib", f"@article{{a,\n title = {{{latex}}}\n}}".encode()).hits
    assert hit.title.replace(" ", "") == text.replace(" ", "")


def test_bibtex_joins_inherits_and_needs_no_key():
    text = """@string{w = "Wax "}
        @inproceedings{
          title = w # "and " # {honey #1}, subtitle = {A trial}, crossref = {meeting}}
        @proceedings{meeting, title = {Hive Meeting}, year = 2018}"""
    paper, _ = read_file("a.bib", text.encode()).hits
    assert (paper.title, paper.journal, paper.date) == ("Wax and honey #1: A trial", "Hive Meeting", "2018")


def test_endnote_keeps_raised_text_and_a_doi_behind_a_pii():
    xml = """<xml><records><record><titles>
        <title><style>10</style><style face="superscript">6</style> bees</title></titles>
        <electronic-resource-num>S0140-6736(09)1 [pii]&#xD;10.5555/a.1 [doi]</electronic-resource-num>
        </record></records></xml>"""
    [hit] = read_file("a.xml", xml.encode()).hits
    assert (hit.title, hit.doi) == ("10⁶ bees", "10.5555/a.1")


def test_medline_records_need_no_pmid_and_keep_a_group_among_the_authors():
    first = "PMID- 1\nOWN - NLM\nTI  - Bees\nFAU - Berg, Asa\nAU  - Berg A\nCN  - Golden Comb\n\n"
    eric = "OWN - ERIC\nTI  - Wasps\nOID - EJ1\nLID - http://eric.ed.gov/?id=EJ1\n\n"
    hits = read_file("a.nbib", (eric + first + "TI  - Ants\n\n" + eric).encode()).hits
    assert [(hit.id, hit.title) for hit in hits] == [
        ("EJ1", "Wasps"),
        ("1", "Bees"),
        ("", "Ants"),
        ("EJ1", "Wasps"),
    ]
    assert (hits[0].url, hits[1].authors) == ("http://eric.ed.gov/?id=EJ1", "Berg, Asa; {Golden Comb}")


def test_web_of_science_dates_early_access_and_names_a_damaged_line():
    file = read_file("a.txt", b"FN x\nPT J\nTI Bees\nEA NOV 2019\nER\n\nPT J\nAUBerg, A\nTI Wasps\nER\n")
    assert [(hit.title, hit.date) for hit in file.hits] == [("Bees", "2019-11"), ("Wasps", "")]
    assert "line 8" in file.warnings[0]


def read_page(body, content_type):
    return main_text(Download("https://a.example/", 200, {"content-type": content_type}, body)).text


FILLER = "The bees kept every hive warm through two long winters in the far north of the country."


def test_a_page_keeps_exponents_and_loses_footnotes_and_struck_prices():
    told = (
        'They made 3 × 10<sup>6</sup> trips, lost 12<sup><a href="#r">4</a></sup> and cost <del>$9</del> $5.'
    )
    html = f"<html><meta charset=utf-8><body><article><p>{FILLER}</p><p>{told}</p></article></body></html>"
    text = read_page(html.encode(), "text/html")
    assert "3 × 10⁶ trips, lost 12 and cost $5." in text
    assert [quote.start for quote in quotes.check(text, ["They made 3 × 10"])] == [None]


def pdf(content):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF".encode()


@pytest.mark.parametrize(("up", "down"), [("4 Ts", "0 Ts"), ("110 4 Td", "5 -4 Td")])
def test_a_pdf_keeps_exponents_and_mends_broken_words(up, down):
    lines = (
        f"BT /F 11 Tf 14 TL 60 700 Td ({FILLER} Their perfor-) Tj T* (mance in 10-) Tj T* (20 hives "
        "was 3 x 10) Tj "
        f"/F 7 Tf {up} (6) Tj /F 11 Tf {down} ( trips.) Tj ET"
    )
    text = read_page(pdf(lines), "application/pdf")
    assert text.endswith("Their performance in 10-20 hives was 3 x 10⁶ trips.")
    assert all(
        quote.start for quote in quotes.check(text, ["Their performance in", "Their perfor- mance in"])
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://youtu.be/abc_1?si=x", "https://m.youtube.com/watch?v=abc_1&t=5"),
        ("https://de.m.wikipedia.org/wiki/Honig", "https://de.wikipedia.org/wiki/Honig"),
        ("https://www.ncbi.nlm.nih.gov/pubmed/123", "https://pubmed.ncbi.nlm.nih.gov/123/"),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC9/", "https://pmc.ncbi.nlm.nih.gov/articles/PMC9"),
    ],
)
def test_a_sites_other_hosts_name_the_same_page(one, other):
    assert addresses.url_keys(one) == addresses.url_keys(other)
