# Entry points to CMake, npm and pip. "Sets up" means checking the toolchain and installing packages.
#
#   make              builds build/warren and the libraries
#   make demo         sets up, builds, and writes sample maps to maps/
#   make test         sets up, and runs every test and linter
#   make web          sets up, and builds the npm package and the playground
#   make python       sets up, and writes the wheel of the Python package to dist/
#   make playground   the same, and serves the playground
#   make bench        sets up, and benchmarks Warren against other libraries
#   make install      installs under PREFIX; `make package` builds a .deb and a tarball
#
# docs/development.md describes the longer checks: soak, fuzz, portability and samples.

PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING
PYTHON_BUILD = $(CURDIR)/build/python
PYTHON = $(PYTHON_BUILD)/env/bin/python
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all demo test test-native test-sanitized test-threads test-web test-python lint format \
        test-python-install web playground python bench install package images soak fuzz portability samples clean
.NOTPARALLEL:

all:
	$(CONFIGURE) -B build
	cmake --build build

demo:
	scripts/setup.sh build
	$(MAKE) all
	scripts/demo.sh build/warren maps

test:
	scripts/setup.sh build web python test
	$(MAKE) test-native test-sanitized test-threads test-web test-python lint

test-native:
	$(CONFIGURE) -B build -DWARREN_TESTS=ON
	cmake --build build
	$(CTEST) --test-dir build

test-sanitized:
	$(CONFIGURE) -B build/sanitized -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Checked \
	    -DCMAKE_C_FLAGS='-O1 -gline-tables-only' -DWARREN_TESTS=ON -DWARREN_WERROR=ON \
	    -DWARREN_SANITIZE=address,undefined
	cmake --build build/sanitized
	$(CTEST) --test-dir build/sanitized

# ThreadSanitizer cannot start with the maximum ASLR entropy, so setarch disables ASLR.
test-threads:
	$(CONFIGURE) -B build/threads -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Checked \
	    -DWARREN_TESTS=ON -DWARREN_SANITIZE=thread
	cmake --build build/threads --target robust-threads
	$$(setarch -R true 2>/dev/null && echo setarch -R) build/threads/tests/robust-threads

test-web: all node_modules
	npm run build
	WARREN=$(CURDIR)/build/warren npm test

test-python: python
	$(PYTHON) -m pip install --quiet --force-reinstall --no-deps --no-index dist/warren_maps-*.whl
	WARREN=$(CURDIR)/build/warren $(PYTHON) -m pytest
	$(PYTHON_BUILD)/env/bin/ruff check
	$(PYTHON_BUILD)/env/bin/ruff format --check
	$(PYTHON) -m mypy --strict

test-python-install: python
	WARREN=$(CURDIR)/build/warren tests/python/install.sh $(PYTHON)

lint: node_modules python
	$(CONFIGURE) -B build/lint -DCMAKE_C_COMPILER=clang-22 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
	    -DWARREN_TESTS=ON -DWARREN_BENCH=ON
	cmake -S js -B build-wasm -G Ninja --log-level=WARNING
	scripts/lint.sh build/lint $(JOBS)
	npm run lint
	npm run typecheck

format:
	scripts/lint.sh --format

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch node_modules

web:
	scripts/setup.sh web
	$(MAKE) node_modules
	npm run build

# The extension links the libraries of `make`, so that the core is not compiled twice.
python:
	scripts/setup.sh build python
	scripts/python_environment.sh $(PYTHON_BUILD)/env
	$(MAKE) all
	cmake --install build --prefix $(PYTHON_BUILD)/prefix >/dev/null
	rm -f dist/warren_maps-*.whl
	$(PYTHON) -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir dist . \
	    --config-settings build-dir=$(PYTHON_BUILD)/wheel \
	    --config-settings cmake.define.warren_ROOT=$(PYTHON_BUILD)/prefix

playground: web
	npm run serve

bench:
	scripts/setup.sh build web bench
	$(CONFIGURE) -B build -DWARREN_BENCH=ON
	$(MAKE) all web
	bench/run.sh build

install: all
	cmake --install build --prefix $(PREFIX)

package: all
	cd build && cpack

images: all web
	for script in scripts/images/*.sh; do WARREN=$(CURDIR)/build/warren $$script || exit; done
	build/warren properties > docs/properties.md

soak:
	scripts/setup.sh build test
	$(CONFIGURE) -B build -DWARREN_TESTS=ON
	cmake --build build --target robust-soak
	seq 10 | xargs -P $(JOBS) -I PART build/tests/robust-soak PART000000 100000

fuzz:
	scripts/setup.sh build test
	fuzz/run.sh $(or $(FUZZ_SECONDS),600)

portability:
	scripts/setup.sh build web portability
	tests/portable/matrix.sh

samples: all
	@test -d "$(DATA)" || { echo 'usage: make samples DATA=DIRECTORY' >&2; exit 2; }
	for script in tests/samples/*.sh; do WARREN=$(CURDIR)/build/warren $$script $(DATA) || exit; done

clean:
	rm -rf build build-wasm dist maps
