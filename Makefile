PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-install lint scores bench model

demo: .venv/installed
	$(BIN)/moyooshi demo

test: .venv/installed-dev
	$(BIN)/pytest

test-install: .venv/installed-dev
	$(BIN)/pytest -m install

lint: .venv/installed-dev .venv/installed-postgres .venv/installed-browser .venv/installed-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

scores: .venv/installed
	$(BIN)/python -m benchmarks.accuracy ../shared
	$(BIN)/python -m benchmarks.merging ../shared

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.speed ../shared/pages
	$(BIN)/python -m benchmarks.storage
	$(BIN)/python -m benchmarks.crawl

model: .venv/installed
	$(BIN)/moyooshi train ../shared/pages --from-scratch --vocabulary ../shared/vocabulary/fields.jsonl \
		--exclude-sites benchmarks/reserved-sites.txt --output extraction/svm/shipped/model.npz

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
