import os
from pathlib import Path

import pytest

from defilade.content.loading import load_content


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the mods of whoever runs it."""
    monkeypatch.setenv("DEFILADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def base():
    return load_content()


@pytest.fixture(scope="session")
def public():
    """The folder that holds tiled-maps and tiled-cases."""
    folder = Path(os.environ.get("DEFILADE_SHARED", "none"))
    if not (folder / "tiled-maps").is_dir():
        pytest.skip("DEFILADE_SHARED does not name the folder of public test maps")
    return folder
