"""The docstrings of the public names, from which the manual's reference is generated."""

import doctest
import inspect
import pkgutil
import re

import pytest
from samples import ROOT

import smalln

MODULES = (smalln, smalln.theory, smalln.classifiers, smalln.populations)
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}
PUBLIC = {name: each for name, each in PUBLIC.items() if not inspect.ismodule(each)}


def listed(page):
    return re.findall(r"(?m)^::: (\S+)", (ROOT / "docs" / "reference" / f"{page}.md").read_text())


RESULTS = {path.rpartition(".")[2]: pkgutil.resolve_name(path) for path in listed("results")}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_parameter_and_the_result_are_described(name):
    text, each = inspect.getdoc(PUBLIC[name]), PUBLIC[name]
    assert ("\nReturns\n" in text) != inspect.isclass(each)
    section = text.partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    described = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\S.*", section)))
    raised = inspect.isclass(each) and issubclass(each, Exception)
    assert raised or sorted(described) == sorted(inspect.signature(each).parameters)


@pytest.mark.parametrize("name", PUBLIC | RESULTS)
def test_the_example_prints_what_it_shows(name):
    text = inspect.getdoc((PUBLIC | RESULTS)[name])
    found = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, name, "", 0))
    assert found.attempted > 1
    assert not found.failed


def test_the_reference_has_every_public_name():
    paths = {
        path
        for page in ("functions", "classifiers", "populations", "theory")
        for path in listed(page)
    }
    assert paths == {f"smalln.{name}" for name in smalln.__all__}
