"""The real HTTP service, in a process of its own. The benchmarks start it this way too."""

import os
import subprocess
import sys
import tempfile

import requests

from tests.support import closed_port, wait_until


class Service:
    def __init__(self, *options, descriptors=None, **variables):
        self.port = closed_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [sys.executable, "-m", "rankfilter", "serve", "--port", self.port, *options]
        if descriptors:
            self._command = ["sh", "-c", f'ulimit -n {descriptors} && exec "$@"', "-", *self._command]
        self._variables = variables

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            list(map(str, self._command)), stderr=self._log, env=os.environ | self._variables
        )
        wait_until(self.answers)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.seek(0)
        with self._log:
            assert "Traceback" not in (log := self._log.read()), log[-5_000:]

    def answers(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=5).ok
        except requests.RequestException:
            return False

    def post(self, path, body=None, **options):
        return requests.post(self.url + path, json=body, **{"timeout": 60} | options)
