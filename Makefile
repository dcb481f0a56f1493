PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
# The checks build here, so that they never touch your warehouse.
TEST_HOME := $(CURDIR)/target/test_home

.PHONY: build install test lint docs bench

build: install  ## Build the demo, or pass vars: make build VARS='{data_dir: my_data}'
	$(BIN)/dbt build --quiet $(if $(VARS),--vars '$(VARS)')

install: .venv/.installed

test: lint
	rm -rf "$(TEST_HOME)"
	MMARP_HOME="$(TEST_HOME)" MMARP_UNIT_TESTS=1 $(BIN)/dbt build
	MMARP_TEST_DEMO_HOME="$(TEST_HOME)" OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models analyses tests/data_tests

docs: install  ## After a build
	$(BIN)/dbt docs generate
	$(BIN)/dbt docs serve

bench: .venv/.installed-bench  ## Takes flags: make bench FLAGS='--models 360M'
	$(BIN)/python benchmarks/scorer.py $(FLAGS)

.venv/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

# alphalens, which one test uses, pins versions that clash with ours and works without them.
.venv/.installed-dev: .venv/.installed
	$(PIP) --editable '.[dev]'
	$(PIP) --no-deps alphalens-reloaded empyrical-reloaded
	touch $@

.venv/.installed-bench: .venv/.installed
	$(PIP) --editable '.[bench]'
	touch $@
