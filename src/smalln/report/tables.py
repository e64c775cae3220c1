"""All the tables of one data set, plan or experiment."""

from typing import Any

from smalln.assessment.display.tabulation import every_table
from smalln.assessment.serialise import from_dict
from smalln.display.tables import Tabulation
from smalln.experiments.design import Design
from smalln.experiments.tables import tables_of
from smalln.planning import wording as plan_wording
from smalln.validation import record, wording


def tables_in(results: dict[str, Any], experiment: dict[str, Any]) -> list[Tabulation]:
    """`results` are by their files' names."""
    if "assessment" in results:
        return every_table(from_dict(results["assessment"]))
    if "validation" in results:
        return list(wording.tables(record.from_dict(results["validation"])))
    if "plan" in results:
        return plan_wording.tables(results["plan"])
    return list(tables_of(Design(experiment), results))
