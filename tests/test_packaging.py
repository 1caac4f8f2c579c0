"""What an installed copy holds."""

import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_a_wheel_would_hold_every_file_of_the_package():
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    package = ROOT / "src" / "sangar"
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["sangar"]
    packed = {path for pattern in [*patterns, "**/*.py"] for path in package.glob(pattern)}
    tracked = subprocess.run(["git", "ls-files"], cwd=package, capture_output=True, text=True, check=True).stdout
    assert [name for name in tracked.splitlines() if (package / name).exists() and package / name not in packed] == []
