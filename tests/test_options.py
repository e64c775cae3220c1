"""The functions, the flags, the config and the manual follow the tables of options."""

import inspect
from dataclasses import fields

import pytest
from samples import ROOT

import smalln
from smalln.assessment import options as of_assess
from smalln.cli import main
from smalln.cli.output import with_flags
from smalln.errors import ConfigError, OptionError
from smalln.pipeline import datasets
from smalln.pipeline.config import checked, completed
from smalln.pipeline.fingerprint import fingerprint
from smalln.planning import options as of_plan
from smalln.planning.request import Request
from smalln.tables.options import READING, Options
from smalln.validation import options as of_validate

PLAN = {"auc": 0.8, "prevalence": 0.2, "predictors": 5}


def test_the_signature_and_the_records_have_the_tables_names_and_defaults():
    parameters = inspect.signature(smalln.assess).parameters
    for name, option in (of_assess.ANALYSIS | of_assess.NEW_ROWS).items():
        assert parameters[name].default == option.default
    assert {field.name for field in fields(Options)} == READING.keys()
    assert {field.name for field in fields(Request)} == {*of_plan.OPTIONS, "threads"}


def test_every_option_of_assess_reaches_a_job():
    steps = {*datasets.READING, *datasets.FITTING, *datasets.ASKING, *datasets.NEW_ROWS}
    assert steps == of_assess.OPTIONS.keys()


@pytest.mark.parametrize(
    ("table", "pages"),
    [
        (READING, ["tables"]),
        (of_validate.OWN, ["clinical"]),
        (of_assess.ANALYSIS | of_assess.NEW_ROWS, ["assess", "protocol"]),
        (of_plan.OPTIONS, ["plan"]),
    ],
)
def test_the_manual_names_every_option(table, pages):
    text = "".join((ROOT / "docs" / f"{page}.md").read_text() for page in pages)
    assert [name for name in table if f"`{name}`" not in text] == []


@pytest.mark.parametrize(
    ("command", "name", "value", "words"),
    [
        ("assess", "measure", "acu", "Did you mean 'auc'?"),
        ("assess", "mesure", "auc", "Did you mean `measure`?"),
        ("assess", "lable", "outcome", "Did you mean `label`?"),
        ("assess", "classifiers", "forrest", "Did you mean 'forest'?"),
        ("assess", "primary", "logistc", "Did you mean 'logistic'?"),
        ("assess", "transform", "logs", "Did you mean 'log'?"),
        ("assess", "level", "95", "for 95%, write 0.95"),
        ("assess", "decimal", ";", "must be '.' or ','"),
        ("assess", "predict_sheet", "new", "needs `predict`"),
        ("plan", "prevalance", "0.2", "Did you mean `prevalence`?"),
        ("plan", "penalty", "rige", "Did you mean 'ridge'?"),
        ("plan", "rows", "3", "must be a whole number from 10"),
    ],
)
def test_a_slip_is_refused_in_the_same_words_everywhere(command, name, value, words, capsys):
    if command == "assess":
        arguments, keywords, start = ["absent.csv"], {name: value}, {"path": "absent.csv"}
    else:
        arguments, keywords, start = [], PLAN | {name: value}, {}
    with pytest.raises(OptionError) as refusal:
        getattr(smalln, command)(*arguments, **keywords)
    assert words in str(refusal.value)

    flags = [f"--{key.replace('_', '-')}={own}" for key, own in keywords.items()]
    assert main([command, *arguments, *flags]) == 2
    assert capsys.readouterr().err == f"smalln {command}: {with_flags(str(refusal.value))}\n"

    section = "datasets" if command == "assess" else "plans"
    with pytest.raises(ConfigError) as fault:
        checked(completed({section: [start | keywords]}))
    assert str(fault.value).endswith(f"{section}[0]: {refusal.value}")


def test_no_job_depends_on_planning_or_experiments_through_its_errors(monkeypatch):
    from smalln.pipeline import fingerprint as module

    read, names = module._read, []
    monkeypatch.setattr(module, "_read", lambda name, top: names.append(name) or read(name, top))
    fingerprint.__wrapped__("smalln.pipeline.job")
    assert "smalln.errors" in names
    assert [name for name in names if ".planning" in name or ".experiments" in name] == []
