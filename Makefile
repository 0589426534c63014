# A front for CMake. Each goal first installs the packages that it needs; SETUP=: skips that.
#
#   make                  the libraries, bin/tenure and bin/tnjs, in build/
#                         CMAKE_ARGS=-DTENURE_JS=OFF leaves out the JavaScript engine and its packages,
#                         and -DTENURE_REPORT=OFF `tenure report` and jansson
#   make test             CTEST_ARGS='-R zone' picks tests; PRESET=debug, asan or tsan another build
#   make test262          the conformance suite in TEST262; TEST262_ARGS=--help lists the options
#   make fuzz             a short, seeded pass of libFuzzer; FUZZ_ARGS=--help lists the options
#   make fuzz-jit         generated programs must behave compiled as interpreted; see FUZZ_ARGS=--help
#   make demo             a JavaScript program on all three heaps; without the engine, C programs
#   make bench            measure beside the peers; BENCH_ARGS=--help lists the options
#   make check-programs   real programs must behave under the drop-in as under glibc
#   make soak             ten minutes of random programs on the collector, against its shadow model
#   make coverage         the lines that the tests never run
#   make package          a .deb and a source archive, in build/packages
#   make lint, make format, make clean

PRESET = release
BUILD = $(if $(filter release,$(PRESET)),build,build/$(PRESET))
JOBS = $(shell nproc)
SETUP = scripts/setup.sh scripts/packages/build.txt \
	$(if $(findstring TENURE_JS=OFF,$(CMAKE_ARGS)),,scripts/packages/js.txt) \
	$(if $(findstring TENURE_REPORT=OFF,$(CMAKE_ARGS)),,scripts/packages/report.txt)

configure = cmake --preset $(PRESET) -B '$(BUILD)' $(CMAKE_ARGS)
compile = cmake --build '$(BUILD)' --parallel $(JOBS)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all test test262 fuzz fuzz-jit demo bench check-programs soak coverage package lint format clean

all:
	@$(SETUP)
	$(configure)
	$(compile) --target tenure_products

test:
	@$(SETUP) scripts/packages/test.txt
	$(configure)
	$(compile)
	ctest --test-dir '$(BUILD)' --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_ARGS)

test262: all
	tests/test262/run.py --engine '$(BUILD)/bin/tnjs' $(TEST262_ARGS)

fuzz:
	tests/fuzz/run.py $(FUZZ_ARGS)

fuzz-jit: all
	tests/jit/fuzz.py --engine '$(BUILD)/bin/tnjs' --count 100000 $(FUZZ_ARGS)

demo: all
	$(compile) --target demo

bench:
	@$(SETUP) bench/packages.txt
	$(configure) -DTENURE_BENCH=ON -DTENURE_TESTS=OFF
	$(compile)
	python3 bench/run.py --build '$(BUILD)' $(BENCH_ARGS)

check-programs: all
	@$(SETUP) tests/programs/packages.txt
	tests/programs/run.sh '$(BUILD)'

soak:
	@$(SETUP) scripts/packages/test.txt
	$(configure)
	$(compile) --target gc_threaded_model_test
	SOAK_SECONDS=600 '$(BUILD)/tests/bin/gc_threaded_model_test'

coverage:
	scripts/coverage.sh $(COVERAGE_ARGS)

package: all
	@$(SETUP) scripts/packages/package.txt
	scripts/package.sh '$(BUILD)'

lint: PRESET = lint
lint:
	@$(SETUP) scripts/packages/test.txt scripts/packages/lint.txt
	$(configure)
	scripts/lint.sh '$(BUILD)'

format:
	@$(SETUP) scripts/packages/lint.txt
	scripts/sources.sh c h cpp hpp | xargs -0 clang-format -i

clean:
	rm -rf '$(BUILD)'
