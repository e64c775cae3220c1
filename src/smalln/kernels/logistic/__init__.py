"""Logistic regression: many small fits at once, and the lasso."""
