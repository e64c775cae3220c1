# A starting point for smalln as a module. See README.md beside this file.
precision: standard
datasets:
  - bundled: breast_cancer  # or {path: data/patients.csv, label: outcome}
experiments: []
run: []
