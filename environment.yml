# The conda route: `micromamba create -f environment.yml` (or `conda env create`), from this directory.
# The libraries come from pip, since conda-forge has no Snakemake, and older releases of the others.
name: smalln
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - cxx-compiler
  - pip
  - pip:
      - -e .
      - openpyxl  # for the tests, as are those below
      - polars
      - psutil
      - pytest>=9.2
