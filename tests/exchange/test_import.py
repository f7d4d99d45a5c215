import json

import pytest

from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Label
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.support.progress import Cancelled
from tests.support import NO_JUDGE, QUESTION, bee_hits, labelled_rows, rows, run_hits


def labels(cli):
    return {
        record["title"]: record["label"]
        for record in map(json.loads, cli("export", "--format", "jsonl").stdout.splitlines())
    }


def test_the_usual_spellings_map_and_any_other_value_is_reported_by_its_row(cli, write):
    spellings = {
        "1": "keep",
        "0": "drop",
        "Yes": "keep",
        "no": "drop",
        "INCLUDE": "keep",
        "exclude": "drop",
        "relevant": "keep",
        "irrelevant": "drop",
        "4471": None,
        "": None,
    }
    text = "title,Included,judge_score\n" + "".join(
        f"T{value},{value},{'high' * (value == 'no')}\n" for value in spellings
    )
    done = cli("import", write("a.csv", text), "--question", QUESTION)
    assert labels(cli) == {f"T{value}": meaning for value, meaning in spellings.items()}
    assert "'4471' is not a label" in done.stderr and "row 10" in done.stderr
    assert "'high' is not a whole score from 0 to 10, so row 5" in done.stderr


def test_importing_twice_adds_nothing_and_a_changed_label_is_counted(workspace, cli, write):
    file = labelled_rows(6, questions=2)
    assert (
        "6 candidates, 6 labels and 6 judge's scores, for 2" in cli("import", write("a.jsonl", file)).stdout
    )
    assert "0 candidates, 0 labels and 0 judge's" in cli("import", write("b.jsonl", file[::-1])).stdout
    assert "1 of those labels replace" in cli("import", write("a.jsonl", [file[0] | {"label": "yes"}])).stdout
    assert rows(workspace, "SELECT (SELECT count(*) FROM runs), count(*) FROM labels") == [(2, 7)]


def test_labels_reach_an_earlier_run_and_duplicates_that_disagree_are_a_conflict(workspace, cli, write):
    one, other = bee_hits(2)
    run_hits(workspace, [one, other])
    file = write("a.jsonl", [one | {"label": True}, other | {"label": 1}, other | {"label": 0}])
    for added in (3, 0):
        assert f"0 candidates, {added} labels" in cli("import", file, "--question", QUESTION).stdout
    assert load(workspace.store, 1).standings.labels.tolist() == [Label.KEEP, Label.CONFLICT]


def test_asreview_s_notes_are_labels(cli, write):
    cli(
        "import",
        write("a.ris", "TY  - JOUR\nTI  - Bees\nN1  - ASReview_irrelevant\nER  - \n"),
        "--question",
        QUESTION,
    )
    assert labels(cli) == {"Bees": "drop"}


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("title,label\nA,1\n", (), "names no question"),
        ("question,title,label\nQ,A,1\n,B,1\n", (), "row 3"),
        ("question,title,decision\nQ,A,keep\n", (), "no column label"),
        ("question,title,label\nQ,A,1\n", ("--label-column", "vote"), "no column vote"),
        (f"question,title,label\nQ,A,1\n{'Q' * 3000},B,1\n", (), "longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_used_stores_nothing(workspace, cli, write, text, options, words):
    done = cli("import", write("a.csv", text), *options)
    assert (done.exit_code, rows(workspace, "SELECT * FROM runs")) == (1, []) and words in done.stderr


def test_an_import_gives_embedding_scores_to_a_run_that_was_cut_off_without_them(workspace, cli, write):
    def stop(activity, *_):
        if activity == "Embedding":
            raise Cancelled

    file = labelled_rows(6)
    sources = [records_source(file)]
    with pytest.raises(Cancelled):
        run_pipeline(begin(workspace, file[0]["question"], sources, NO_JUDGE, "api", stop), sources)
    cli("import", write("a.jsonl", file))
    assert len(workspace.store.candidates.closeness(1)) == 6
