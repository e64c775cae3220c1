site_name: smalln
site_dir: build/manual
use_directory_urls: false  # so that the site also opens from a folder
docs_dir: build/manual_source  # which docs/build.py gathers
theme:
  font: false  # no page asks another host for anything
  features: [navigation.sections, navigation.footer, content.code.copy]
extra_css: [manual.css]
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options: {warn_missing_types: false}
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            filters: ["!^_"]
nav:
  - Overview: index.md
  - installation.md
  - changelog.md
  - Worked examples:
      - examples.md
      - example-experiment.md
  - Reference:
      - assess.md
      - protocol.md
      - clinical.md
      - tables.md
      - assess-output.md
      - plan.md
      - configuration.md
      - experiments.md
      - studies.md
      - pipeline-output.md
      - workflow.md
  - Python:
      - api.md
      - reference/functions.md
      - reference/results.md
      - reference/classifiers.md
      - reference/populations.md
      - reference/theory.md
  - Methods:
      - method.md
      - accuracy.md
      - formulas.md
      - simulation.md
      - kernels.md
      - performance.md
      - errata.md
  - Contributing:
      - development.md
