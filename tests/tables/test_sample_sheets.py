"""The file of labels as a sample sheet, and IDs inside other text."""

import numpy as np
import pandas as pd
import pytest

from smalln.errors import TableError
from smalln.tables.new_table import read_new
from smalln.tables.read import read_file

IDS = [f"K{number}" for number in range(1, 13)]
CLASSES = ["case", "control"] * 6
RNG = np.random.default_rng(0)
VALUES = RNG.lognormal(8, 1, (12, 7)).round(1)
AGES = RNG.uniform(30, 70, 12).round(1)
PROTEINS = [f"Q{number}" for number in range(7)]


@pytest.fixture
def sheet(tmp_path):
    def write(ids=IDS, **columns):
        path = tmp_path / "sheet.csv"
        table = pd.DataFrame({"sample": ids, "outcome": CLASSES[: len(ids)], **columns})
        table.iloc[::-1].to_csv(path, index=False)
        return path

    return write


def in_columns(*families, **descriptions):
    """Proteins in rows. The last family of columns has the values."""
    table = pd.DataFrame({"protein": PROTEINS, "mass": VALUES[0, ::-1] + 0.5, **descriptions})
    for place, name_of in enumerate(families, 1 - len(families)):
        for row, sample in enumerate(IDS):
            table[name_of(sample, row)] = VALUES[row] + 11 * place
    return table.to_csv(index=False)


def pattern(text):
    return lambda sample, row: text.format(id=sample, row=row + 1, half=row % 2)


@pytest.mark.parametrize(
    "name",
    [
        "{id}.mzML Peak area",
        "D:\\runs\\2021 10\\{id}.raw",
        "D:\\runs\\batch{half}\\{id}.d",
        "/data/{id}/aligned.bam",
        "LFQ.intensity.{id}",
        "[{row}] {id}.raw.PG.Quantity",
        "GSM10{row}_{id}.CEL.gz",
    ],
)
def test_ids_are_found_inside_the_columns_names(read, sheet, name):
    table = read(in_columns(pattern(name)), labels=sheet())
    assert np.array_equal(table.X, VALUES)
    assert table.labels.tolist() == CLASSES
    assert table.ids.tolist() == IDS
    assert table.features == PROTEINS
    assert not table.warnings
    assert "runs" not in " ".join(table.notes)


def test_the_sheet_may_name_the_files(read, sheet):
    labels = sheet([f"raw/{sample}.mzML" for sample in IDS])
    table = read(in_columns(pattern("{id}.raw Area")), labels=labels)
    assert table.labels.tolist() == CLASSES


def test_a_sample_of_the_family_that_lacks_a_label_is_told(read, sheet):
    table = read(in_columns(pattern("Area {id}")), labels=sheet(IDS[:10]))
    assert np.array_equal(table.X, VALUES[:10])
    assert table.warnings == ["Left out for having no label: 2 rows."]


def test_of_several_families_the_usual_one_is_taken(read, sheet):
    families = map(pattern, ["Peptides {id}", "Intensity {id}", "LFQ intensity {id}"])
    content = in_columns(*families)
    table = read(content, labels=sheet())
    assert np.array_equal(table.X, VALUES)
    assert "'LFQ intensity'. To use others, name them with `columns`" in " ".join(table.notes)
    assert np.allclose(read(content, labels=sheet(), columns="intensity").X, VALUES - 11)
    with pytest.raises(TableError, match=r"'iBAQ', but no .* There are 'Peptides', 'Intensity'"):
        read(content, labels=sheet(), columns="iBAQ")


def test_families_of_which_none_is_usual_are_listed(read, sheet):
    content = in_columns(pattern("{id} height"), pattern("{id} volume"))
    with pytest.raises(TableError, match=r"Choose with `columns`.*'height', 'volume'"):
        read(content, labels=sheet())
    assert np.array_equal(read(content, labels=sheet(), columns="vol").X, VALUES)


def test_flagged_features_are_set_aside_unless_they_are_kept(read, sheet):
    flags = {"Reverse": ["+", *[""] * 6], "Potential.contaminant": [*[""] * 6, "+"]}
    content = in_columns(pattern("LFQ intensity {id}"), **flags)
    assert read(content, labels=sheet()).features == PROTEINS[1:6]
    assert read(content, labels=sheet(), keep="Q6").features == PROTEINS[1:]


def test_rows_may_hold_the_ids_too(read, sheet):
    table = pd.DataFrame(VALUES, [f"scans/{sample}_t1.nrrd" for sample in IDS], PROTEINS)
    assert read(table.to_csv(), labels=sheet()).labels.tolist() == CLASSES


def test_numbers_as_ids_do_not_turn_a_table_whose_features_are_numbered(read, sheet):
    wide = pd.DataFrame(RNG.normal(size=(12, 14)), columns=[f"v{n}" for n in range(1, 15)])
    labels = sheet(list(range(1, 13)))
    with pytest.raises(TableError, match="No ID in the file of labels"):
        read(wide.to_csv(index=False), labels=labels)
    wide.index = range(1, 13)
    assert read(wide.to_csv(), labels=labels).X.shape == (12, 14)
    wide.index = [f"s{n}" for n in range(1, 13)]
    with pytest.raises(TableError, match="both the table's rows and its columns"):
        read(wide.to_csv(), labels=labels)


def test_a_sheets_row_numbers_are_not_sought_in_names(read, tmp_path):
    labels = tmp_path / "sheet.csv"
    pd.DataFrame({"name": IDS[::-1], "outcome": CLASSES}, range(1, 13)).to_csv(labels)
    with pytest.raises(TableError, match="name it with `id`"):
        read(in_columns(pattern("{id}")), labels=labels)


def test_the_sheets_columns_are_features_only_if_they_are_named(read, sheet):
    labels = sheet(age=AGES, ward=[1, 2, 3] * 4)
    content = pd.DataFrame(VALUES, IDS, PROTEINS).to_csv()
    assert read(content, labels=labels, ignore="age").features == PROTEINS
    table = read(content, labels=labels, keep="Age", categorical="ward", ignore="last")
    assert table.features[5:7] == ["Q5", "age"]
    assert np.array_equal(table.X[:, 6], AGES)
    assert np.array_equal(table.X[:, 7:], np.tile(np.eye(3)[:, [1, 2, 0]], (4, 1)))


def test_new_rows_come_from_the_same_family_and_their_own_sheet(tmp_path, sheet):
    path = tmp_path / "table.csv"
    path.write_text(in_columns(pattern("Intensity {id}"), pattern("LFQ intensity {id}")))
    options = {"labels": sheet(age=AGES), "keep": "age"}
    table = read_file(path, **options)
    new = read_new(table, path, options["labels"], **options)
    assert np.array_equal(new.X, np.column_stack([VALUES, AGES]))
    assert new.ids.tolist() == IDS
    assert new.labels.tolist() == CLASSES


@pytest.mark.parametrize("name", ["{id}", "{id} Area"])
def test_the_features_names_may_stand_last_and_their_total_is_none_of_them(read, sheet, name):
    table = pd.DataFrame(VALUES.T, PROTEINS, [name.format(id=sample) for sample in IDS])
    table.loc["Total"] = table.sum()
    table = read(table.assign(protein=table.index).to_csv(index=False), labels=sheet())
    assert np.array_equal(table.X, VALUES)
    assert table.features == PROTEINS
