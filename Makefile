PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
ON_ALL_CORES := --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: setup demo test test-ci test-slow lint benchmark pins

setup: $(READY)

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "jointlab needs Python 3.15 or newer: make PYTHON=/path/to/python3.15")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

demo: $(READY)
	$(BIN)/jointlab demo

test: $(READY)
	$(BIN)/pytest $(ON_ALL_CORES)

test-ci: $(READY)
	$(BIN)/pytest $(ON_ALL_CORES) -m 'not slow or ci or browser' --durations 15

test-slow: $(READY)
	$(BIN)/pytest -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: $(READY)
	$(BIN)/python -m benchmark
	$(BIN)/python -m benchmark.desk

# Needs uv. One set of versions for every platform.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.15 \
		--upgrade --no-header --no-annotate --quiet --output-file requirements.txt
