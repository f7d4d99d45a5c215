import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest

from rankfilter import RankfilterError
from rankfilter.sources.files import read_file
from rankfilter.support import decoding

RIS = """\
TY  - JOUR
AU  - Berg, A.
AU  - Ito, K.
TI  - Honey in cold
      climates
AB  - Bees dry nectar.
PY  - 2019
JO  - Hive Studies
VL  - 4
SP  - 10
EP  - 19
DO  - 10.1000/hive.4
ER  -

TY  - RPRT
T1  - Λιμάνια
UR  - https://a.example/ports
ER  -
"""


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_keeps_text_as_text_and_reports_rows_as_excel_numbers_them():
    rows = [["My search"], [], ["ID", "Title", "Date"], ["007", 1984, date(2025, 4, 3)], [8], [9, "NA", 2020]]
    file = read_file("a.xlsx", workbook(Notes=[["Searched on Monday"]], Hits=rows))
    assert [(h.id, h.title, h.date) for h in file.hits] == [
        ("007", "1984", "2025-04-03"),
        ("9", "NA", "2020"),
    ]
    assert "the sheet Notes" in file.warnings[0] and "row 5 had no title" in file.warnings[1]


def test_every_sheet_of_records_is_read():
    file = read_file("a.xlsx", workbook(One=[["title"], ["A"]], Two=[["Name"], ["B"]]))
    assert [hit.title for hit in file.hits] == ["A", "B"]


def test_a_damaged_or_oversized_workbook_is_refused():
    sound = workbook(One=[["title"], ["A"]])
    with pytest.raises(RankfilterError, match=r"damaged|zip archive"):
        read_file("a.xlsx", sound[: len(sound) // 2])
    large = io.BytesIO(sound)
    with zipfile.ZipFile(large, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(decoding.MAX_BYTES))
    with pytest.raises(RankfilterError, match="unpacks to more than"):
        read_file("a.xlsx", large.getvalue())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ris", RIS.encode()),
        ("a.ris", RIS.replace("AB  - ", "AB\xa0\xa0–\xa0").encode()),
        ("a.txt", RIS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.ris", ("Provider: a database\n\n" + RIS).encode("utf-16")),
    ],
)
def test_ris(name, content):
    paper, report = read_file(name, content).hits
    assert (paper.title, paper.snippet, paper.date) == ("Honey in cold climates", "Bees dry nectar.", "2019")
    assert paper.citation == "Berg, A.; Ito, K., Hive Studies 4:10-19"
    assert paper.link == "https://doi.org/10.1000/hive.4"
    assert (report.title, report.url) == ("Λιμάνια", "https://a.example/ports")


def test_a_ris_record_without_its_end_is_not_lost_silently():
    file = read_file("a.ris", RIS.replace("ER  -\n", "").encode())
    assert [hit.title for hit in file.hits] == ["Honey in cold climates", "Λιμάνια"]


def test_a_list_of_urls_reports_the_line_that_is_none():
    file = read_file("a.txt", b"https://a.example/x,y\n\nhttps://b.example\nsee also\nhttps://c.example\n")
    assert [hit.url for hit in file.hits] == [
        "https://a.example/x,y",
        "https://b.example",
        "https://c.example",
    ]
    assert "line 4" in file.warnings[0]


@pytest.mark.parametrize(
    "reply",
    [
        {"searchParameters": {"q": "bees"}, "organic": [{"title": "A", "link": "https://a.example"}]},
        {"kind": "customsearch#search", "items": [{"title": "A", "link": "https://a.example"}]},
    ],
)
def test_saved_replies_of_services_that_have_no_client(reply):
    [hit] = read_file("a.json", json.dumps(reply).encode()).hits
    assert (hit.title, hit.url) == ("A", "https://a.example")


def test_preview_prints_each_record_before_grouping(cli, write):
    done = cli(
        "preview", write("a.csv", "title,url,id\n2024,https://a.example,007\n2024,https://a.example,\n,,3\n")
    )
    record = {"id": "007", "title": "2024", "snippet": "", "url": "https://a.example", "date": None}
    assert list(map(json.loads, done.stdout.splitlines())) == [record, record | {"id": None}]
    assert "row 4" in done.stderr
