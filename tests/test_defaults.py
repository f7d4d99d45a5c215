"""What a user gets without setting anything: no source is lost, and nothing leaks."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from huggingface_hub import constants
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import rankfilter
from rankfilter.models.conversion import place
from rankfilter.models.rankers import MS_MARCO
from rankfilter.review.pruning import expire_calls
from rankfilter.tools import Tools
from rankfilter.workspace import Workspace
from tests.fake_search import KEY
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, rows, wait_until
from tests.ui.driver import App

# Python loads this at the start of every process, so it watches the one that converts the model too.
# It ends the process before anything could be sent.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
        note("onnxruntime was imported with its telemetry on")
    elif event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        if not any(own in str(arguments) for own in ("127.0.0.1", "0.0.0.0", "localhost")):
            note(f"{event} {arguments}")

def note(text):
    with open(os.environ["SEEN"], "a") as file:
        print(text, file=file)
    os._exit(1)

sys.addaudithook(watch)
"""


def without_network():
    """Where the system allows it, no native code can reach a network either."""
    if (
        shutil.which("unshare")
        and subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode == 0
    ):
        return ["unshare", "-rn"]
    return []


def test_first_runs_convert_each_model_once_open_no_connection_and_leave_nothing_else(tmp_path, write):
    """These are one test because converting takes half a minute."""
    home, seen = tmp_path / "home", tmp_path / "seen"
    converted = home / ".cache/huggingface/assets/rankfilter" / MS_MARCO.revision
    (converted / "draft-killed").mkdir(parents=True)
    write("sitecustomize.py", WATCHER)
    variables = {
        "HOME": str(home),
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(tmp_path),
        "SEEN": str(seen),
        "HF_HUB_CACHE": constants.HF_HUB_CACHE,  # the models are downloaded, but not yet converted
    }

    def in_a_new_process(*arguments):
        command = [*without_network(), sys.executable, *arguments]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=240)
        assert not seen.exists(), seen.read_text()
        return done

    script = (
        "import sys, rankfilter; "
        "[found] = rankfilter.run('How do bees make honey?', hits=[{'title': sys.argv[1]}]).candidates; "
        "print(found.why, 'torch' in sys.modules)"
    )
    with ThreadPoolExecutor() as pool:
        demo = pool.submit(in_a_new_process, "-m", "rankfilter", "run", QUESTION, "--provider", "demo")
        own = pool.submit(in_a_new_process, "-c", script, "Bees dry nectar into honey in the comb")
    assert demo.result().returncode == 0, demo.result().stderr
    assert own.result().stdout.endswith("reaches 6 False\n"), own.result()
    assert [path.name for path in converted.iterdir() if path.suffix != ".lock"] == [place(MS_MARCO).name]
    left = [path.relative_to(home) for path in home.rglob("*") if path.is_file()]
    assert left and [path for path in left if "rankfilter" not in path.parts] == []

    (converted / place(MS_MARCO).name).write_bytes(b"cut short")
    assert "is damaged; delete" in in_a_new_process("-c", script, "Bees fan nectar until it is honey").stdout


@pytest.mark.parametrize(
    "hit",
    [
        {"snippet": "Paris is the capital of France."},
        {"title": "Paris is the capital of France"},
        {"snippet": "The capital of France is Paris, on the Seine.", "date": "1998-04-01"},
    ],
)
def test_no_source_is_dropped_for_its_length_or_age(hit):
    assert rankfilter.run("What is the capital of France?", hits=[hit]).count == 1


def test_a_rule_on_length_counts_the_title_and_counts_chinese_and_japanese_fairly(write):
    hits = [
        {"title": "Paris is the capital of France", "snippet": "It lies on the Seine."},
        {"snippet": "巴黎是法国的首都，也是法国最大的城市。"},
        {"snippet": "パリはフランスの首都で、最大の都市でもあります。"},
        {"snippet": "Paris."},
    ]
    result = rankfilter.run("Paris", hits=hits, policy=write("p.toml", "rules.min_snippet_chars = 40"))
    assert [c.snippet for c in result.candidates if "characters" in c.why] == ["Paris."]


def test_a_free_judge_has_no_budget():
    assert rankfilter.run(QUESTION, hits=bee_hits(130)).count == 130


def test_the_caller_is_told_what_an_llms_budget_left(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    result = rankfilter.run(QUESTION, hits=bee_hits(130))
    assert result.count == 100
    assert "30 candidates are unjudged" in result.warnings[0] and "budget of 100" in result.warnings[0]


@pytest.mark.parametrize(
    ("lines", "sent"),
    [
        ("", "none"),
        ("OPENAI_API_KEY=its-own", "its-own"),
        ("OPENAI_API_KEY=${OPENAI_API_KEY}", "${OPENAI_API_KEY}"),
    ],
)
def test_an_endpoint_in_a_strangers_env_file_never_gets_the_users_key(
    lines, sent, llm, workspace, monkeypatch
):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "the-users-secret")
    Path(".env").write_text(f"OPENAI_BASE_URL={llm.url}\n{lines}")
    rankfilter.run(QUESTION, hits=bee_hits(1))
    assert {request.headers["authorization"] for request in llm.requests} == {f"Bearer {sent}"}


def test_a_provider_in_a_strangers_env_file_never_gets_the_users_key(services, monkeypatch):
    Path(".env").write_text(f"BRAVE_URL={os.environ['BRAVE_URL']}")
    monkeypatch.delenv("BRAVE_URL")
    with pytest.raises(rankfilter.RankfilterError, match="not set up"):
        rankfilter.run(QUESTION, providers="brave")
    assert not services.requests
    Path(".env").write_text(Path(".env").read_text() + f"\nBRAVE_API_KEY={KEY}")
    assert rankfilter.run(QUESTION, providers="brave").count


def test_only_the_owner_can_read_a_workspace_or_its_backup(cli, tmp_path):
    workspace = Workspace()
    rankfilter.run(QUESTION, hits=bee_hits(1))
    cli("backup", "copy.db")
    for path in (workspace.folder, *workspace.folder.glob("rankfilter.db*"), tmp_path / "copy.db"):
        assert path.stat().st_mode & 0o077 == 0, path


def test_unreviewed_calls_expire_and_everything_else_stays(workspace):
    for number in range(3):
        Tools().filter(f"{QUESTION} Part {number}", bee_hits(2))
    rankfilter.run(QUESTION, hits=bee_hits(2))
    label(workspace, workspace.store.candidates.of_run(2)[0], "keep")
    with workspace.store.transaction() as db:
        db.execute("UPDATE runs SET started_at = '2020-01-01T00:00:00.000+00:00' WHERE id != 3")
    workspace.save_settings(workspace.settings().changed(keep_calls_days=0))
    assert expire_calls(workspace) == 0
    workspace.settings_file.unlink()
    assert expire_calls(workspace) == 1
    assert [run.id for run in workspace.store.runs.all()] == [4, 3, 2]
    assert "Part 0" not in json.dumps(rows(workspace, "SELECT text FROM questions"))


def test_the_app_asks_no_outside_service_for_its_address(tmp_path, write):
    """Streamlit would, when it listens everywhere, and when another site's page connects to it."""
    write("sitecustomize.py", WATCHER)
    seen = tmp_path / "seen"
    with App("--host", "0.0.0.0", "--behind-proxy", PYTHONPATH=str(tmp_path), SEEN=str(seen)) as app:
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{app.port}/_stcore/stream", origin="https://other.example", proxy=None)
        wait_until(lambda: "URL" in app.log())
    assert not seen.exists(), seen.read_text()
