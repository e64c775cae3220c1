"""`plan`: the sample size to ask for, before there are any data. See docs/plan.md."""
