usage:
  mandatory-flags:
    desc: >-
      Install the package first, with `pip install` and this repository's address. The jobs run in that
      environment, so no flag is needed.
    flags: ""
  software-stack-deployment:
    conda: false
    singularity: false
    singularity+conda: false
  report: true
