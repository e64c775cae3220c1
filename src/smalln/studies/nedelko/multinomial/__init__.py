"""Nedel'ko's multinomial case: the exact worst bias beside the VC estimates."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="multinomial",
    title="The worst case, exactly",
    question="How optimistic can the training error be, at worst?",
    source=NEDELKO,
    symbols=("S", "N", "M", "M′", "F", "VC"),
    covers=("Figure 1",),
    steps=(
        Step("theory", "curve", "compute:curve"),
        Step("theory", "ratios", "compute:ratios"),
        Step("theory", "worst", "compute:worst", settings=("loads",)),
        Step("theory", "finite", "compute:finite", settings=("cells", "rows")),
        Step("figures", "figure1", "plot:peak", needs=("curve",)),
        Step("figures", "by_risk", "plot:by_risk", needs=("worst",)),
        Step("figures", "distribution", "plot:distribution", needs=("worst",)),
    ),
)
