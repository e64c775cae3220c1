# make [CORES=4] [ARGS="--config precision=quick"]
CORES ?= all
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))

.DEFAULT_GOAL := report
.PHONY: install report test lint docs benchmark

install: $(TOOLS)
	@test -d .venv || echo "Installing smalln in .venv, which takes a minute or two."
	@"$(UV)" sync --quiet --inexact

report: install
	@"$(UV)" run --quiet smalln run --cores $(CORES) $(ARGS)

test: $(TOOLS)
	"$(UV)" run pytest -n auto --maxprocesses 4 --dist loadgroup $(ARGS)

lint: $(TOOLS)
	"$(UV)" run --group lint bash .ci/lint

docs: $(TOOLS)
	"$(UV)" run --group docs python docs/build.py

benchmark: $(TOOLS)
	"$(UV)" run --with-requirements benchmarks/requirements.txt python benchmarks/run.py $(ARGS)

# Some systems ship Python without venv's pip; theirs then installs into the same place.
.tools/bin/uv:
	@($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv) \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
