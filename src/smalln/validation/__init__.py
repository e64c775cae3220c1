"""How well risks that already exist hold in a table. Nothing is fitted. See docs/clinical.md."""
