import csv
import io
import json

import ir_measures
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter.support.spreadsheet import RISKY_STARTS, guard, unguard
from tests.support import LLM_JUDGE, bee_hits, label, rows, run_hits


def test_an_export_has_every_candidate_once_with_its_labels(workspace, cli):
    candidates = run_hits(workspace, bee_hits(51)).findings.candidates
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


@pytest.mark.parametrize("options", [(), ("--per-reviewer",)])
@pytest.mark.parametrize("format_", ["csv", "xlsx", "jsonl", "ris"])
def test_an_export_reads_back_unchanged_here_and_elsewhere(workspace, llm, cli, format_, options):
    odd = {
        "id": "007",
        "title": "=1+1",
        "snippet": '-5 °C, "cold"\n港口',
        "url": "https://a.example/?x=1",
        "date": "2024-03",
    }
    paper = {
        "title": "'=Bees",
        "doi": "10.1000/a",
        "authors": "Berg, A.; Ito, K.",
        "journal": "Hives",
        "volume": "4",
        "pages": "1-9",
    }
    first, second, third = run_hits(
        workspace, [odd, paper, *bee_hits(1)], LLM_JUDGE.changed(min_embedding=0), '"heat pump"'
    ).findings.candidates
    for candidate, value, reviewer in (
        (first, "keep", "a"),
        (second, "drop", "a"),
        (second, "keep", "b"),
        (third, "unsure", "b"),
    ):
        label(workspace, candidate, value, reviewer)
    label(workspace, first, "@home", "a", "note")
    cli("export", "--format", format_, "--output", f"out.{format_}", *options)
    assert cli("import", f"out.{format_}").stdout.startswith(
        "Added 0 candidates, 0 labels and 0 judge's scores"
    )
    assert rows(workspace, "SELECT count(*) FROM labels") == [(5,)]

    def exported(*where):
        found = map(json.loads, cli("export", "--format", "jsonl", *options, *where).stdout.splitlines())
        derived = ("decision", "why", "origin", "labelled_at")
        return [{name: value for name, value in record.items() if name not in derived} for record in found]

    cli("import", f"out.{format_}", "--workspace", "other")
    assert exported("--workspace", "other") == exported()
    assert odd.items() <= next(record for record in exported() if record["id"] == "007").items()


def test_filters_rows_for_each_reviewer_and_qrels(workspace, cli):
    candidates = run_hits(workspace, bee_hits(53)).findings.candidates
    for candidate in candidates[:51]:
        label(workspace, candidate, "drop")
    label(workspace, candidates[0], "keep", "second person")
    label(workspace, candidates[51], "keep", "second person")
    run_hits(workspace, bee_hits(1), question="Another")
    for options, count in (
        ((), 54),
        (("--per-reviewer",), 53),
        (("--label", "any"), 52),
        (("--label", "conflict"), 1),
        (("--reviewer", "second person"), 2),
        (("--question", "another?"), 1),
    ):
        assert len(cli("export", "--format", "jsonl", *options).stdout.splitlines()) == count
    qrels = ir_measures.read_trec_qrels(cli("export", "--format", "qrels").stdout)
    assert {(q.query_id, q.doc_id): q.relevance for q in qrels} == {
        ("1", f"h{n}"): int(n == 51) for n in range(1, 52)
    }
    assert (
        len(list(ir_measures.read_trec_qrels(cli("export", "--format", "qrels", "--per-reviewer").stdout)))
        == 53
    )


def test_no_cell_becomes_a_formula(workspace, cli):
    [candidate] = run_hits(
        workspace, [{"id": "+1", "title": "=1+1", "snippet": "@SUM(A1)"}]
    ).findings.candidates
    label(workspace, candidate, "-2+3", field="note")
    [row] = csv.DictReader(io.StringIO(cli("export", "--format", "csv").stdout))
    assert [row[name] for name in ("id", "title", "snippet", "note")] == [
        "'+1",
        "'=1+1",
        "'@SUM(A1)",
        "'-2+3",
    ]
    cli("export", "--format", "xlsx", "--output", "out.xlsx")
    assert {cell.data_type for row in openpyxl.load_workbook("out.xlsx").active for cell in row} == {"s", "n"}


@given(st.text("'=+-@\"a\t"))
def test_guarding_a_cell_loses_nothing(text):
    assert unguard(guard(text)) == text


def test_an_export_cannot_overwrite_the_database(workspace, cli):
    run_hits(workspace, bee_hits(1))
    assert cli("export", "--format", "csv", "--output", workspace.folder / "rankfilter.db").exit_code == 1
    assert "Honey note" in cli("export", "--format", "csv").stdout


@given(st.text("'=+-@\t\r a1", max_size=4))
def test_the_quick_check_for_formulas_misses_none(cell):
    assert guard(cell) == cell or cell[0] in RISKY_STARTS
