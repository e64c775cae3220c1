"""Every page in Chromium and in Firefox: on a phone, on a desk, and as printed."""

import base64
import io
import json
import re

import matplotlib.image
import pytest
from browsing import CHROMIUM, FIREFOX, ChromiumTab, firefox_tab
from pypdf import PdfReader
from running import make

from smalln.report.equations import EQUATIONS

pytestmark = pytest.mark.xdist_group("pages")

PAGES = ["index", "raudys", "nedelko", "ledger", "plans/grant", "datasets/breast_cancer"]
CONFIG = {
    "precision": "quick",
    "run": ["scissors", "zero_error", "linear"],
    "studies": {"linear": {"cells": [{"d": 2, "N": 10}]}},
    "datasets": [{"bundled": "breast_cancer", "classifiers": ["logistic"], "leaves": [2]}],
    "plans": [{"name": "grant", "auc": 0.85, "prevalence": 0.3, "predictors": 2}],
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    make(folder, CONFIG, *(f"reports/{name}.html" for name in PAGES), read=False)
    return folder / "reports"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, reports, tmp_path_factory):
    """The `reports` come first, since Snakemake cannot run inside Playwright's event loop."""
    if not {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]:
        pytest.skip(f"needs {request.param} on the PATH")
    if request.param == "chromium":
        yield ChromiumTab(request.getfixturevalue("browser").new_page(offline=True))
    else:
        with firefox_tab(tmp_path_factory.mktemp("profile")) as opened:
            yield opened


def each(tab, selector, expression):
    return tab.value(f"[...document.querySelectorAll('{selector}')].map((e) => {expression})")


def printed(tab):
    pages = PdfReader(io.BytesIO(tab.pdf())).pages
    return "".join("".join(page.extract_text().split()) for page in pages)


@pytest.mark.parametrize("width", [390, 1280])
def test_every_page_fits_and_its_pictures_load(tab, reports, width):
    for name in PAGES:
        tab.open(reports / f"{name}.html", width)
        each(tab, "details", "e.open = true")
        assert tab.value("document.documentElement.scrollWidth") <= width, name
        assert all(each(tab, "img", "e.naturalWidth")), name


def test_on_a_phone_the_ledgers_numbers_are_in_view(tab, reports):
    tab.open(reports / "ledger.html", 390)
    edges = each(tab, "#claims td[data-heading]", "e.getBoundingClientRect().right")
    assert min(edges) > 0
    assert max(edges) <= 390


@pytest.mark.parametrize(("width", "is_cut"), [(390, True), (1280, False)])
def test_a_table_says_so_if_it_has_more_columns_than_are_seen(tab, reports, width, is_cut):
    tab.open(reports / "raudys.html", width)
    each(tab, "details", "e.open = true")
    each(tab, "#table-3-3 .scroll", "e.scrollIntoView({block: 'center'})")
    box = each(tab, "#table-3-3 .scroll", "e.getBoundingClientRect().toJSON()")[-1]
    bottom, right = round(box["bottom"]), round(box["right"])
    corner = matplotlib.image.imread(io.BytesIO(tab.picture()))[bottom - 17 : bottom - 2, :right]
    assert (corner[:, -90:].min() < 0.7) == is_cut


def test_on_paper_the_plan_has_its_table_and_the_ledger_only_what_differs(tab, reports):
    for name in ("plans/grant", "index"):
        tab.open(reports / f"{name}.html", 1280)
        assert "Slopeinrangeistheshareofstudies" in printed(tab)
    tab.open(reports / "ledger.html", 1280)
    differing = each(tab, '[data-verdict="differs"] [data-heading]', "e.innerText")
    text = printed(tab)
    assert "printednumbers," in text
    assert differing
    assert all("".join(number.split()) in text for number in differing)
    assert text.count("agrees") == 1  # where the word is defined


def test_after_back_the_ledger_lists_what_its_filter_shows(tab, reports):
    tab.open(reports / "ledger.html", 1280)
    each(tab, '[value="agrees"]', "e.click()")
    assert each(tab, '[data-verdict="agrees"]', "e.checkVisibility()").count(True) == 0
    tab.open(reports / "index.html", 1280)
    tab.back()
    tab.value("new Promise((done) => setTimeout(done, 300))")
    listed = each(tab, "[data-verdict]", "e.checkVisibility() && e.dataset.verdict")
    assert set(filter(None, listed)) == set(each(tab, "input:checked", "e.value")) != set()


def test_the_ledger_is_in_words_and_leads_to_the_tables(tab, reports):
    tab.open(reports / "ledger.html", 1280)
    assert not re.search(r"kappa|_|\bd =", " ".join(each(tab, "#claims .cell", "e.innerText")))
    links = set(each(tab, "[data-verdict]", "e.querySelector('a').getAttribute('href')"))
    assert {"raudys.html#table-3-3", "raudys.html#figure-3-4", "nedelko.html#table-1"} <= links


def test_captions_say_what_is_shown_and_equations_are_linked(tab, reports):
    tab.open(reports / "raudys.html", 1280)
    [caption] = each(tab, "#table-3-3 .caption", "e.textContent")
    assert "κ, the expected error over its limit" in caption
    targets = each(tab, "#figure-3-4 figcaption a", "e.getAttribute('href')")
    assert targets[:3] == ["#equation-3-7", "#equation-3-10", "#equation-3-17"]
    assert len(each(tab, 'p[id^="equation-"]', "e.id")) == len(EQUATIONS)


@pytest.mark.parametrize("delta", [9, 12, 15])
def test_the_calculator_invents_no_crossover_for_distant_classes(tab, reports, delta):
    tab.open(reports / "index.html", 1280)
    each(tab, "#delta", f"(e.value = {delta}, e.dispatchEvent(new Event('input', {{bubbles: 1}})))")
    assert each(tab, "#winner", "e.innerText")[0].endswith("It stays ahead at every sample size.")


def test_the_page_of_an_assessment_holds_its_json(tab, reports):
    tab.open(reports / "datasets/breast_cancer.html", 1280)
    [address] = each(tab, "a[download]", "e.href")
    stored = json.loads(
        (reports.parent / "results/datasets/breast_cancer/assessment.json").read_text()
    )
    assert json.loads(base64.b64decode(address.partition(",")[2])) == stored
