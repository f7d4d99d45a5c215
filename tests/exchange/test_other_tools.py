"""Labels that come from other tools, and ours on their way out and back."""

import csv
import io
import json
import tempfile

import pytest
import rispy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rankfilter.decisions.snapshot import load
from rankfilter.review.agreement import agreements
from rankfilter.workspace import Workspace
from tests.support import QUESTION, bee_hits, label, rows, run_hits


def reviews(cli, *options):
    found = map(
        json.loads, cli("export", "--format", "jsonl", "--per-reviewer", *options).stdout.splitlines()
    )
    return {(r["title"], r["reviewer"]): (r["label"], r["note"], r["drop_reason"]) for r in found}


@pytest.fixture
def imported(cli, write):
    return lambda name, text, *options: cli("import", write(name, text), "--question", QUESTION, *options)


def test_an_unknown_scale_stores_nothing_until_every_value_is_mapped(workspace, cli, imported):
    text = "title,label\nA,1\nB,0\nC,-1.0\n"
    for options in ((), ("--label-map", "-1=drop")):
        done = imported("a.csv", text, *options)
        assert (done.exit_code, rows(workspace, "SELECT * FROM runs")) == (1, [])
        assert "--label-map" in done.stderr
    imported("a.csv", text, *(f"--label-map={pair}" for pair in ("-1=drop", "0=none", "1=unsure")))
    assert {title: said[0] for (title, _), said in reviews(cli).items()} == {"A": "unsure", "C": "drop"}


def test_two_columns_that_could_be_the_label_need_a_choice(cli, imported):
    text = "title,label,included,Annotator,Comment\nA,1,0,Ann,fine\n"
    assert "label and included" in imported("a.csv", text).stderr
    imported("a.csv", text, "--column", "label=included")
    assert reviews(cli) == {("A", "Ann"): ("drop", "fine", None)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "title,notes,included,asreview_label,asreview_note,asreview_user_name\n"
            "A,Cited by 3,1,0,too old,Ann\nB,Cited by 2,1,,,\n",
        ),
        (
            "a.ris",
            'TY  - JOUR\nTI  - A\nN1  - Cited by 3\nN1  - ASReview_irrelevant\nN1  - asreview_note: "too '
            'old"\n'
            'N1  - asreview_user_name: "Ann"\nER  - \nTY  - JOUR\nTI  - B\nN1  - ASReview_not_seen\nER  - \n',
        ),
    ],
)
def test_asreview_comes_in_whole(cli, imported, name, text):
    imported(name, text)
    assert reviews(cli) == {("A", "Ann"): ("drop", "too old", None)}


RAYYAN = (
    'Cited by 2 | RAYYAN-INCLUSION: {"Åsa"=>"Excluded", "Ben"=>"Maybe", "Cy"=>true} | RAYYAN-LABELS: wax | '
    'RAYYAN-EXCLUSION-REASONS: wrong topic,old | USER-NOTES: {"Ben"=>["Ask \\"Cy\\" | Åsa", "soon"]}'
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'title,notes\nA,"{}"\nB,Cited by 1\n'.format(RAYYAN.replace('"', '""'))),
        ("a.ris", f"TY  - JOUR\nTI  - A\nN1  - {RAYYAN}\nER  - \n"),
    ],
    ids=["csv", "ris"],
)
def test_rayyan_comes_in_whole_and_once(cli, imported, name, text):
    imported(name, text)
    assert reviews(cli) == {
        ("A", "Åsa"): ("drop", None, "wrong topic,old"),
        ("A", "Ben"): ("unsure", 'Ask "Cy" | Åsa; soon', None),
        ("A", "Cy"): ("keep", None, None),
        ("A", "imported"): (None, "Labels in Rayyan: wax", None),
    }
    assert "0 candidates, 0 labels" in imported(name, text).stdout


def test_a_note_in_an_export_of_the_first_release_goes_to_nobody_else(cli, imported):
    imported("a.csv", "title,label,note,reviews\nA,,Too old,Ann: keep; Ben: drop\n")
    assert reviews(cli)["A", "Ann"] == ("keep", None, None) and reviews(cli)["A", "imported"][1] == "Too old"


def test_one_reviewers_export_has_only_their_word(workspace, cli):
    [candidate] = run_hits(workspace, bee_hits(1)).findings.candidates
    label(workspace, candidate, "unsure", "Ann")
    label(workspace, candidate, "drop", "Ben")
    label(workspace, candidate, "Too old", "Ben", "note")
    [row] = csv.DictReader(io.StringIO(cli("export", "--format", "csv", "--reviewer", "Ann").stdout))
    assert (row["label"], row["note"], row["reviews"]) == ("unsure", "", "Ann: unsure")


def test_other_readers_get_all_of_our_ris(workspace, cli):
    [candidate] = run_hits(workspace, [{"title": "A", "snippet": "One.\nER  - Two."}]).findings.candidates
    label(workspace, candidate, "First line\nTI  - second", field="note")
    [entry] = rispy.loads(cli("export", "--format", "ris").stdout)
    assert (entry["title"], entry["abstract"]) == ("A", "One. ER - Two.")
    [note] = entry["notes"]
    assert json.loads(note.removeprefix("rankfilter "))["note"] == "First line\nTI  - second"


WORDS = st.lists(
    st.sampled_from(["NA", "=1", "\n", "; Ann: ", '"', "é", "<b>x</b>", "\u2028", "keep"]), max_size=4
)
STEP = st.tuples(
    st.integers(0, 1),
    st.sampled_from(["Ann", "Ben; Ann: keep", "Ö"]),
    st.sampled_from(["keep", "drop", "unsure", "", "note", "pin", "rule keep", "rule drop"]),
    WORDS.map(lambda words: "".join(words).strip()),
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(STEP, min_size=1, max_size=12), st.sampled_from(["csv", "xlsx", "jsonl", "ris"]), st.booleans()
)
def test_an_export_reads_back_whole(cli, steps, format_, per_reviewer):
    def state(workspace):
        snapshot = load(workspace.store, 1)
        titles = [candidate.title for candidate in snapshot.findings.candidates]
        said = {
            (
                titles[index],
                e.reviewer,
                e.is_ruling,
                e.label,
                e.note,
                e.drop_reason,
                bool(e.pin),
                e.label and e.overruled,
            )
            for index, events in snapshot.standings.events.items()
            for e in events
            if e.label or e.note or e.pin
        }
        return said, repr(agreements(snapshot.standings.events.values()))

    with tempfile.TemporaryDirectory() as folder, Workspace(f"{folder}/a") as here:
        candidates = run_hits(here, bee_hits(2)).findings.candidates
        label(here, candidates[0], "keep", "Zed")
        for index, reviewer, action, text in steps:
            if action in ("note", "pin"):
                label(here, candidates[index], text, reviewer, action)
            else:
                origin, reason = (
                    "ruling" if "rule" in action else "table",
                    " ".join(text.split()) * ("drop" in action),
                )
                label(
                    here,
                    candidates[index],
                    action.removeprefix("rule "),
                    reviewer,
                    origin=origin,
                    drop_reason=reason,
                )
        path, options = f"{folder}/out.{format_}", ["--per-reviewer"] * per_reviewer
        cli("export", "--format", format_, "--output", path, "--workspace", here.folder, *options)
        for _ in range(2):
            done = cli("import", path, "--workspace", f"{folder}/b")
        assert " 0 labels" in done.stdout
        with Workspace(f"{folder}/b") as there:
            assert state(there) == state(here)
