import pytest
import yaml

from smalln.errors import ConfigError
from smalln.pipeline.config import checked, completed
from smalln.studies import STUDIES

ONE = "name: e, population: {model: gaussian, delta: 2, dim: 5}, classifiers: [fisher]"


def check(text):
    return checked(completed(yaml.safe_load(text)))


def test_only_the_projects_own_config_has_the_example_experiment():
    assert check("{seed: 1}")["experiments"] == []
    assert [each["name"] for each in completed({}, own_file=False)["experiments"]] == ["estimates"]


def test_nested_values_that_arrive_as_text():
    config = check(
        "{archive_data: 'true', datasets: [{path: a.csv, header: 'False'}], experiments: [{name: "
        "'1', population: {model: gaussian, delta: ['1.5', 1e-3], dim: '4'}, n_per_class: '9', "
        "classifiers: [{class: a.B, params: {C: '1', p: 'true', q: none, r: 'null'}}]}]}"
    )
    [entry] = config["experiments"]
    assert (config["archive_data"], config["datasets"][0]["header"]) == (True, False)
    assert entry["population"] == {"model": "gaussian", "delta": [1.5, 0.001], "dim": 4}
    assert entry["classifiers"][0]["params"] == {"C": 1, "p": True, "q": "none", "r": None}
    assert (entry["name"], entry["n_per_class"]) == ("1", 9)


def test_the_default_runs_every_study_at_standard_precision():
    config = check("{}")
    assert (config["precision"], config["run"]) == ("standard", list(STUDIES))
    assert config["datasets"] == [{"bundled": "breast_cancer", "name": "breast_cancer"}]


def test_numbers_that_arrive_as_text_are_read_and_names_are_left_alone():
    config = check(
        "{seed: '7', datasets: [{path: my table.csv, label: '1', smoothing: [1e-3], k: [3.0]}]}"
    )
    [dataset] = config["datasets"]
    assert repr([config["seed"], dataset["smoothing"], dataset["k"]]) == "[7, [0.001], [3]]"
    assert (dataset["name"], dataset["label"]) == ("my_table", "1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("precison: quick", "precison: unknown key. Did you mean 'precision'"),
        ("precision: fast", "precision: 'fast' is not allowed. Choose from 'quick'"),
        ("seed: -1", "seed: -1 is less than the minimum"),
        ("seed: yes", "seed: must be a whole number, got True"),
        ("run: [tree]", r"run\[0\]: 'tree' is not allowed. Did you mean 'trees'"),
        ("studies: {lineal: {}}", "studies.lineal: unknown key"),
        (
            "studies: {linear: {cells: [{d: 2, n: 5}]}}",
            r"cells\[0\].n: unknown key. Did you mean 'N'",
        ),
        ("studies: {trees: {cells: [{d: 2, N: 5, L: 0}]}}", r"cells\[0\].L: 0 is less"),
        ("studies: {trees: {replicates: 10}}", "studies.trees.replicates: must be a mapping"),
        ("studies: {multinomial: {loads: [.nan]}}", "must be a finite number, got 'nan'"),
        ("studies: {neighbours: {k: [3, 3]}}", "3 is listed twice"),
        ("studies: {neighbours: {k: [101]}}", "studies.neighbours: k holds 101"),
        ("plans: [{auc: 0.4, prevalence: 0.2, predictors: 3}]", r"plans\[0\]: `auc` must lie"),
        ("datasets:", "datasets: must be a list, got None"),
        ("datasets: [{path: my table.csv, id: a}]", "`id` needs `labels`"),
        ("datasets: [{path: my table.csv, label: no}]", "`label` must be text .put it in quotes"),
        ("studies: {neighbours: {N: 1000000000}}", "neighbours.N: 1,000,000,000 is past the limit"),
        ("studies: {linear: {replicates: {standard: 100000000}}}", "replicates: the limit is"),
        (f"experiments: [{{{ONE}, n_per_class: [1e9]}}]", r"n_per_class\[0\]: .* past the limit"),
        (f"experiments: [{{{ONE}, n_per_class: 9, replicates: 1e9}}]", "replicates: .* past the"),
        (f"experiments: [{{{ONE}, n_per_class: 9, estimates: [cv]}}]", "'cv' is not allowed"),
        (f"experiments: [{{{ONE}, n_per_class: 9, reference: knn}}]", "none of the `classifiers`"),
        (
            f"experiments: [{{{ONE.replace('fisher', 'knn, knn')}, n_per_class: 9}}]",
            "'knn' comes twice",
        ),
        pytest.param(
            f"experiments: [{{{ONE}, n_per_class: 9}}]".replace(
                "dim: 5", ", ".join(f"{key}: {list(range(1000))}" for key in "abc")
            ),
            "1,000,000,000 cells, and the limit is 5,000",
            id="a vast grid",
        ),
        ("datasets: [{name: x}]", "either `path` or `bundled`"),
        ("datasets: [{bundled: breast_cancer, name: ../x}]", "only letters"),
        (
            "datasets: [{bundled: breast_cancer}, {bundled: breast_cancer}]",
            "give this one a `name`",
        ),
        ("datasets: [{bundled: breast_cancer, k: [9], train_rows: 9}]", "below train_rows"),
        ("{sed: 1, rum: []}", "(?s)sed: unknown.*rum: unknown"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ConfigError, match=message):
        check(text)
