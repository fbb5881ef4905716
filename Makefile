# `make run` and `make test` set up .venv themselves. ARGS goes to the command: make run ARGS="--port 9000".

PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python3.14; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
RUNTIME := .venv/.runtime-installed
DEV := .venv/.dev-installed
# There is no lock file: each package.json gives exact versions.
PAGE_TOOLS := node_modules/.installed
CONFORMANCE_TOOLS := tests/conformance/audits/node_modules/.installed tests/conformance/frontends/node_modules/.installed \
	examples/live-feed/node_modules/.installed examples/companion/node_modules/.installed
PYTHON_CLIENT := tests/conformance/python-client/.venv/.installed

.PHONY: run test test-browser test-conformance test-deploy test-install fault-run lint lint-page schema schema-check compatibility wheels baseline bench dev

run: $(RUNTIME)
	@TIRADA_DATA_DIR="$${TIRADA_DATA_DIR:-.data}" exec $(BIN)/tirada serve $(ARGS)

test: $(DEV)
	$(BIN)/pytest -n 2 $(ARGS)

test-browser: $(DEV) $(PAGE_TOOLS)
	$(BIN)/pytest -m browser $(ARGS)

test-conformance: $(DEV) $(CONFORMANCE_TOOLS) $(PYTHON_CLIENT)
	$(BIN)/pytest -m conformance $(ARGS)

# They mostly wait, for failovers. Their namespaces have no network, so Valkey is fetched first.
test-deploy: $(DEV)
	@$(BIN)/python -c 'from tirada_cli.serve import valkey; valkey.installed()'
	$(BIN)/pytest -m deploy -n 4 --dist worksteal tests/deploy $(ARGS)

test-install: $(DEV)
	$(BIN)/pytest -m install $(ARGS)

fault-run: $(DEV)
	$(BIN)/python -m tools.fault_run $(ARGS)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: $(PAGE_TOOLS)
	npm run --silent lint
	npm run --silent typecheck

schema: $(DEV)
	$(BIN)/python -m tools.schemas write

schema-check: $(DEV)
	$(BIN)/python -m tools.schemas check

compatibility: $(DEV)
	$(BIN)/python -m tools.compatibility check

wheels: $(DEV)
	$(BIN)/python -m tools.wheels

# At a release: replaces what later ones must keep. It refuses while `compatibility` fails.
baseline: schema
	$(BIN)/python -m tools.compatibility write

bench: $(DEV)
	$(BIN)/python -m benchmarks $(ARGS)

dev: $(DEV)

$(RUNTIME): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tirada into .venv"
	@$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(DEV): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tirada and its test tools into .venv"
	@$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(RUNTIME)

$(PAGE_TOOLS) $(CONFORMANCE_TOOLS): %node_modules/.installed: %package.json
	@echo "Installing the Node.js packages of $<"
	@cd ./$* && npm install --no-package-lock --no-audit --no-fund --loglevel error
	@touch $@

$(PYTHON_CLIENT): %.venv/.installed: %requirements.txt | $(BIN)/pip
	@echo "Installing the Python packages of $<"
	@$(BIN)/python -m venv --without-pip $*.venv
	@$(BIN)/python -m pip --python $*.venv/bin/python install --quiet --requirement $<
	@touch $@

# Debian's Python cannot put pip into an environment without python3-venv, which takes root. Its pip can.
$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Tirada needs Python 3.11 or later. Name one: make PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -m venv --without-pip .venv
	@$(BIN)/python -m ensurepip --default-pip >/dev/null 2>&1 \
		|| $(PYTHON) -m pip --python $(BIN)/python install --quiet pip \
		|| { echo "This Python has no pip. On Debian or Ubuntu, install python3-venv." >&2; exit 1; }
