# The front door. CMakePresets.json and package.json hold the details.
.PHONY: all run dev web test test-c test-node test-models fuzz bench-prefabs bench-trace reference figures screenshots lint format clean setup setup-tests wasm
.PHONY: check-macos test-webkit install uninstall package coverage walk bench setup-bench

PREFIX ?= /usr/local
export DESTDIR

# Debian's Emscripten looks for its own Node modules here.
EMSCRIPTEN := NODE_PATH=/usr/share/nodejs

# Not every shell expands the ~ of DIR=~/Rooms.
QUOTED_DIR := $(if $(DIR),"$(patsubst ~/%,$(HOME)/%,$(DIR))")

all: web
	@test -f build/native/build.ninja || cmake --preset native
	cmake --build --preset native

run: all
	build/firefly edit $(QUOTED_DIR)

# Under sudo, what is built already is used as it is, so that root comes to own none of it.
BUILT := $(if $(and $(SUDO_USER),$(wildcard build/native/libfirefly.so)),,all)

install: $(BUILT)
	scripts/install "$(PREFIX)"

uninstall: $(BUILT)
	scripts/install --remove "$(PREFIX)"

package: all
	scripts/package

dev: setup
	node scripts/dev.mjs $(QUOTED_DIR)

wasm: setup
	@test -f build/wasm/build.ninja || $(EMSCRIPTEN) emcmake cmake --preset wasm
	$(EMSCRIPTEN) cmake --build --preset wasm

# The editor as a static site, in build/web.
web: wasm
	npm run --silent build

test: test-c test-models test-node

test-c: setup-tests
	@test -f build/sanitize/build.ninja || cmake --preset sanitize
	cmake --build --preset sanitize
	ctest --preset sanitize --parallel $$(nproc)

test-models: setup-tests all
	scripts/test-models

test-node: setup-tests all
	cmake --build --preset native --target firefly_without_gl
	npx playwright test

test-webkit: all
	scripts/setup --webkit
	npx playwright test --config tests/webkit

# Which lines the C tests and the specs that need no browser run.
coverage: setup-tests web
	@test -f build/coverage/build.ninja || cmake --preset coverage
	cmake --build build/coverage
	find build/coverage -name '*.gcda' -delete
	ctest --test-dir build/coverage --output-on-failure --parallel $$(nproc)
	FIREFLY="$(CURDIR)/build/coverage/firefly" npx playwright test tests/cli tests/server formats/convert
	scripts/coverage build/coverage

# Ten minutes for each parser, or for those in PARSERS.
fuzz: setup-tests
	scripts/fuzz $(PARSERS)

# The tests' random walks over whole editing runs, for WALK_SECONDS, from the seed WALK_SEED on.
WALK_SECONDS ?= 3600
WALK_SEED ?= 1000
walk: test-c
	timeout $(WALK_SECONDS) build/sanitize/walk_test $(WALK_SEED) 1000000000; test $$? = 124

# BENCH names other benchmarks than the usual ones; bench/main.ts lists them.
bench: setup-bench all
	bench/run $(BENCH)
	$(if $(BENCH),,$(MAKE) bench-trace)

bench-prefabs: all
	cmake --build --preset native --target bench_prefabs
	build/bench_prefabs

# Beside Blender's Cycles, which it installs if need be, and Embree; then WebAssembly beside native.
bench-trace: setup-tests all
	cmake --build --preset native --target bench_rays
	bench/trace
	node bench/trace-wasm.mjs

# The pages of docs/ that come from the command and field tables.
reference: all
	node scripts/write-reference.mjs

# The pictures of docs/reading, and those of the editor.
figures: all
	cmake --build --preset native --target figures
	build/figures docs/figures/*.jsonl

screenshots: setup-tests all
	npx playwright test --config docs/figures

# Compiles the program's sources for macOS. It needs zig.
check-macos: all
	scripts/check-macos

lint: setup-tests
	scripts/lint

format: setup-tests
	scripts/lint --fix

setup:
	@scripts/setup

setup-tests:
	@scripts/setup --tests

setup-bench:
	@scripts/setup --bench

clean:
	rm -rf build
