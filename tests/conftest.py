import os
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

DATA = Path(os.environ.get("OSTENSIVE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    """Unpacks a public data set by name. They are not part of the project, so a test skips without them."""
    root = tmp_path_factory.mktemp("data")

    def unpack(name):
        if (DATA / name).is_dir():
            return DATA / name
        if not (root / name).exists():
            archive = DATA / f"{name}.zip"
            if not archive.exists():
                pytest.skip(f"needs {archive.name} in the folder OSTENSIVE_TEST_DATA")
            with zipfile.ZipFile(archive) as opened:
                opened.extractall(root)
        return root / name

    return unpack
