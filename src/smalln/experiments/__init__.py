"""The simulation studies that a config declares. See docs/experiments.md."""
