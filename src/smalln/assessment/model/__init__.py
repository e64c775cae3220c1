"""The classifier that is fitted on all the rows, and its predictions."""
