PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# The tests start Python many times, and each start would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site test test-slow lint bench messages

site: .venv/installed
	$(BIN)/donimoes build rules -o site --strict

test: site .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m slow

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/installed-dev
	$(BIN)/python scripts/fetch_runtime.py
	$(BIN)/python benchmarks/speed.py $(ROWS)

node_modules/installed: package-lock.json
	npm ci --silent
	touch $@

messages: .venv/installed-dev
	$(BIN)/python scripts/update_messages.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
