import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter.sources.files import read_file
from rankfilter.spreadsheet import guard, unguard
from tests.support import bee_hits, label, run_hits


def test_an_export_has_every_candidate_once_with_its_labels(workspace, cli):
    candidates = run_hits(workspace, bee_hits(51)).scored.candidates
    for candidate in candidates:
        label(workspace, candidate, "drop")
    label(workspace, candidates[0], "keep", "second")
    label(workspace, candidates[1], "paywalled", field="note")
    run_hits(workspace, bee_hits(2))

    records = [json.loads(line) for line in cli("export", "--format", "jsonl").stdout.splitlines()]
    by_id = {record["id"]: record for record in records}
    assert len(records) == len(by_id) == 51
    fields = ("label", "reviews", "note", "decision", "run")
    assert [by_id["h0"][field] for field in fields] == [None, "first: drop; second: keep", None, "keep", 2]
    assert [by_id["h1"][field] for field in fields] == ["drop", "first: drop", "paywalled", "drop", 2]
    assert len(cli("export", "--format", "jsonl", "--run", 2).stdout.splitlines()) == 2


@pytest.mark.parametrize("format_", ["csv", "jsonl"])
def test_an_export_reads_back_unchanged(workspace, cli, tmp_path, format_):
    hit = {
        "id": "007",
        "title": "=1+1",
        "snippet": '-5 °C, "cold"\n港口',
        "url": "https://a.example/?x=1",
        "date": "2024",
    }
    run_hits(workspace, [hit], question='"heat pump"')
    output = tmp_path / f"out.{format_}"
    assert cli("export", "--format", format_, "--output", output).stdout == ""
    file = read_file(output.name, output.read_bytes())
    assert {field: getattr(file.hits[0], field) for field in hit} == hit
    assert file.questions == ('"heat pump"',)


def test_no_cell_becomes_a_formula(workspace, cli):
    [candidate] = run_hits(
        workspace, [{"id": "+1", "title": "=1+1", "snippet": "@SUM(A1)"}]
    ).scored.candidates
    label(workspace, candidate, "-2+3", field="note")
    [row] = csv.DictReader(io.StringIO(cli("export", "--format", "csv").stdout))
    assert [row[name] for name in ("id", "title", "snippet", "note")] == [
        "'+1",
        "'=1+1",
        "'@SUM(A1)",
        "'-2+3",
    ]


@given(st.text("'=+-@\"a\t"))
def test_guarding_a_cell_loses_nothing(text):
    assert unguard(guard(text)) == text


def test_an_export_cannot_overwrite_the_database(workspace, cli):
    run_hits(workspace, bee_hits(1))
    assert cli("export", "--format", "csv", "--output", workspace.folder / "rankfilter.db").exit_code == 1
    assert "Honey note" in cli("export", "--format", "csv").stdout
