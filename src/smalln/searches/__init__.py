"""The exhaustive searches, and the texts' other experiments, on one labelled table."""
