"""A fault that would make the figures wrong is mended or asked about, and a good table is left."""

import numpy as np
import pandas as pd
import pytest
from samples import ROOT, public

from smalln.errors import TableError
from smalln.tables.new_table import read_new
from smalln.tables.read import read_file, read_frame

RNG = np.random.default_rng(0)
N, NAMES = np.arange(96), list("abcdef")
IS_ILL = N < 48
LABELS = np.where(IS_ILL, "ill", "well")
PLAIN = pd.DataFrame(RNG.normal(20, 3, (96, 6)).round(2), columns=NAMES).assign(outcome=LABELS)
SUBJECT, VISIT = np.divmod(N, 4)
VISITS = PLAIN.copy()
VISITS[NAMES] += RNG.normal(0, 6, (24, 6)).round(2)[SUBJECT] + 30


def ids(form):
    return [form.format(s=s, v=v, letter="abcd"[v]) for s, v in zip(SUBJECT, VISIT, strict=True)]


def untouched(table, features=NAMES):
    assert (table.features, table.findings, table.warnings) == (features, [], [])
    assert table.groups.tolist() == N.tolist()


@pytest.mark.parametrize("frame", [PLAIN, VISITS], ids=["unlike", "alike"])
@pytest.mark.parametrize(
    "columns",
    [
        {"patient_id": ids("P{s}")},
        {"Subject": SUBJECT},
        {"host_subject_id": SUBJECT * 7},
        {"ID": SUBJECT + 100},
        {"Cow": SUBJECT},
        {"who": ids("P0{s}")},
        {"tank": [chr(65 + s) for s in SUBJECT]},
        {"tank": SUBJECT},
        {"sample": ids("P{s:02}_{letter}")},
        {"sample": ids("P{s:02}{letter}")},
        {"sample": ids("M{s}.{v}")},
        {"sample_id": SUBJECT + 1 + (VISIT + 1) / 10},
        {"name": ids("voice_R01_S{s:02}_{v}")},
        {"sample": ids("P{s}_day{v}_{letter}")},
        {"sample": ids("P{s}v{v}")},
        {"sample": ids("P{s} ({v})")},
        {"study_id": SUBJECT},
        {"sample_id": VISIT, "patient": SUBJECT},
        {"sample_id": ["P0_b", *ids("P{s}_{letter}")[1:]]},
        {"patient": [f"C{s // 2}-{s % 2}" for s in SUBJECT]},
        {"patient": N // 2, "family_id": SUBJECT},
    ],
)
def test_a_subjects_rows_are_grouped_and_none_undoes_it(frame, columns):
    frame = frame.assign(**columns)
    table = read_frame(frame)
    assert (table.features, table.groups.tolist()) == (NAMES, SUBJECT.tolist())
    assert "24 subjects" in table.findings[0].line
    apart = read_frame(frame, group="none")
    assert (apart.features, apart.groups.tolist()) == (NAMES, N.tolist())
    assert read_new(table, frame).groups.tolist() == SUBJECT.tolist()


@pytest.mark.parametrize(
    "names",
    [ids("{letter}-{s}"), [f"{chr(65 + s) * 3}_{v}" for s, v in zip(SUBJECT, VISIT, strict=True)]],
)
def test_ids_of_another_form_are_grouped_only_if_the_rows_are_alike(names):
    assert read_frame(VISITS.assign(sample=names)).groups.tolist() == SUBJECT.tolist()
    untouched(read_frame(PLAIN.assign(sample=names)))


@pytest.mark.parametrize("numbers", [SUBJECT, RNG.permutation(24)[SUBJECT] * 13 + 1000])
def test_a_subjects_number_is_found_though_visits_were_missed(numbers):
    frame = VISITS.assign(v=numbers).sample(80, random_state=0)
    table = read_frame(frame)
    assert (table.features, table.groups.tolist()) == (NAMES, pd.factorize(frame["v"])[0].tolist())


def test_what_a_subject_has_once_stays_a_feature():
    once = {"age": RNG.permutation(60)[SUBJECT] + 20, "ldl": RNG.permutation(150)[SUBJECT] + 50}
    assert read_frame(VISITS.assign(patient=SUBJECT, **once)).features == [*NAMES, *once]


def test_a_frames_index_names_subjects_but_its_row_numbers_do_not():
    for index in (pd.Index(SUBJECT, name="patient"), pd.Index(ids("P{s}_{v}"))):
        assert read_frame(PLAIN.set_axis(index)).groups.tolist() == SUBJECT.tolist()
    untouched(read_frame(PLAIN.set_axis(N % 48)))


def test_matched_pairs_stay_together():
    for column in ({"pair": N % 48}, {"sample": [f"P{n % 48}_{'TN'[n // 48]}" for n in N]}):
        assert read_frame(PLAIN.assign(**column)).groups.tolist() == (N % 48).tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"sample": [f"{label}_{n % 48:02}" for label, n in zip(LABELS, N, strict=True)]},
        {"sample": [f"{'ABCDEFGH'[n // 12]}{n % 12 + 1}" for n in N]},
        {"sample": [f"{n // 8 + 1}{'ABCDEFGH'[n % 8]}" for n in N]},
        {"sample": [f"plate{n // 24}_{n % 24}" for n in N]},
        {"sample": [f"S{n:03}" for n in N]},
        {"id": N % 48},
        {"site_id": N % 12},
        {"visit_id": N % 3},
    ],
)
def test_innocent_ids_group_nothing(columns):
    untouched(read_frame(PLAIN.assign(**columns)))


def test_subjects_that_cut_across_each_other_are_asked_about():
    with pytest.raises(TableError, match=r"'donor', 'patient' repeat.*`group`"):
        read_frame(PLAIN.assign(patient=SUBJECT, donor=N % 11))


def test_sites_that_differ_stay_a_feature_with_a_warning():
    frame = PLAIN.assign(site=list("abcdefgh") * 12)
    assert not read_frame(frame).warnings
    frame[NAMES] += RNG.normal(0, 4, (8, 6))[N % 8]
    assert "give it as `group`" in read_frame(frame).warnings[0]


def test_the_public_parkinsons_table_has_32_subjects():
    assert read_file(public("raw/parkinsons.data")).groups.max() + 1 == 32


@pytest.mark.parametrize("as_given", [False, True])
def test_copies_count_once(as_given):
    frame = pd.concat([PLAIN, PLAIN[:20], PLAIN[:1]], ignore_index=True)
    table = read_frame(frame.assign(id=[f"S{n}" for n in frame.index]), as_given)
    assert table.kept.tolist() == N.tolist()
    assert "21 of the 117 rows" in table.findings[0].line
    assert len(read_frame(frame, as_given, keep_copies=True).X) == 117


def test_a_copy_in_its_own_group_stays_and_one_with_another_label_is_named():
    frame = pd.concat([PLAIN, PLAIN[:2]], ignore_index=True).assign(g=[*N, 0, 96])
    assert read_frame(frame, group="g").kept.tolist() == list(range(97))
    table = read_frame(pd.concat([PLAIN, PLAIN[:1].assign(outcome="well")]))
    assert (len(table.X), "row of another class" in table.warnings[0]) == (97, True)


@pytest.mark.parametrize("seed", range(20))
def test_chance_copies_stay_however_the_columns_depend_on_each_other(seed):
    rng = np.random.default_rng(seed)
    trait = rng.normal(size=(200, 1)) * 2
    age = rng.integers(20, 70, (200, 1))
    for values in [
        rng.integers(3, size=(200, 4)),
        (trait + rng.normal(size=(200, 20)) > 0) * 1,
        np.hstack([age, age**2, np.log(age), 1 / age, np.sqrt(age)]),
        rng.normal(size=(200, 2)).round(1),
    ]:
        frame = pd.DataFrame(values).assign(y=rng.integers(2, size=200))
        assert len(read_frame(frame, label="y").X) == 200


def test_a_table_of_few_categories_that_was_pasted_twice_counts_once():
    frame = pd.DataFrame(RNG.integers(3, size=(96, 4))).assign(outcome=LABELS)
    assert read_frame(pd.concat([frame, frame])).kept.tolist() == N.tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("outcome_code", IS_ILL * 1),
        ("Outcome2", np.where(IS_ILL, "sick", "fine")),
        ("isIll", IS_ILL),
        ("class", np.where(N == 3, 2, 2 - IS_ILL)),
        ("collected", 44_000 + np.sort(RNG.integers(200, size=96))),
        ("drawn", np.where(IS_ILL, 20210101 + N // 2, 20220101 + N // 4 - 12)),
        ("year", 2010 + N // 15),
        ("seconds", 1.6e9 + N**2 * 60.5),
        ("accession", 7 + 3 * N + N**2),
        ("lab", np.where(IS_ILL, 531_000 + N * 7, 530_200 + N * 9)),
        ("dose", np.where(IS_ILL, PLAIN["a"] + 1, np.nan)),
        ("dose", np.where(IS_ILL | (N % 2 == 0), PLAIN["b"], -999)),
        ("follow_up_months", RNG.exponential(20, 96)),
    ],
)
def test_a_leak_is_set_aside_and_keep_undoes_it(name, values):
    frame = PLAIN.assign(**{name: values})
    table = read_frame(frame, label="outcome")
    assert (table.features, table.warnings) == (NAMES, [])
    assert f"{name!r}" in table.findings[-1].line
    kept = read_frame(frame, label="outcome", keep=name)
    assert (len(kept.features), kept.findings) == (7, [])


@pytest.mark.parametrize(
    "values",
    [
        IS_ILL * 1,
        np.where(IS_ILL, "pos", "neg"),
        np.where(IS_ILL, np.array(["I", "II", "III"])[N % 3], "none"),
        RNG.integers(100, size=96) + 44_000 + 150 * IS_ILL,
    ],
)
def test_what_may_be_a_perfect_marker_is_asked_about(values):
    frame = PLAIN.assign(pcr=values)
    with pytest.raises(TableError, match=r"'pcr'.*`ignore`.*`keep`"):
        read_frame(frame, label="outcome")
    untouched(read_frame(frame, label="outcome", ignore="pcr"))
    assert len(read_frame(frame, label="outcome", keep="pcr").features) > 6


@pytest.mark.parametrize(
    "values", [RNG.normal(10 * IS_ILL).round(2), RNG.integers(20, size=96) + 25 * IS_ILL]
)
def test_a_marker_that_separates_the_classes_stays(values):
    table = read_frame(PLAIN.assign(ill_marker=values))
    assert (table.features[-1], table.findings) == ("ill_marker", [])
    assert "separates the classes" in table.warnings[0]


def test_a_sorted_measurement_random_gaps_and_two_lone_values_are_no_leaks():
    ages = np.sort(RNG.integers(20, 80, (2, 48))).ravel()
    frame = PLAIN.assign(age=ages, a=PLAIN["a"].mask(N % 3 == 0), time=RNG.exponential(9, 96))
    untouched(read_frame(frame), [*NAMES, "age", "time"])
    table = read_file(ROOT / "tests" / "cases" / "advice_nearly_empty_a.csv")
    assert (len(table.features), table.findings, table.warnings) == (9, [], [])


@pytest.mark.parametrize(
    ("time", "label"),
    [("time", "status"), ("rfstime", "cens"), ("OS.time", "OS"), ("days_to_death", "vital_status")],
)
def test_follow_up_time_is_no_feature(time, label):
    frame = PLAIN[NAMES].assign(**{time: RNG.exponential(900, 96).round(), label: IS_ILL * 1})
    table = read_frame(frame, label=label)
    assert table.features == NAMES
    assert "censoring is not handled" in table.findings[0].line


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("code", [-999, 9999, -9, 888, 99, 999.9])
def test_a_code_far_outside_the_other_values_is_missing(code, count):
    frame = PLAIN.assign(a=PLAIN["a"].mask(count > N % 95, code).mask(N == 95, 20))
    table = read_frame(frame)
    assert np.argwhere(np.isnan(table.X)).tolist() == [[row, 0] for row in range(count)]
    assert np.array_equal(read_new(table, frame).X, table.X, equal_nan=True)
    assert np.array_equal(read_new(read_frame(PLAIN), frame).X, table.X, equal_nan=True)
    assert read_frame(frame, keep="a").X[0, 0] == code


@pytest.mark.parametrize(
    "values",
    [
        [999, *RNG.integers(50, 1200, 95)],
        [999, *RNG.lognormal(5, 0.7, 95).round()],
        [99, 88, *RNG.integers(18, 80, 94)],
        [-9, *RNG.integers(-7, 12, 95)],
        RNG.integers(-1, 2, 96),
        RNG.normal(0.7, 0.2, 96).clip(0, 1) * (N > 3) - (N <= 3) * (N % 2),
        np.minimum(RNG.lognormal(6, 0.7, 96).round(), 999),
    ],
)
def test_a_true_value_that_looks_like_a_code_stays(values):
    assert not np.isnan(read_frame(PLAIN.assign(a=values)).X).any()


def test_an_array_keeps_its_columns_and_is_warned():
    frame = PLAIN.assign(a=PLAIN["a"].mask(N < 3, -999), b=PLAIN["b"].mask(IS_ILL), c=IS_ILL * 1)
    table = read_frame(frame, True, label="outcome")
    assert np.array_equal(table.X, frame[NAMES], equal_nan=True)
    assert (table.findings, len(table.warnings)) == ([], 3)
