PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal
ASREVIEW := .venv-asreview

# Python compiles only the modules that are used, and must keep them, since pip is told not to compile.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test models lint bench browser constraints

run: $(INSTALLED)
	$(BIN)/rankfilter app

quick: $(INSTALLED)
	$(PYTEST) $(addprefix tests/,criteria decisions domain duplicates exchange fixtures judges learning review)

test: $(INSTALLED) browser
	$(BIN)/python -m compileall -q rankfilter
	$(PYTEST)

# The tests do this themselves when they must. CI does it early, beside the linters.
models: $(INSTALLED)
	$(BIN)/python -m tests.prepare_models

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# DATA is a folder of data; ONLY names some of the benchmarks. See docs/measurements.md.
bench: $(INSTALLED) $(ASREVIEW) browser
	ASREVIEW_PYTHON="$(CURDIR)/$(ASREVIEW)/bin/python" $(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") $(ONLY)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	touch $@

# The queue's benchmark runs ASReview, which needs older packages than rankfilter does.
$(ASREVIEW):
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet asreview==3.0.8 || (rm -r $@; false)

# A Chromium on PATH is used as it is. Root on Debian, as in a container, gets Debian's; others get Playwright's.
browser:
	@if command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell >/dev/null; \
	else $(MAKE) $(INSTALLED) && $(BIN)/playwright install chromium; fi

# Pins what is in .venv. Run it after upgrading packages and passing the tests.
constraints:
	(echo "# The versions that were tested. Written by 'make constraints'."; \
	 $(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//') > constraints.txt
