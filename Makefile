# make              build the programs into build/bin
# make demo         install what is missing, build, and shrink and speed up two examples
# make test         install what is missing, build, and run every test
# make install      install what is missing, build, and copy Tailor into DESTDIR/PREFIX (/usr/local)
# make uninstall    remove it from there
# make package      install what is missing, build, and leave a .deb and a tarball in build/
# make rust         unpack a rustc on the same LLVM into build/rust-MAJOR, as make test does
# make check        run tests without installing anything; TESTS=tests/cli picks some
# make test-packages  run Debian packages' own tests; BENCH_ARGS is passed to bench/packages.py
# make test-self    build Tailor with Tailor, and run every test on the result
# make fuzz         fuzz each reader for FUZZ_SECONDS (60); FUZZ_TARGETS="plan model" picks some
# make lint         check formatting and run the static analysers
# make bench-size   measure real programs; BENCH_ARGS is passed to bench/size.py
# make bench-wasm   the same for WebAssembly; BENCH_ARGS is passed to bench/wasm.py
# make bench-speed  time real programs; BENCH_ARGS is passed to bench/speed.py
# make bench-cost   score the cost estimate on real programs; BENCH_ARGS is passed to bench/cost.py
# make soak         compare random programs built with and without Tailor; SOAK_ARGS=--help says more
# make bench-scale  measure how the link grows with the program; BENCH_ARGS is passed to bench/scale.py
# make model        regenerate the default model and its data; BENCH_ARGS is passed to bench/model.py
# make clean        remove what was built
#
# LLVM=19           the LLVM version; by default the newest supported one that is installed
# LLVM_CONFIG=...   the llvm-config of an LLVM in an unusual place
# BUILD=folder      build there instead of in build/
# SANITIZE=1        build with AddressSanitizer and UndefinedBehaviorSanitizer
# WERROR=1          treat warnings as errors
# BUILD_CC=..., BUILD_CXX=...  compile with these instead of the LLVM's clang and clang++
# BUILD_FLAGS=...   more flags for compiling and linking; they override the project's own

BUILD ?= build
TESTS ?= tests
FUZZ_SECONDS ?= 60
PREFIX ?= /usr/local

# Expanded anew by each recipe: LLVM may be installed while make runs.
llvm_config = $(or $(LLVM_CONFIG),$(shell scripts/find-llvm.sh $(LLVM)))
llvm_major = $(firstword $(subst ., ,$(shell '$(llvm_config)' --version)))
llvm_bindir = $(shell '$(llvm_config)' --bindir)

# Each configuration keeps its own tree, so switching between them rebuilds nothing.
configuration = llvm-$(llvm_major)$(if $(filter 1,$(SANITIZE)),-sanitized)
tree = $(BUILD)/$(configuration)

# ccache would not notice that another compiler's plugin has changed.
launcher = $(if $(BUILD_CC)$(BUILD_CXX),,$(shell command -v ccache))
# Sources are named by absolute path, so build folders can share cached objects, in any locale.
export CCACHE_NOHASHDIR = 1
export CCACHE_SLOPPINESS = locale

cmake_arguments = -G Ninja \
	'-DLLVM_CONFIG=$(llvm_config)' \
	'-DCMAKE_C_COMPILER=$(or $(BUILD_CC),$(llvm_bindir)/clang)' \
	'-DCMAKE_CXX_COMPILER=$(or $(BUILD_CXX),$(llvm_bindir)/clang++)' \
	'-DTAILOR_BUILD_FLAGS=$(BUILD_FLAGS)' \
	'-DCMAKE_C_COMPILER_LAUNCHER=$(launcher)' \
	'-DCMAKE_CXX_COMPILER_LAUNCHER=$(launcher)' \
	-DTAILOR_SANITIZE=$(if $(filter 1,$(SANITIZE)),ON,OFF) \
	-DTAILOR_WERROR=$(if $(filter 1,$(WERROR)),ON,OFF)

install = $(if $(LLVM_CONFIG),true,LLVM=$(LLVM) scripts/install-packages.sh)
# Those of the --target in BENCH_ARGS.
cross_packages = $(foreach target,aarch64 thumbv7em, \
	$(if $(findstring $(target),$(BENCH_ARGS)),bench/$(target)-packages.txt))

MAKEFLAGS += --no-print-directory
.PHONY: all configure require-llvm demo test check lint soak bench-size bench-speed bench-cost bench-scale model clean

all: configure
	@ln -sfn $(configuration)/bin '$(BUILD)/bin'
	@ln -sfn $(configuration)/lib '$(BUILD)/lib'
	@cmake --build '$(tree)' -- -k 0

require-llvm:
	@test -n '$(llvm_config)' || { \
		echo 'make: LLVM $(or $(LLVM),19 or 22) was not found.' \
			'`make demo` installs LLVM 19 or 22, and LLVM_CONFIG=PATH names another copy.'; \
		exit 1; } >&2

configure: require-llvm
	@echo $(cmake_arguments) | cmp -s - '$(tree)/arguments' || { \
		cmake -S . -B '$(tree)' --log-level=WARNING $(cmake_arguments) && \
		echo $(cmake_arguments) > '$(tree)/arguments'; }

demo:
	@$(install) scripts/packages/build.txt
	@$(MAKE) run-demo

test:
	@$(install) scripts/packages/build.txt scripts/packages/test.txt
	@$(MAKE) rust
	@$(MAKE) check

lint:
	@$(install) scripts/packages/build.txt scripts/packages/test.txt scripts/packages/lint.txt
	@$(MAKE) run-lint

soak:
	@$(install) scripts/packages/build.txt scripts/packages/test.txt
	@$(MAKE) run-soak

bench-size:
	@$(install) scripts/packages/build.txt bench/packages.txt $(cross_packages)
	@$(if $(filter rust --suite=rust,$(BENCH_ARGS)),$(install) bench/rust-packages.txt && $(MAKE) rust)
	@$(MAKE) run-bench-size

bench-speed:
	@$(install) scripts/packages/build.txt bench/speed-packages.txt
	@$(MAKE) run-bench-speed

bench-cost:
	@$(install) scripts/packages/build.txt bench/speed-packages.txt bench/cost-packages.txt
	@$(MAKE) run-bench-cost

bench-scale:
	@$(install) scripts/packages/build.txt bench/packages.txt
	@$(MAKE) run-bench-scale

model:
	@$(install) scripts/packages/build.txt bench/speed-packages.txt
	@$(MAKE) run-model

.PHONY: test-packages test-self run-test-packages unit-tests

test-packages:
	@$(install) scripts/packages/build.txt bench/test-packages.txt
	@$(MAKE) run-test-packages

test-self:
	@$(install) scripts/packages/build.txt scripts/packages/test.txt bench/test-self.txt
	@$(MAKE) run-test-packages BENCH_ARGS='--only tailor $(BENCH_ARGS)'

run-test-packages: all
	python3 bench/packages.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

.PHONY: rust
rust: require-llvm
	@$(install) scripts/packages/rust.txt
	@scripts/fetch-rust.sh $(llvm_major) '$(BUILD)/rust-$(llvm_major)'

unit-tests: all
	@cmake --build '$(tree)' --target unit-tests

.PHONY: install run-install uninstall package run-package
# Shells leave the ~ of PREFIX=~/folder to us.
destination = $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

install:
	@$(install) scripts/packages/build.txt
	@$(MAKE) run-install

run-install: all
	@scripts/install.sh '$(tree)' '$(destination)'

uninstall:
	@scripts/uninstall.sh '$(destination)'

package:
	@$(install) scripts/packages/build.txt scripts/packages/package.txt
	@$(MAKE) run-package

run-package: all
	@scripts/package.sh '$(tree)' '$(BUILD)'

.PHONY: bench-wasm run-bench-wasm
bench-wasm:
	@$(install) scripts/packages/build.txt bench/packages.txt bench/wasm-packages.txt
	@$(MAKE) run-bench-wasm

run-bench-wasm: all
	python3 bench/wasm.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

.PHONY: fuzz run-fuzz
fuzz:
	@$(install) scripts/packages/build.txt fuzz/packages.txt
	@$(MAKE) run-fuzz

run-fuzz: all
	@cmake -S . -B '$(tree)-fuzz' --log-level=WARNING $(cmake_arguments) \
		-DTAILOR_SANITIZE=ON -DTAILOR_FUZZ=ON
	@cmake --build '$(tree)-fuzz' --target fuzzer
	@fuzz/run.sh '$(tree)/bin' '$(tree)-fuzz' $(FUZZ_SECONDS) $(FUZZ_TARGETS)

check: unit-tests
	@python3 scripts/run_tests.py '$(tree)' $(TESTS)

.PHONY: run-demo run-lint run-soak run-bench-size run-bench-speed run-bench-cost run-bench-scale run-model

run-demo: all
	@examples/demo/run.sh '$(BUILD)/bin' '$(llvm_bindir)' '$(BUILD)/demo'

run-lint: configure
	@cmake --build '$(tree)' --target build.ninja
	@scripts/lint.sh '$(tree)'

run-soak: all
	python3 -m soak --bin '$(tree)/bin' --out '$(BUILD)/soak' $(SOAK_ARGS)

run-bench-size: all
	python3 bench/size.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

run-bench-speed: all
	python3 bench/speed.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

run-bench-cost: all
	python3 bench/cost.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

run-bench-scale: all
	python3 bench/scale.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

run-model: all
	python3 bench/model.py --bin '$(BUILD)/bin' --llvm $(llvm_major) $(BENCH_ARGS)

clean:
	rm -f '$(BUILD)/bin' '$(BUILD)/lib' '$(BUILD)'/tailor_*.deb '$(BUILD)'/tailor-*.tar.gz
	rm -rf '$(BUILD)/demo' $(foreach mark,$(wildcard $(BUILD)/llvm-*/CMakeCache.txt),$(dir $(mark)))
