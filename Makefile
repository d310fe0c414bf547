# Short names for the usual jobs. The build itself is CMake's, and works without this file.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-print-directory
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all demo test lint format clean
# The goals share one build folder, and each is parallel inside.
.NOTPARALLEL:

all:
	@tools/packages.sh build
	@$(CONFIGURE) -DLAMINA_TESTS=OFF
	@cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	$(BUILD)/lamina run scenes/demo.json --render $(BUILD)/demo.gif
	@echo "The animation is in $(abspath $(BUILD))/demo.gif"

test:
	@tools/packages.sh build test
	@$(CONFIGURE) -DLAMINA_TESTS=ON
	@cmake --build $(BUILD) --parallel $(JOBS)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

SOURCES = $(shell find include src io cli examples tests -name '*.[ch]')

lint:
	@tools/packages.sh build test lint
	@$(CONFIGURE) -DLAMINA_TESTS=ON
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter %.c,$(SOURCES)) | xargs -n 1 -P $(JOBS) \
	  clang-tidy -p $(BUILD) --quiet --extra-arg=-fno-caret-diagnostics

format:
	@tools/packages.sh lint
	@clang-format -i $(SOURCES)

clean:
	rm -rf $(BUILD)
