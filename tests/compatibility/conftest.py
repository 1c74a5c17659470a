import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """A fresh copy of a stored folder, so that no test can write to the original."""

    def copy(name):
        stored = Path(__file__).parent / "stored" / name
        return shutil.copytree(stored, tmp_path_factory.mktemp("stored") / name)

    return copy
