"""Reading users' tables. See docs/configuration.md."""
