# The front door. CMakePresets.json and package.json hold the details.
.PHONY: all run dev web test test-c test-node test-models fuzz bench-prefabs reference figures screenshots lint format clean setup setup-tests wasm

# Debian's Emscripten looks for its own Node modules here.
EMSCRIPTEN := NODE_PATH=/usr/share/nodejs

all: web
	@test -f build/native/build.ninja || cmake --preset native
	cmake --build --preset native

run: all
	build/firefly edit $(DIR)

dev: setup
	node scripts/dev.mjs $(DIR)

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
	ctest --preset sanitize --parallel 2

test-models: setup-tests all
	scripts/test-models

test-node: setup-tests all
	npx playwright test

# Ten minutes for each parser, or for those in PARSERS.
fuzz: setup-tests
	scripts/fuzz $(PARSERS)

bench-prefabs: all
	cmake --build --preset native --target bench_prefabs
	build/bench_prefabs

# The pages of docs/ that come from the command and field tables.
reference: all
	node scripts/write-reference.mjs

# The pictures of docs/reading, and those of the editor.
figures: all
	cmake --build --preset native --target figures
	build/figures docs/figures/*.jsonl

screenshots: setup-tests all
	npx playwright test --config docs/figures

lint: setup-tests all
	scripts/lint

format: setup-tests
	scripts/lint --fix

setup:
	@scripts/setup

setup-tests:
	@scripts/setup --tests

clean:
	rm -rf build
