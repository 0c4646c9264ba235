"""The fixtures of the Python tests, which run against the installed wheel."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def enter_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def project_root():
    return Path(__file__).parents[2]


@pytest.fixture
def run_warren():
    """Return a function that runs the command that WARREN names, and returns its output."""

    def run(*arguments):
        command = [os.environ["WARREN"], *map(str, arguments)]
        return subprocess.run(
            command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        ).stdout

    return run
