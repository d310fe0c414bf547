# Short names for the usual jobs. The build itself is CMake's, and works without this file.

BUILD ?= build
CMAKE_FLAGS ?=
BENCH_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-print-directory
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all demo test bench lint format symbols docs package windows web web-build web-test web-bench python python-test python-bench clean
# The goals share one build folder, and each is parallel inside.
.NOTPARALLEL:

all:
	@tools/packages.sh build
	@$(CONFIGURE) -DLAMINA_TESTS=OFF -DLAMINA_BENCH=OFF
	@cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	$(BUILD)/lamina run scenes/demo.json --render $(BUILD)/demo.gif
	@echo "The animation is in $(abspath $(BUILD))/demo.gif"

test:
	@tools/packages.sh build test
	@$(CONFIGURE) -DLAMINA_TESTS=ON -DLAMINA_BENCH=OFF
	@cmake --build $(BUILD) --parallel $(JOBS)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

# Accepts a change to the public API.
symbols:
	@tools/packages.sh build
	@$(CONFIGURE)
	@cmake --build $(BUILD) --parallel $(JOBS) --target lamina_io_shared
	@tests/api/symbols.sh update $(BUILD)/liblamina.so $(BUILD)/liblamina_io.so

# Rewrites the API reference from the headers, and the method's figures from the library's output.
docs:
	@tools/api.sh update
	@tools/packages.sh build
	@$(CONFIGURE) -DLAMINA_TESTS=OFF -DLAMINA_BENCH=OFF
	@cmake --build $(BUILD) --parallel $(JOBS) --target lamina_figures
	@$(BUILD)/lamina_figures docs/images

package: all
	@tools/packages.sh package
	@cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

# The core's DLL, import libraries and headers, as a zip file.
windows:
	@tools/packages.sh windows
	@cmake -S . -B $(BUILD)/windows --log-level=WARNING --toolchain cmake/toolchains/mingw.cmake -DLAMINA_IO=OFF $(CMAKE_FLAGS)
	@cmake --build $(BUILD)/windows --parallel $(JOBS)
	@cpack --config $(BUILD)/windows/CPackConfig.cmake -B $(BUILD)/packages

bench:
	@tools/packages.sh build bench
	@$(CONFIGURE) -DLAMINA_TESTS=OFF -DLAMINA_BENCH=ON
	@cmake --build $(BUILD) --parallel $(JOBS) --target lamina_bench
	$(BUILD)/lamina_bench $(BENCH_FLAGS)

NPM = npm --prefix web --silent

%/node_modules/.package-lock.json: %/package-lock.json
	npm --prefix $* ci --include=dev

# The npm package. npm runs this when it packs or installs the checkout.
web-build:
	@tools/packages.sh web
	@$(MAKE) -s web/node_modules/.package-lock.json
	@$(NPM) run build

web: web-build
	@$(NPM) run serve

# The tests compare hashes with the native program's.
web-test: all web-build
	@tools/packages.sh test browser firefox
	@$(NPM) run lint
	@LAMINA_PROGRAM=$(abspath $(BUILD))/lamina $(NPM) test

# Its own package.json keeps the engines that it compares out of every other job.
web-bench: all web-build
	@$(MAKE) -s web/bench/node_modules/.package-lock.json
	@web/node_modules/.bin/tsc -p web/bench
	LAMINA_PROGRAM=$(abspath $(BUILD))/lamina node web/bench/build/race.js $(BENCH_FLAGS)

VENV = $(BUILD)/venv

# The wheel, installed in an environment with the tools that test it.
python:
	@tools/packages.sh python
	@python3 -m venv $(VENV)
	@$(VENV)/bin/pip install --quiet 'pip>=25.1'
	@$(VENV)/bin/pip install --quiet --group test
	@rm -rf $(BUILD)/wheels
	@$(VENV)/bin/pip wheel --quiet --no-deps --wheel-dir $(BUILD)/wheels -C build-dir=$(BUILD)/python .
	@$(VENV)/bin/pip install --quiet --force-reinstall --no-deps $(BUILD)/wheels/*.whl

# The tests compare hashes with the native program's.
LAMINA_PROGRAM ?= $(abspath $(BUILD))/lamina
python-test: python
	@[ -x $(LAMINA_PROGRAM) ] || $(MAKE) all
	@$(VENV)/bin/ruff format --quiet --check
	@$(VENV)/bin/ruff check --quiet
	@$(VENV)/bin/mypy -p lamina2d
	@$(VENV)/bin/mypy python/generator python/examples python/bench
	@LAMINA_PROGRAM=$(LAMINA_PROGRAM) $(VENV)/bin/pytest --quiet

python-bench: python
	@$(VENV)/bin/python python/bench/race.py

# The copies of a release's files are never changed, so they are not checked.
SOURCES = $(shell find include src io cli examples bench tests -path 'tests/release/*/*' -prune \
  -o \( -name '*.[ch]' -o -name '*.cpp' \) -print)
# clang-tidy can read this adapter only where Box2D 3 is installed.
BOX2D3 = bench/engines/box2d3.c

# Paths that the static analyser explores in one function. Its default of 225,000 takes several times as long.
ANALYSER_NODES ?= 15000

lint:
	@tools/includes.sh
	@tools/packages.sh build test bench lint
	@$(CONFIGURE) -DLAMINA_TESTS=ON -DLAMINA_BENCH=ON
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter-out %.h tests/cross/cmocka.c $(BOX2D3),$(SOURCES)) \
	  $$(grep -qF $(BOX2D3) $(BUILD)/compile_commands.json && echo $(BOX2D3)) | xargs -n 1 -P $(JOBS) \
	  clang-tidy -p $(BUILD) --quiet --extra-arg=-fno-caret-diagnostics \
	  $(addprefix --extra-arg=,-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES))

format:
	@tools/packages.sh lint
	@clang-format -i $(SOURCES)

clean:
	rm -rf $(BUILD) web/build web/package/dist web/playground/dist
