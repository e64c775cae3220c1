"""`plan`, and what it returns."""

from copy import deepcopy
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from smalln.display.table_files import save_tables
from smalln.planning import wording
from smalln.planning.methods import methods
from smalln.planning.record import planned
from smalln.planning.text import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Plan:
    """A sample size with its reasons. `print` gives them as text.

    Examples
    --------
    >>> import smalln
    >>> found = smalln.plan(auc=0.85, prevalence=0.2, predictors=10, simulate=False)
    >>> found.criteria
    {'riley': 307}
    """

    _record: dict[str, Any]

    @property
    def rows(self) -> int:
        """The size that meets the aims, or else the `rows` that were given."""
        return int(self._record["rows"])

    @property
    def events(self) -> int:
        """Those of the rows that are expected to have the outcome."""
        return int(self._record["events"])

    @property
    def criteria(self) -> dict[str, int | None]:
        """The rows that each criterion or classifier needs; None if no size will do."""
        return dict(self._record["criteria"])

    def to_dict(self) -> dict[str, Any]:
        """What `smalln plan --json` prints; docs/plan.md describes it."""
        return deepcopy(self._record)

    def plot(self) -> Figure:
        """The learning curves, with their spread."""
        from smalln.display.figures import house_style  # Matplotlib is slow to import
        from smalln.planning.plot import figure_of

        with house_style():
            return figure_of(self._record)

    def methods(self) -> str:
        """A paragraph for a protocol or a grant, and then its references."""
        paragraph, references = methods(self._record)
        return "\n".join([paragraph, "", "References", *references])

    def to_html(self) -> str:
        """A page that needs no other file."""
        from smalln.planning.display import as_page

        return as_page(self._record)

    def save_tables(self, path: str | PathLike[str]) -> None:
        """Write every table to one file, for a paper.

        Parameters
        ----------
        path
            It ends in .md for Markdown, .tex for LaTeX, or .xlsx for sheets that Word pastes.
        """
        save_tables(wording.tables(self._record), path)

    def __str__(self) -> str:
        return as_text(self._record)

    def __repr__(self) -> str:
        return f"<Plan of {self.rows:,} rows, with {self.events:,} events: {self.criteria}>"


def plan(
    *,
    auc: float | None = None,
    prevalence: float | None = None,
    predictors: int | None = None,
    purpose: str | None = None,
    slope: float | None = None,
    rows: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **options: Any,
) -> Plan:
    """The sample size to ask for, before there are any data.

    Parameters
    ----------
    auc
        The AUC of the best possible model. Instead, give Cox and Snell's `r2`, `nagelkerke`, the
        least `error` or the Mahalanobis `distance`.
    prevalence
        The share of the rows that have the outcome.
    predictors
        The number of candidate parameters or features.
    purpose
        "develop", "validate", "signature" or "classifiers"; by default as the options imply.
    slope
        The median calibration slope to aim for; by default 0.9.
    rows
        A size that you can afford. The plan then says what it will buy.
    seed
        The same seed gives the same answer; by default 0.
    threads
        The most cores to simulate a logistic model on; by default all. It changes no number.
    **options
        Further aims and assumptions; docs/plan.md describes each.

    Returns
    -------
    Plan
        The sample size, with its reasons, its learning curve and a paragraph for a grant.

    Raises
    ------
    ValueError
        If an input is impossible, or no size reaches an aim; the message says why.

    Examples
    --------
    >>> import smalln
    >>> found = smalln.plan(auc=0.85, prevalence=0.2, predictors=10, simulate=False)
    >>> found.rows, found.events
    (307, 62)
    """
    named = {"auc": auc, "prevalence": prevalence, "predictors": predictors, "purpose": purpose}
    return Plan(planned(**named, slope=slope, rows=rows, seed=seed, threads=threads, **options))
