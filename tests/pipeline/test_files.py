import errno
import os

import numpy as np
import pandas as pd
import pytest

from smalln.errors import FormatError
from smalln.pipeline.files import load, save


def test_a_table_comes_back_with_every_digit(tmp_path):
    rng, path = np.random.default_rng(0), str(tmp_path / "table.csv")
    table = pd.DataFrame({"x": rng.random(5000) * 10.0 ** rng.integers(-30, 30, 5000)})
    save(table, path)
    assert load([path]).equals(table)


def test_text_like_a_formula_is_disarmed_and_comes_back_whole(tmp_path):
    texts = ["=SUM(A1)", "+1+1", "-2+3", "@cmd", "\t=1", "'=quoted", "'plain", "-0.5", "a=b"]
    save(pd.DataFrame({"note": texts}), path := str(tmp_path / "table.csv"))
    written = pd.read_csv(path)["note"].tolist()
    assert written == [f"'{text}" for text in texts[:6]] + texts[6:]
    assert load([path])["note"].tolist() == texts


def test_a_file_with_no_format_opens_and_a_later_format_is_refused(tmp_path):
    table, sample = tmp_path / "table.csv", tmp_path / "points.npz"
    table.write_text("d,S\n2,0.25\n")
    np.savez(sample, points=[1.5])
    assert load([str(table)]).to_dict("list") == {"d": [2], "S": [0.25]}
    assert load([str(sample)]) == {"points": [1.5]}
    table.write_text("d,S,format\n2,0.25,2\n")
    np.savez(sample, points=[1.5], format=2)
    for path in (table, sample):
        with pytest.raises(FormatError, match="format 2, from a later smalln"):
            load([str(path)])


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save("old", path := str(tmp_path / "page.html"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="could not be written: No space left"):
        save("new", path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
