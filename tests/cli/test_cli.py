import json

import pytest

import rankfilter
from tests.support import NO_JUDGE, QUESTION, bee_hits, labelled_rows


def test_run_prints_the_context_and_logs_the_stages(cli, write):
    hits = bee_hits(2)
    one, other = write("one.jsonl", hits), write("other.json", json.dumps(hits[:1]))
    cli("policy", "set", write("p.toml", NO_JUDGE.to_toml()))
    done = cli("run", QUESTION, "--from", one, "--from", other, "--all")
    context = json.loads(done.stdout)
    assert (done.exit_code, context["count"], context["policy"]) == (0, 2, 2)
    assert "stage=gather surviving=3" in done.stderr and "stage=embed surviving=2" in done.stderr
    assert list(context["sources"][0]) == [
        "url",
        "title",
        "summary",
        "relevance",
        "note",
        "date",
        "site",
        "kind",
        "score",
        "new",
        "reviewer_note",
        "id",
        "ids",
        "language",
        "flags",
        "criteria",
        "fields",
    ]
    [group] = [candidate for candidate in context["candidates"] if len(candidate["hits"]) == 2]
    assert list(group) == [
        *(
            "url",
            "title",
            "snippet",
            "date",
            "embedding_score",
            "judge_score",
            "reason",
            "decision",
            "why",
            "hits",
        ),
        *(
            "site",
            "kind",
            "score",
            "new",
            "reviewer_note",
            "id",
            "ids",
            "language",
            "flags",
            "criteria",
            "fields",
            "labelled",
        ),
    ]
    assert group["hits"] == [
        {
            "source": name,
            "id": "h0",
            "url": hits[0]["url"],
            "rank": 1,
            "query": None,
            "grouped_by": "same address",
        }
        for name in (one.name, other.name)
    ]
    elsewhere = rankfilter.run(QUESTION, files=[one, other], policy="p.toml", workspace="other")
    assert elsewhere.context(candidates=True) == context
    assert "candidates" not in json.loads(cli("run", QUESTION, "--from", one).stdout)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["run", " ? ", "--provider", "demo"], 1, "question is empty"),
        (["run", "x" * 2001, "--provider", "demo"], 1, "limit of 2,000"),
        (["run", QUESTION], 1, "No source answered. ddgs failed"),
        (["run"], 2, "Missing argument"),
        (["run", QUESTION, "--results", "0"], 1, "1 to 1,000"),
        (["preview", "missing.csv"], 1, "check the path"),
        (["index", "notes"], 1, "nothing to index"),
        (["run", QUESTION, "--from", "missing.csv"], 1, "check the path"),
        (["run", QUESTION, "--from", "."], 1, "check the path"),
        (["run", QUESTION, "--provider", "nobody"], 1, "use one of bing"),
        (["run", QUESTION, "--provider", "demo", "--policy", "strict"], 1, "web or literature"),
        (["policy", "use", "9" * 30], 1, "no policy"),
        (["export", "--format", "csv", "--run", "4"], 1, "no run 4"),
        (["export", "--format", "csv", "--output", "missing/out.csv"], 1, "Cannot write"),
        (["app", "--host", "0.0.0.0"], 1, "no sign-in"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_sentence(cli, arguments, status, words):
    done = cli(*arguments)
    assert (done.exit_code, done.stdout) == (status, "")
    assert words in done.stderr.splitlines()[-1]


def test_the_workspace_option_stands_before_or_after_the_command(cli):
    cli("--workspace", "chosen", "policy", "set", "literature")
    assert "Policy 2" in cli("policy", "show", "--workspace", "chosen").stdout
    assert "Policy 1" in cli("policy", "show").stdout


def test_help_loads_no_library(python):
    done = python("-X", "importtime", "-m", "rankfilter", "run", "--help")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "--from" in done.stdout and "click" in imported
    assert imported.isdisjoint({"numpy", "pandas", "onnxruntime", "torch", "streamlit", "openai", "pydantic"})


def test_output_is_utf8_in_any_locale(python, write):
    hits, policy = write("hits.jsonl", [{"title": "港口"}]), write("p.toml", NO_JUDGE.to_toml())
    command = ("-m", "rankfilter", "run", QUESTION, "--from", hits, "--policy", policy, "--all")
    done = python(*command, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert json.loads(done.stdout)["candidates"][0]["title"] == "港口"


def test_nan_is_no_share(cli):
    for command in (("calibrate", "--recall"), ("check", "a", "--min-recall"), ("fixture", "a", "--split")):
        assert cli(*command, "nan").exit_code == 2


def test_no_control_character_reaches_the_terminal(cli, write):
    title = "Honey \x9b31m"
    file = write(
        "a\x9b.jsonl",
        [row | {"title": title + str(n), "date": "\x9b"} for n, row in enumerate(labelled_rows(4))],
    )
    for command in (
        ("preview", file),
        ("run", title, "--from", file, "--all"),
        ("batch", file),
        ("import", file),
        ("calibrate",),
        ("preview", "\x9b"),
    ):
        assert "\x9b" not in cli(*command).output
    assert json.loads(cli("preview", file).stdout.splitlines()[0])["title"] == f"{title}0"
