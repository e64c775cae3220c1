"""The report in a real browser."""

import csv
import json

import numpy as np
import pytest
from browsing import needs_browser
from workflows import AWKWARD_CLASSES, AWKWARD_FILE, AWKWARD_NAME

from smalln import expected_error, theory


@pytest.fixture
def page(opened, finished):
    return opened(finished / "reports" / "index.html")


@needs_browser
def test_links_lead_somewhere_and_figures_have_their_texts_numbers(opened, finished):
    pages = {
        f"{name}.html": opened(finished / "reports" / f"{name}.html")
        for name in ("index", "nedelko", "ledger")
    }
    for name, page in pages.items():
        for link in page.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))"):
            file, _, anchor = link.partition("#")
            assert (finished / "reports" / (file or name)).stat().st_size > 0
            assert not anchor or pages[file or name].locator(f'[id="{anchor}"]').count() == 1
    title = pages["nedelko.html"].locator("#figure-3 b").inner_text()
    assert title == "Figure 3 of Nedel'ko, recomputed."
    assert not (finished / "reports" / "raudys.html").exists()


@needs_browser
def test_the_first_screen_says_what_this_is_and_the_users_work_comes_first(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    for part in (page.locator(".opening img"), page.locator(".opening li").last):
        box = part.bounding_box()
        assert box["y"] + box["height"] < 768
    lead = page.locator("main > p").first.inner_text()
    assert "Nedel'ko, Evaluating misclassification" in lead
    assert "Raudys" not in lead  # none of his studies was run
    ids = page.locator("h2").evaluate_all("all => all.map(h => h.id)")
    assert ids[:2] == ["findings", "data-mine"]


@needs_browser
@pytest.mark.parametrize("width", [390, 1366])
def test_the_contents_stay_in_reach_and_lead_to_a_texts_table(opened, finished, width):
    page = opened(finished / "reports" / "nedelko.html")
    page.set_viewport_size({"width": width, "height": 700})
    page.locator(".byline").scroll_into_view_if_needed()
    if width < 1000:
        page.get_by_role("button", name="Contents").click()
    link = page.locator("nav").get_by_role("link", name="Table 1")
    assert 0 <= link.bounding_box()["y"] < 700
    link.click()
    assert 0 <= page.locator("#table-1 table").bounding_box()["y"] < 300
    assert page.locator("nav").is_visible() == (width > 1000)


@needs_browser
def test_what_is_folded_is_printed(page):
    assert not page.locator("details pre").last.is_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details pre").last.is_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert not page.locator("details pre").last.is_visible()


@needs_browser
def test_users_text_stays_text(page):
    text = page.locator("body").text_content()
    for given in [AWKWARD_NAME, AWKWARD_FILE, *AWKWARD_CLASSES]:
        assert given in text
    assert page.locator("script").count() == 1


def test_no_cell_of_a_csv_file_is_a_formula(finished):
    cells = []
    for path in [*finished.glob("results/**/*.csv"), *finished.glob("reports/**/*.csv")]:
        with path.open(encoding="utf-8", newline="") as file:
            cells += [cell for row in csv.reader(file) for cell in row]
    assert "'=SUM(A1)" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


@needs_browser
def test_the_ledger_filters_by_verdict(opened, finished):
    page = opened(finished / "reports" / "ledger.html")

    def shown():
        return page.locator("#claims tbody tr:visible td:nth-child(5)").all_inner_texts()

    assert shown() == ["agrees", "agrees", "differs"]
    page.get_by_label("agrees").uncheck()
    assert shown() == ["differs"]
    page.get_by_label("agrees").check()
    page.get_by_label("differs").uncheck()
    assert shown() == ["agrees", "agrees"]


def calculated(page):
    return json.loads(page.locator("#winner").get_attribute("data-errors"))


def spherical(**settings):
    names = ["euclidean", "fisher", "quadratic"]
    return pytest.approx([expected_error(name, **settings) for name in names], abs=1e-12)


@needs_browser
def test_the_calculator_starts_spherical_and_is_right_after_back(page, finished):
    assert calculated(page) == spherical(delta=3.76, dim=20, n_per_class=50)
    page.locator("#rows").fill("1.5")
    assert "must be a whole number from 2" in page.locator("#winner").inner_text()
    page.locator("#rows").fill("123")
    page.locator("#delta + input").fill("2")  # the slider
    page.goto((finished / "reports" / "index.html").as_uri() + "?elsewhere")
    page.go_back()
    assert [page.locator(n).input_value() for n in ("#rows", "#delta", "#delta + input")] == [
        "123",
        "2",
        "2",
    ]
    assert calculated(page) == spherical(delta=2, dim=20, n_per_class=123)


@needs_browser
def test_the_calculator_gives_the_librarys_values(page):
    rng, winners = np.random.default_rng(0), set()
    for _ in range(40):
        delta, seen = rng.integers(50, 601) / 100, rng.integers(30, 101) / 100
        dim, rows = round(200 ** rng.random()), round(2 * 1500 ** rng.random())
        for name, value in {"delta": delta, "seen": seen, "dim": dim, "rows": rows}.items():
            page.locator(f"#{name}").fill(str(value))
        expected = {
            "Euclidean": theory.euclidean_error(delta * seen, dim, rows),
            "Fisher": theory.fisher_error(delta, dim, rows) if 2 * rows >= dim + 2 else None,
            "quadratic": theory.quadratic_error(delta, dim, rows) if rows > dim else None,
        }
        assert calculated(page) == pytest.approx(list(expected.values()), abs=1e-12)
        winners.add(best := min(expected, key=lambda name: expected[name] or 1))
        assert (
            page.locator("#winner")
            .inner_text()
            .startswith(f"The {best} classifier wins at {rows} ")
        )
    assert winners == {"Euclidean", "Fisher"}


@needs_browser
def test_it_fits_a_phone_and_a_sheet_of_paper(page):
    page.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
    for width, media in [(360, "screen"), (673, "print")]:  # A4, within the margins
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.pdf(format="A4").count(b"/Type /Page\n") > 5
