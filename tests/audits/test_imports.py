"""What an import may and may not certify."""

import json

import pytest

import rankfilter
from rankfilter.audits import audit
from rankfilter.decisions.certificate_status import resting_on
from rankfilter.decisions.pool import Pool
from rankfilter.domain.promises import Terms
from tests.support import LLM_JUDGE, QUESTION, bee_hits, labelled_rows

# The judge ranks the only two keeps of a list third and last.
RESULTS = bee_hits(6, [9, 8, 7, 6, 5, 2].__getitem__)
KEEPS = ("h2", "h5")
REFERENCES = bee_hits(10, lambda _: 9)[6:]


def ask(number):
    return rankfilter.run(f"{QUESTION} Part {number}", hits=RESULTS)


@pytest.mark.parametrize("promise", ["enough", "future"])
def test_a_draw_is_a_whole_list_so_the_promise_holds_on_new_questions(workspace, llm, cli, write, promise):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    rows = []
    for number in range(10, 70, 2):
        ask(number)
        for hit in RESULTS + REFERENCES:
            wanted = hit["id"] in KEEPS or hit in REFERENCES
            rows.append(
                hit | {"question": f"{QUESTION} Part {number}", "label": "keep" if wanted else "drop"}
            )
    cli("import", write("a.jsonl", rows), "--independent")
    done = cli("calibrate", "--promise", promise, "--apply")
    assert json.loads(done.stdout)["certified"] and "teach nothing" in done.stderr
    results = [ask(number) for number in range(11, 51, 2)]
    found = sum(source.id in KEEPS for result in results for source in result.sources)
    assert {result.promise for result in results} == {promise}
    assert found >= 0.9 * len(results) * (1 if promise == "enough" else len(KEEPS))


def test_a_certificate_that_drew_leftovers_is_withdrawn(workspace, llm, cli, write, monkeypatch):
    """Format 2 could issue one."""
    store = workspace.store
    store.policies.activate(LLM_JUDGE, "first")
    for number in range(30):
        ask(number)
    rows = [
        hit | {"question": f"{QUESTION} Part {n}", "label": "keep"} for n in range(30) for hit in REFERENCES
    ]
    cli("import", write("a.jsonl", rows), "--independent")
    with monkeypatch.context() as patch:
        imports = Pool.of_runs(store, [run for run in store.runs.all() if run.origin == "import"])
        patch.setattr(audit, "_whole_lists", lambda *_: imports)
        patch.setattr(type(store.runs), "has_a_list_before", lambda *_: False)
        assert json.loads(cli("calibrate", "--promise", "enough", "--apply").stdout)["top_n"] == 1
    cli("import", write("b.jsonl", labelled_rows(1)))  # any new label has its standing checked again
    result = ask("new")
    assert result.calibration == "none" and "an import had added" in result.warnings[-1]
    assert "Audit 2 needs" in cli("calibrate", "--promise", "enough").stdout


def test_known_references_alone_are_no_list(workspace, cli, write):
    rows = [
        hit | {"question": f"{QUESTION} Part {n}", "label": "keep"} for n in range(3) for hit in REFERENCES
    ]
    cli("import", write("a.jsonl", rows), "--independent")
    pool = Pool.of_runs(workspace.store, workspace.store.runs.all())
    assert not len(audit.plan(workspace.store, pool, LLM_JUDGE, Terms("enough", 0.6, 0.75, 3)).pool)


def test_an_imported_judge_is_certified_and_its_labels_say_that_it_rests_on_them(workspace, cli, write):
    cli("import", write("a.jsonl", labelled_rows(160)), "--independent", "--judge-name", "mine")
    found = json.loads(cli("calibrate", "--judge", "mine").stdout)
    assert (found["certified"], found["judge"]) == (True, "file:mine")
    assert (
        len(resting_on(workspace.store, 1, workspace.store.candidates.of_run(1))) == found["labels"]["used"]
    )


def test_after_a_plain_import_there_is_an_audit_to_start(cli, write):
    cli("import", write("a.jsonl", labelled_rows(160)))
    assert "Audit 1 needs 61 more keeps" in cli("calibrate").stdout
