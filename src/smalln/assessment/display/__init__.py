"""An assessment, as it is stored, in words, tables, figures and pages. Nothing is computed here."""
