"""What `assess` returns."""

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
from sklearn.pipeline import Pipeline

from smalln.arrays import Integers
from smalln.assessment.display.methods import methods
from smalln.assessment.display.origin import Origin
from smalln.assessment.display.tabulation import every_table
from smalln.assessment.display.text import as_text
from smalln.assessment.held_out import HeldOut
from smalln.assessment.model.fitted import fitted_model
from smalln.assessment.problem import Problem
from smalln.assessment.record import Record, Value, worded
from smalln.assessment.serialise import to_dict
from smalln.display.numbers import percent, span, written
from smalln.display.table_files import save_tables
from smalln.remarks import privately
from smalln.resampling.measures import MEASURES

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Making(NamedTuple):
    """What an assessment was made from, and what it made beside its record."""

    problem: Problem
    held_out: dict[str, HeldOut]
    origin: Origin
    predictions: pd.DataFrame | None


@dataclass(frozen=True, repr=False)
class Assessment(Record):
    """The answers for a table. `print` gives them as text, and a notebook shows them with plots.

    docs/assess-output.md describes the attributes.

    Examples
    --------
    >>> import smalln
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> result = smalln.assess(X[50:], y[50:], classifiers="regularised")
    >>> list(result.to_frame().columns)
    ['classifier', 'measure', 'rows', 'estimate', 'low', 'high']
    >>> print(result.model().predict(X[[50, -1]]))
    [1 2]
    """

    @classmethod
    def of(cls, record: Record, making: Making) -> Assessment:
        made = cls(**vars(record))
        vars(made)["_making"] = making  # no field, so that `==` and `asdict` see only the answers
        return made

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, numbers and text: what `smalln assess --json` prints."""
        return to_dict(self)

    def to_frame(self) -> pd.DataFrame:
        """A row for each classifier, measure and number of rows: as assessed, and as forecast."""
        lines = [
            (name, key, value.rows, value.estimate, *value.interval)
            for name, rule in self.classifiers.items()
            for key, figures in rule.measures.items()
            for value in sorted(
                {
                    Value(rule.rows_used, figures.estimate, figures.interval),
                    *(figures.forecast or []),
                },
                key=lambda value: value.rows,
            )
        ]
        columns = ["classifier", "measure", "rows", "estimate", "low", "high"]
        return pd.DataFrame(lines, columns=columns)

    def plot(self) -> Figure:
        """The ROC, calibration and learning curves, the confusion matrix and the comparison."""
        from smalln.assessment.display.plot import figure_of  # Matplotlib is slow to import
        from smalln.display.figures import house_style

        with house_style():
            return figure_of(self)

    def methods(self) -> str:
        """A paragraph for a paper, and then its references."""
        paragraph, references = methods(self)
        return "\n".join([paragraph, "", "References", *references])

    def model(self, classifier: str | None = None) -> Pipeline:
        """A classifier fitted on all the rows, by default the recommended or the primary one.

        The pipeline takes rows as they were given, and predicts the labels as they were given. A
        linear classifier's `model[-1].coef_` are in the table's own units, for the features
        `model[:-1].get_feature_names_out()`.

        Parameters
        ----------
        classifier
            Its name; by default the recommended or the primary one.

        Returns
        -------
        Pipeline
            The fitted scikit-learn pipeline.
        """
        return fitted_model(self._made.problem, self._named(classifier))

    def splits(self, classifier: str | None = None) -> list[tuple[Integers, Integers]]:
        """The folds of the cross-validation, for the `cv` argument of scikit-learn's functions.

        Parameters
        ----------
        classifier
            Its name. It matters only in a large table, for one that got a subsample.

        Returns
        -------
        list
            Each fit's training and test rows, by repeat and then by fold, as positions among the
            rows as they were given. A row that was left out of the assessment is in neither.
        """
        return self._made.held_out[self._named(classifier)].splits()

    def scores(self, classifier: str | None = None) -> pd.DataFrame:
        """The held-out scores that a classifier's figures were computed from.

        Parameters
        ----------
        classifier
            Its name; by default the recommended or the primary one.

        Returns
        -------
        DataFrame
            A line for each row in each repeat. `row` is its position as in `splits`, and `repeat`
            and `fold` count from 0. Then come `observed`, and the columns of `predictions`.
        """
        return self._made.held_out[self._named(classifier)].frame(self._made.problem)

    def predictions(self) -> pd.DataFrame:
        """The class and the scores of each row that was given as `predict`."""
        if self._made.predictions is None:
            raise ValueError("No new rows were given; pass `predict`, or use model().predict().")
        return self._made.predictions.copy()

    def to_text(self, details: bool = False) -> str:
        """What `print` shows; with `details`, also every table and the methods.

        It may quote cells of the table, which the page and the JSON never do.

        Parameters
        ----------
        details
            Whether to add every table and the methods.

        Returns
        -------
        str
            The answers.
        """
        return as_text(worded(self, privately), details)

    def to_html(self) -> str:
        """A page that needs no other file."""
        from smalln.assessment.display.html import as_page

        making = vars(self).get("_making")
        return as_page(self, making and making.origin)

    def save_tables(self, path: str | PathLike[str]) -> None:
        """Write every table to one file, for a paper.

        Parameters
        ----------
        path
            It ends in .md for Markdown, .tex for LaTeX, or .xlsx for sheets that Word pastes.
        """
        save_tables(every_table(self), path)

    def _named(self, classifier: str | None) -> str:
        name = self.recommended if classifier is None else classifier
        if name not in self.classifiers:
            raise ValueError(
                f"classifier must be one of {', '.join(self.classifiers)}; got {classifier!r}."
            )
        return name

    @property
    def _made(self) -> Making:
        if "_making" not in vars(self):
            raise ValueError("This is a copy of the answers alone; call `assess` again.")
        making: Making = vars(self)["_making"]
        return making

    def _repr_html_(self) -> str:
        from smalln.assessment.display.html import as_cell

        return as_cell(self)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        measure = MEASURES[self.measure]
        figures = self.classifiers[self.recommended].measures[self.measure]
        warned = f", {len(self.warnings)} warning{'s' if len(self.warnings) > 1 else ''}"
        return (
            f"<Assessment of {self.rows:,} rows: {self.recommended}, {measure.label} "
            f"{written(figures.estimate, measure)} ({percent(self.level)} interval "
            f"{span(figures.interval, measure)}){warned * bool(self.warnings)}>"
        )
