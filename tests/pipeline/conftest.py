import shutil

import pytest
from workflows import prepare, small_config, snakemake


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker makes the finished run, and takes all the tests that need it."""
    for item in items:
        if "finished" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("finished"))


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    folder = prepare(tmp_path_factory.mktemp("runs") / "two cores", small_config())
    snakemake(folder)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")
