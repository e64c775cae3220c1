"""Faults of a table that would make its figures wrong. See docs/tables.md."""
