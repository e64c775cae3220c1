"""Raudys' Table 3.7, and the other ways to judge the multinomial rule (section 3.8)."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="categorical_features",
    title="Categorical features",
    question="How large a sample does a classifier on categorical features need?",
    source=RAUDYS,
    covers=("Table 3.7",),
    block_size=2000,
    steps=(
        Step("theory", "errors", "exact:errors", settings=("bayes_errors", "cells", "sizes")),
        Step("fit", "trials", "compute:trials", settings=("bayes_errors", "cells", "sizes")),
        Step("tables", "check", "compute:check", needs=("trials", "errors")),
        Step("figures", "approaches", "plot:approaches", needs=("errors", "check")),
    ),
)
