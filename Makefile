# Each target does its own set-up. ARGS goes to the program it runs: make play ARGS="--port 9000".
# To choose the Python that a new .venv is made from: make play PYTHON=python3.12.

PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14 python
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: play test lint posters
.NOTPARALLEL:

play: .venv/installed
	@$(BIN)/python -m sangar serve $(ARGS)

# Tests start many processes. Where PYTHONDONTWRITEBYTECODE is set, as in many containers, each would compile all of src.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	node_modules/.bin/tsc
	node_modules/.bin/prettier --check "src/**/*.js"
	$(BIN)/lint-imports --no-logo

# After adding a shipped scenario, or changing its map or the art of the boards.
posters: .venv/installed
	$(BIN)/python -m sangar.web.table.posters

$(BIN)/pip:
	@for python in $(PYTHON); do \
		if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
			echo "Making .venv with $$("$$python" --version)"; \
			"$$python" -m venv .venv && exit 0; \
			echo "Could not make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2; \
			exit 1; \
		fi; \
	done; \
	echo "Sangar needs Python 3.11 or later, and none of these is: $(PYTHON)" >&2; \
	echo "Install it from https://www.python.org/downloads/ or name yours: make PYTHON=/path/to/python" >&2; \
	exit 1

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Sangar in .venv"
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Sangar and its development tools in .venv"
	@$(INSTALL) ".[dev]"
	@touch .venv/installed $@

node_modules/installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js and npm." >&2; exit 1; }
	npm ci --no-audit --no-fund
	@touch $@
