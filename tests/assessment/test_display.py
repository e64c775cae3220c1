"""The text, the frame, the figure, the methods and the page all say what the record says."""

import base64
import re
import xml.etree.ElementTree as ET
from html import unescape

import numpy as np
import pandas as pd
import pytest
from browsing import needs_browser
from samples import blobs

import smalln
from smalln.assessment.display.wording import summary

CLASSES = [
    "<b>Überlänge</b> & $x^2$ " + "a very long name " * 4 + "I",
    "_健康 <script>alert(1)</script>",
]
FEATURE = "<img src=x onerror=alert(1)> é$\\frac{$" + "x" * 90


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    X, y = blobs([34, 26], 8, 3)
    X[:, 0] += 3 * y
    frame = pd.DataFrame(X, columns=[FEATURE, *"bcdefgh"]).assign(outcome=np.array(CLASSES)[y])
    path = tmp_path_factory.mktemp("display") / "my <i>pilot.csv"
    frame[frame.index % 4 > 0].to_csv(path, index=False)
    options = {"measure": "auc", "level": 0.9, "at": 111, "target": 0.99, "select": [2, 8]}
    menu = {"classifiers": ["euclidean", "parzen"], "primary": "euclidean"}
    return smalln.assess(path, **options, **menu, predict=frame[::4])


def test_the_text_has_one_table_and_the_repr_one_line(result):
    assert not re.search(r"\S {3}", str(result).partition("The classifiers now")[0])
    assert str(result).rstrip().endswith("on the same splits.")
    assert result.to_text(details=True).startswith(str(result))
    assert re.fullmatch(r"<Assessment of 45 rows: euclidean, AUC [^\n]{20,70}>", repr(result))


def test_the_frame_is_tidy_and_has_the_records_numbers(result):
    frame = result.to_frame()
    assert list(frame) == ["classifier", "measure", "rows", "estimate", "low", "high"]
    frame = frame.set_index(list(frame)[:3])
    assert frame.index.is_unique
    for name, rule in result.classifiers.items():
        for key, own in rule.measures.items():
            assert tuple(frame.loc[name, key, 45]) == (own.estimate, *own.interval)
            assert ((name, key, 111) in frame.index) == (own.forecast is not None)


def test_the_figure_draws_the_records_curves(result):
    axes = {each.figure._suptitle.get_text(): each for each in result.plot().axes}
    assert axes["ROC curve"].lines[1].get_ydata()[1:].tolist() == result.roc["y"]
    assert (
        axes["Calibration"].lines[2].get_xdata().tolist() == result.validation["calibration"]["x"]
    )
    forecast = result.classifiers["euclidean"].measures["auc"].forecast
    assert axes["Learning curve"].lines[1].get_ydata()[1:].tolist() == [
        p.estimate for p in forecast
    ]
    assert all(axes[title].collections for title in ("ROC curve", "Calibration", "Learning curve"))
    assert len(axes["Confusion matrix"].texts) == 4


def test_the_methods_say_what_was_done_and_nothing_else(result):
    said = result.methods()
    plain = smalln.assess(*blobs([9, 9, 9], 2), classifiers="euclidean", transform="rank").methods()
    for words in ["prespecified", "chosen from 2 and 8", "90% intervals", "external", "Ambroise C"]:
        assert words in said
        assert words not in plain
    assert "ranks among" in plain
    assert "ranks among" not in said
    paragraph, _, references = said.partition("\n\nReferences\n")
    cited = set(re.findall(r"[a-z.] (\d{4})\b", paragraph))
    assert cited == set(re.findall(r"\((\d{4})\)", references))


def test_the_page_names_the_table_agrees_with_the_text_and_keeps_names_as_text(result):
    page = result.to_html()
    words = unescape(re.sub(r"<[^>]*>", "", page.partition("<body>")[2]))
    assert words.strip().startswith("How well can my <i>pilot.csv be classified?")
    order = [
        "The answer",
        "Figures",
        "classifiers compared",
        "was read and",
        "Methods",
        "make this again",
    ]
    assert sorted(order, key=words.index) == order
    for given in [*(answer for _, answer in summary(result)), FEATURE, *CLASSES]:
        assert given in words
    assert result.methods().partition("\n")[0] in words
    assert not re.search(r"\brules?\b|per bit", words)
    assert not re.search(r"<script|<i>|<img src=x|https?:", page)
    pictures = [
        ET.fromstring(base64.b64decode(each))
        for each in re.findall(r'svg\+xml;base64,([^"]+)', page)
    ]
    drawn = "".join(text for picture in pictures for text in picture.itertext())
    assert all(part in drawn for part in ["<b>Überlänge", "_健康", "<img src=x"])


@needs_browser
def test_the_page_works_offline_on_a_phone_and_on_paper(result, opened, tmp_path):
    (tmp_path / "page.html").write_text(result.to_html(), encoding="utf-8")
    page = opened(tmp_path / "page.html")
    assert page.locator("img").evaluate_all("all => all.map(i => i.naturalWidth > 0)") == [True] * 7
    for width, media in [(360, "screen"), (673, "print")]:  # A4, within the margins
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
