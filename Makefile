# Each target sets up what it needs in .venv. The README gives the same steps without make.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
# Three workers keep two cores busy, since some tests wait for a lock or a timer.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist worksteal

.PHONY: run demo test test-all wheels windows image pictures bench soak

run: .venv/installed
	@$(BIN)/farkle-bot run

demo: .venv/installed-demo
	@$(BIN)/farkle-bot demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) -m "not slow"

test-all: test
	$(PYTEST) -m slow

wheels: .venv/installed-dev
	$(BIN)/python -m tests.wheels

# This needs wine and micromamba, and keeps what it builds in .wine.
windows: .venv/installed-dev
	$(BIN)/python -m tests.windows.wine
	$(BIN)/pytest --exitfirst --verbose --timeout 900 tests/windows

pictures: .venv/installed-dev
	$(BIN)/python -m tests.demo.pictures

# BASE=python:3.11-slim builds on the real base image. Without it, a likeness is made from Debian's packages.
image: .venv/installed
	$(BIN)/python -m tests.image

bench: .venv/installed
	$(BIN)/python -m benchmarks.speed

soak: .venv/installed
	$(BIN)/python -m benchmarks.soak

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "farkle-bot needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || (rm -rf .venv; exit 1)

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
