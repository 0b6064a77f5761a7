PYTHON ?= python3
BIN := .venv/bin

.PHONY: model demo test lint

demo: .venv/installed
	$(BIN)/moyooshi demo

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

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
