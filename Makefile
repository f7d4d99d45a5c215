PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
ASREVIEW := .venv-asreview

.PHONY: run test lint bench browser constraints

run: $(INSTALLED)
	$(BIN)/rankfilter app

test: $(INSTALLED) browser
	$(BIN)/python -m compileall -q rankfilter
	$(BIN)/pytest --numprocesses 2 --dist worksteal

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
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# The queue's benchmark runs ASReview, which needs older packages than rankfilter does.
$(ASREVIEW):
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet asreview==3.0.8 || (rm -r $@; false)

# A Chromium on PATH is used as it is. Root on Debian, as in a container, gets Debian's; others get Playwright's.
browser: $(INSTALLED)
	@if command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell >/dev/null; \
	else $(BIN)/playwright install chromium; fi

# Pins what is in .venv. Run it after upgrading packages and passing the tests.
constraints:
	(echo "# The versions that were tested. Written by 'make constraints'."; \
	 $(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//') > constraints.txt
