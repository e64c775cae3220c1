"""`validate`, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from smalln.assessment.display.phrases import stated
from smalln.assessment.frames import DESIGN, WITH_A_FILE, align_columns, is_sequence, with_columns
from smalln.assessment.options import part_of
from smalln.assessment.record import worded
from smalln.display.table_files import save_tables
from smalln.errors import OptionError
from smalln.options import checked_options
from smalln.remarks import privately
from smalln.resampling.intervals import LEVEL
from smalln.tables.layout.frames import rows_of
from smalln.tables.risks import read_risks
from smalln.validation import wording
from smalln.validation.options import OF_TABLE, OPTIONS, OWN
from smalln.validation.record import Record, to_dict
from smalln.validation.run import validated
from smalln.validation.text import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class RiskValidation(Record):
    """How well given risks hold. `print` gives the answers, and docs/clinical.md the attributes.

    Examples
    --------
    >>> import smalln
    >>> result = smalln.validate([0] * 5 + [1] * 5, [0.1, 0.2, 0.3, 0.6, 0.7] * 2)
    >>> result.measures["auc"].estimate, sorted(result.to_dict()["classes"])
    (0.5, ['0', '1'])
    """

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, numbers and text: what `smalln validate --json` prints."""
        return to_dict(self)

    def plot(self) -> Figure:
        """The ROC, calibration and decision curves, and any forest plot."""
        from smalln.display.figures import house_style  # Matplotlib is slow to import
        from smalln.validation.display import figure_of

        with house_style():
            return figure_of(self)

    def methods(self) -> str:
        """A paragraph for a paper, and then its references."""
        paragraph, references = wording.methods(self)
        return "\n".join([paragraph, "", "References", *references])

    def to_html(self) -> str:
        """A page that needs no other file."""
        from smalln.validation.display import as_page

        return as_page(self)

    def save_tables(self, path: str | PathLike[str]) -> None:
        """Write every table to one file, for a paper.

        Parameters
        ----------
        path
            It ends in .md for Markdown, .tex for LaTeX, or .xlsx for sheets that Word pastes.
        """
        save_tables(wording.tables(self), path)

    def __str__(self) -> str:
        return as_text(worded(self, privately))

    def __repr__(self) -> str:
        return f"<Validation on {self.rows:,} rows: AUC {stated(self.measures, 'auc', self.level)}>"


def validate(
    y: Any,
    risk: Any = None,
    *,
    threshold: float | None = None,
    level: float = LEVEL,
    priors: Any = None,
    groups: Any = None,
    **reading: Any,
) -> RiskValidation:
    """Measure how well an existing model's risks hold. Nothing is fitted.

    Parameters
    ----------
    y
        One label for each row. Or a table that holds the labels and the risks: a path or a frame.
    risk
        The probability of the positive class for each row, or any score that is larger for it. A
        test's result may be positive and negative, or the like, and grades an ordered categorical.
        A frame or a mapping gives several, which are compared in pairs. With a table, their
        columns. A pandas index is aligned with that of `y`.
    threshold
        The risk or the score at which to act.
    level
        The level of every interval; by default 0.95.
    priors
        A mapping from classes to their probabilities in the population, if the rows' differ.
    groups
        One subject for each row, if some have several.
    **reading
        `label`, `positive`, `by`, `site` and the other options of docs/tables.md that do not
        concern features. With labels as `y`, `by` and `site` are one value for each row.

    Returns
    -------
    RiskValidation
        The answers, with `plot()`, `methods()`, `to_html()` and `to_dict()`.

    Raises
    ------
    ValueError
        If the risks cannot be validated; the message says why.

    Examples
    --------
    >>> import smalln
    >>> outcomes = [0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1]
    >>> risks = [0.1, 0.1, 0.2, 0.3, 0.3, 0.4, 0.5, 0.6, 0.6, 0.7, 0.8, 0.9]
    >>> result = smalln.validate(outcomes, risks, threshold=0.25)
    >>> round(result.measures["net_benefit"].estimate, 3)
    0.417
    """
    if risk is None:
        raise OptionError("Give `risk`: the model's risks, or the name of their column.")
    beside = {name: reading.pop(name) for name in DESIGN if is_sequence(reading.get(name))}
    beside |= {} if groups is None else {"group": groups}
    source = y
    if isinstance(y, str | PathLike):
        if beside:
            raise ValueError(WITH_A_FILE)
    elif _names_columns(risk):
        beside = align_columns({"the table": y, **beside})
        source, reading = with_columns(
            pd.DataFrame(rows_of(beside.pop("the table"))), beside, reading
        )
    else:
        risks = _split_risks(risk)
        keys = {name: f"risk[{name!r}]" if len(risks) > 1 else "risk" for name in risks}
        beside = align_columns({"label": y, **{keys[n]: risks[n] for n in risks}, **beside})
        frame = pd.DataFrame({name: _drop_index(beside.pop(keys[name])) for name in risks})
        risk = list(risks)
        source, reading = with_columns(frame, beside, reading)
    if "by" in beside:
        del reading["ignore"]
    given = {"risk": risk, "threshold": threshold, "level": level, "priors": priors, **reading}
    return RiskValidation(**vars(record_of(source, **given)))


def record_of(path: Any, **given: Any) -> Record:
    """Of the table at this `path`, or of a frame. It is the pipeline's job too."""
    options = checked_options(OPTIONS, given)
    own = part_of(options, OWN)
    source = Path(path) if isinstance(path, str | PathLike) else path
    table = read_risks(source, own.pop("risk"), **part_of(options, OF_TABLE))
    return validated(table, **own)


def _names_columns(risk: Any) -> bool:
    is_list = isinstance(risk, list | tuple) and all(isinstance(name, str) for name in risk)
    return is_list or isinstance(risk, str)


def _split_risks(risk: Any) -> dict[str, Any]:
    """Return each column of `risk` by its name, with any pandas index and categories intact."""
    if isinstance(risk, Mapping):
        columns = list(risk.items())
    elif len(getattr(risk, "shape", ())) == 2:
        frame = pd.DataFrame(rows_of(risk))
        if not hasattr(risk, "columns"):
            _check_no_class_probabilities(frame)
            columns = [(f"risk {n}", values) for n, values in enumerate(frame.to_numpy().T, 1)]
        elif isinstance(risk, pd.DataFrame):
            columns = list(frame.items())
        else:
            columns = [(name, values.array) for name, values in frame.items()]
    else:
        columns = [(getattr(risk, "name", None) or "risk", risk)]
    names = [str(name) for name, _ in columns]
    if len(set(names)) < len(names):
        raise OptionError(f"The columns of `risk` must have different names; got {names}.")
    return {name: values for name, (_, values) in zip(names, columns, strict=True)}


def _drop_index(values: Any) -> Any:
    """Return `values` as a list, or as a Categorical if its categories are ordered."""
    if hasattr(values, "to_frame") and not isinstance(values, pd.Series | pd.Index):  # polars
        values = pd.DataFrame(rows_of(values.to_frame())).iloc[:, 0]
    is_ordered = getattr(getattr(values, "dtype", None), "ordered", False)
    return pd.Categorical(values) if is_ordered else list(values)


def _check_no_class_probabilities(frame: pd.DataFrame) -> None:
    if frame.shape[1] == 2 and ((frame.sum(axis=1) - 1).abs() < 1e-6).all():
        raise ValueError(
            "risk has a column for each class, as predict_proba gives. Pass the positive class's "
            "alone, such as risk[:, 1]."
        )
