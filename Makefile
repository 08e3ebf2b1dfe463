PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000

BIN := .venv/bin
# Most installed modules are never imported. The others are compiled once, at their first use.
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE NODE_ENV
NPM := npm --prefix clients --silent
NODE_MODULES := clients/node_modules/.package-lock.json
PAGE := app/page/built/index.html
PAGE_SOURCES := $(shell find clients/js clients/web -type f -print -o \
	\( -name node_modules -o -name dist -o -name served -o -name tests -o -name e2e -o -name test-results \) -prune)
SPARE_JOBS := lint

.PHONY: run page check test programs lint lint-workflows test-fast test-python test-web format types locks
.PHONY: spare-jobs test-training training-types training-tests

run: .venv/.serving $(PAGE)
	$(BIN)/hearts serve --host $(HOST) --port $(PORT)

page: $(PAGE)

check:
	$(MAKE) --jobs 2 .venv/.developing $(PAGE)
	$(MAKE) --jobs 2 test-fast lint

# Installing and testing both spend much of their time waiting, so their steps run side by side.
test:
	$(MAKE) --jobs 3 .venv/.developing $(PAGE) programs
	$(MAKE) --jobs 3 test-web test-python spare-jobs

# These have no time-outs, so they can give way, and run while the two long suites wait.
spare-jobs:
	for job in $(SPARE_JOBS); do nice $(MAKE) $$job || exit; done

programs:
	scripts/system-programs.sh

# The page is checked against the types of the built library.
lint: .venv/.developing $(PAGE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run lint
	$(NPM) run typecheck

lint-workflows:
	command -v actionlint || test -x .tools/lint/bin/actionlint || \
		micromamba create --quiet --yes --prefix $(CURDIR)/.tools/lint --channel conda-forge actionlint
	PATH="$$PATH:$(CURDIR)/.tools/lint/bin" actionlint

test-fast: .venv/.developing $(PAGE)
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow"
	$(NPM) run test:fast

test-python: .venv/.developing $(PAGE) programs
	$(BIN)/pytest -q -n 2 --dist loadfile

test-web: .venv/.developing $(PAGE) programs
	$(NPM) run size
	$(NPM) test
	$(NPM) run e2e

test-training: training-tests training-types

training-types: .venv/.training
	$(BIN)/mypy training

# On busy cores, torch's threads would spin while they wait for one another.
training-tests: .venv/.training
	OMP_NUM_THREADS=1 $(BIN)/pytest -q tests/training

types: .venv/.developing $(NODE_MODULES)
	$(NPM) run types

format: .venv/.developing $(NODE_MODULES)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(NPM) run format

LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
locks: .venv/.serving
	$(PIP) uv
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) --group dev -c requirements.txt -o requirements-dev.txt
	$(LOCK) --group training -c requirements.txt -o requirements-training.txt

.venv/.serving: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Install Python 3.11 or later, or name it: make PYTHON=python3.12"; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || \
		{ echo "Install Python's venv module. Debian calls it python3-venv."; exit 1; }
	$(PIP) -r requirements.txt -e .
	@touch $@

.venv/.developing: .venv/.serving requirements-dev.txt
	$(PIP) -r requirements.txt -r requirements-dev.txt
	@touch $@

# torch stays out of the lock file, since what it needs differs between its CPU and GPU builds.
.venv/.training: .venv/.developing requirements-training.txt
	$(PIP) -r requirements.txt -r requirements-training.txt torch==2.13.0
	@touch $@

$(NODE_MODULES): clients/package-lock.json
	@node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 1000 + +b < 20019))' || \
		{ echo "Install Node 20.19 or later, with npm."; exit 1; }
	$(NPM) ci --include=dev --include=optional

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES) $(shell find app/bots -name '*.bin')
	$(NPM) run build
