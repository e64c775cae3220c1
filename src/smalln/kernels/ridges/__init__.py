"""One linear system for many values of lambda."""
