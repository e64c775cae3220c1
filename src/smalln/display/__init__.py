"""Numbers, sentences, tables, figures and pages, for `assess`, `plan` and the report alike."""
