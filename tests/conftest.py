import json
import os
import shutil
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from rankfilter.cli import main
from rankfilter.llm import chat
from rankfilter.models.onnx_model import OnnxModel
from rankfilter.sources.providers import http, registry
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import Settings
from tests.fake_llm import FakeLlm
from tests.fake_search import KEY, KEY_VARIABLES, SERVICES, FakeSearch
from tests.fake_site import FakeSite
from tests.prepare_models import prepare_models
from tests.seeding import seed_orders
from tests.support import closed_port

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.register_profile("fuzz", database=None, deadline=None, max_examples=40_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


# Every write to a workspace waits for the disk, so tests keep theirs in memory where there is room.
if Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 4 * 2**30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.fixture(scope="session", autouse=True)
def models():
    """Prepare the real models, and let all tests share each one's output for a text."""
    prepare_models()
    remembered = lru_cache(maxsize=5_000)(OnnxModel.run)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(OnnxModel, "run", lambda model, text: remembered(model, text).copy())
        yield


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's workspace or keys, and every service is a closed port on loopback."""
    for name in [
        name for name in os.environ if name.startswith("OPENAI_") or name.endswith(("_API_KEY", "_PASSWORD"))
    ]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RANKFILTER_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{closed_port()}/v1")
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed_port()}")
    for name in registry.names():
        monkeypatch.setenv(registry.address_variable(name), f"http://127.0.0.1:{closed_port()}")
    monkeypatch.setattr(http, "PAUSES", (0.01, 0.01))
    monkeypatch.setattr(chat, "PAUSES", (0.01,) * len(chat.PAUSES))
    monkeypatch.chdir(tmp_path)
    seed_orders(monkeypatch.setattr)


@pytest.fixture(scope="session")
def empty_workspace(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("empty") / "workspace").folder


@pytest.fixture
def workspace(empty_workspace, tmp_path):
    """A new workspace. Copying one is quicker than running every migration."""
    if not (tmp_path / "workspace").exists():
        shutil.copytree(empty_workspace, tmp_path / "workspace")
    return Workspace()


@pytest.fixture
def llm(monkeypatch):
    with FakeLlm() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server


@pytest.fixture
def serial(llm, workspace):
    """The endpoint, asked one request at a time, for tests that script their order."""
    workspace.save_settings(workspace.settings().changed(llm={"concurrency": 1}))
    return llm


@pytest.fixture
def site(workspace, monkeypatch):
    monkeypatch.setattr("rankfilter.reading.fetch.PAUSE_SECONDS", 0)
    workspace.save_settings(workspace.settings().changed(reading={"reach": "loopback"}))
    with FakeSite() as server:
        yield server


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def cli():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def python():
    """Runs Python in a fresh process."""

    def run(*arguments, **variables):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, text=True, env=os.environ | variables, timeout=240
        )

    return run


@pytest.fixture
def services(monkeypatch, workspace):
    with FakeSearch() as server:
        for name in SERVICES:
            monkeypatch.setenv(registry.address_variable(name), f"{server.address}/{name}")
        for variable in KEY_VARIABLES:
            monkeypatch.setenv(variable, KEY)
        workspace.save_settings(Settings.checked({"providers": {"elasticsearch": {"index": "notes"}}}))
        yield server
