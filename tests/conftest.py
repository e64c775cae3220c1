import gc
import os

import pytest
from browsing import CHROMIUM

from smalln.resampling import fitting, folds


def pytest_configure(config):
    """Parallel workers fill the cores already, so each keeps to one unless a test says more."""
    if getattr(config.option, "numprocesses", None):
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="1")


def pytest_collection_finish():
    """The collector of cycles need not walk the imported libraries again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def temporary_state_directory(tmp_path_factory):
    """Keeps the digests of the commands' outputs out of the developer's home directory."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def no_learning_curve(monkeypatch):
    """For a test of many tables, which reads only their cross-validation and the forecast."""
    monkeypatch.setattr(fitting, "CURVE_SHARES", ())
    monkeypatch.setattr(fitting, "_LABELINGS", 0)


@pytest.fixture
def few_splits(monkeypatch, no_learning_curve):
    """For a test of what is made of the estimates, and not of how right they are."""
    monkeypatch.setattr(folds, "REPEATS", 1)


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def opened(browser):
    """Opens a file offline, and checks that the test caused no error, dialog or request."""
    context, faults = browser.new_context(offline=True), []

    def page_of(path):
        page, address = context.new_page(), path.as_uri()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        page.goto(address)
        return page

    yield page_of
    context.close()
    assert faults == []
