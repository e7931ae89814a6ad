import subprocess
import sys
from pathlib import Path

import pytest

import fracas


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def diku():
    return fracas.compile("diku")


@pytest.fixture
def zone(diku):
    """A player's warrior, who has just attacked a troll."""
    zone = fracas.Zone(diku, seed=1, record=True)
    zone.attack(zone.spawn("hero", "warrior", player=True), zone.spawn("troll"))
    return zone


@pytest.fixture
def command(tmp_path):
    """Runs the command that the wheel installed."""

    def run(*arguments):
        line = [Path(sys.executable).with_name("fracas"), *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    return run
