# Every target does its own set-up, in a local virtual environment.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test test-quick check bench stress kills screenshots translations
.PHONY: bundle-windows test-windows try-windows bundle-linux try-linux

run: $(VENV)/.has-fifteen
	@$(BIN)/python -m statewalk.gui.base.display | xargs -r sh .ci/install-packages
	$(BIN)/statewalk $(ARGS)

# ARGS="-n 0" runs the tests in one process, as a debugger needs.
test: $(VENV)/.has-dev $(VENV)/.has-fifteen
	@$(BIN)/python -m statewalk.gui.base.display --offscreen | xargs -r sh .ci/install-packages
	$(BIN)/pytest -n auto --maxprocesses 8 --dist loadfile $(CHOICE) $(ARGS)

test-quick: CHOICE := -m "not slow" --ignore tests/gui --ignore tests/cli
test-quick: test

check: $(VENV)/.has-dev $(VENV)/.has-fifteen
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench $(VENV)/.has-fifteen
	$(BIN)/python -m tests.benchmarks $(ARGS)

stress: $(VENV)/.has-dev $(VENV)/.has-fifteen
	$(BIN)/python -m tests.tools.stress $(ARGS)

kills: $(VENV)/.has-dev $(VENV)/.has-fifteen
	$(BIN)/python -m tests.tools.kills $(ARGS)

screenshots: $(VENV)/.has-dev $(VENV)/.has-fifteen
	$(BIN)/python -m tests.tools.screenshots

translations: $(VENV)/.has-dev
	$(BIN)/python -m tests.tools.translations $(ARGS)

# The scripts in packaging/ have an environment of their own.
PACKAGING := PYTHONPATH=packaging build/tools/bin/python -m

bundle-windows: build/tools/.ready
	$(PACKAGING) windows.build $(ARGS)

test-windows: build/tools/.ready
	$(PACKAGING) windows.testing $(ARGS)

try-windows: build/tools/.ready
	$(PACKAGING) windows.trial

bundle-linux: build/tools/.ready
	$(PACKAGING) linux.build $(ARGS)

try-linux: build/tools/.ready
	$(PACKAGING) linux.trial

build/tools/.ready: packaging/requirements.txt | $(VENV)/.has-pip
	$(PYTHON) -m venv build/tools
	build/tools/bin/python -m pip install --quiet --requirement $<
	@touch $@

$(VENV)/.has-pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Statewalk needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/install-packages $$($(PYTHON) -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.has-%: pyproject.toml $(VENV)/.has-pip
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
