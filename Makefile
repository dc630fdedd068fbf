# Every target first installs what it lacks. See docs/building.md.

# `make test PYTHON=...` uses that interpreter as it is, instead of making this environment.
PYTHON = $(CURDIR)/.venv/bin/python
JOBS ?= $(shell nproc)
# For `make fuzz`: the seconds that each of TARGETS runs for. With none named, all run.
DURATION = 600

SET_UP = tools/set_up.sh $(if $(filter file,$(origin PYTHON)),,--system-only)
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING -DFEEDLINE_TESTS=ON $(CMAKE_ARGS)
# Debug turns the engine's own checks on.
SANITIZED = -DFEEDLINE_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
# Older sanitizers cannot start under the wider address randomization of recent kernels.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
# Verbose, with brief programs, shows how many tests each one skipped.
CTEST = GTEST_BRIEF=1 ctest --verbose --no-tests=error --timeout 600 -j $(JOBS)
IN_TREE = PYTHONPATH=$(CURDIR)/build/python $(PYTHON)
FUZZ = PYTHONPATH=$(CURDIR)/build/python:$(CURDIR)/tests/python $(FIXED_ADDRESSES) $(PYTHON) \
	tests/fuzz/run.py build-clang/tests/fuzz/feedline_fuzz --jobs $(JOBS) $(TARGETS)
SOURCES = $(shell find include src tests bench examples tools -type f \
	\( -name '*.h' -o -name '*.c' -o -name '*.cpp' -o -name '*.cu' -o -name '*.cuh' \) | sort)

# Lets the build folders, and other checkouts, share compiled objects.
export CCACHE_BASEDIR ?= $(CURDIR)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)

.NOTPARALLEL:
.PHONY: build configure demo reference test test-cpp test-python test-install test-asan test-tsan \
	test-sanitizers test-fuzz configure-asan fuzzer fuzz \
	lint lint-format lint-python lint-tidy format wheel release test-release aarch64 gpu-bundle gpu-test clean

build: configure
	cmake --build build

configure:
	@$(SET_UP) build
	@$(CONFIGURE) -B build -DFEEDLINE_PYTHON=ON -DPython_EXECUTABLE="$$(command -v $(PYTHON))"

demo: configure
	cmake --build build --target _core
	$(IN_TREE) examples/demo.py $(if $(DATA),"$(DATA:~/%=$(HOME)/%)") --sheet build/contact_sheet.png

reference: configure
	cmake --build build --target _core
	$(IN_TREE) tools/make_reference.py
	$(IN_TREE) tools/make_stubs.py

test: test-cpp test-python test-install test-sanitizers test-fuzz

test-cpp: build
	$(CTEST) --test-dir build

test-python: configure
	@$(SET_UP) test
	cmake --build build --target _core
	$(IN_TREE) -m pytest -q -n $(JOBS) --dist loadfile --max-worker-restart 0

test-install: build
	tools/test_install.sh build

test-sanitizers: test-asan test-tsan

# One build serves the tests and the fuzzers. It is slow, so it has only what they reach.
ASAN_FOLDERS = core device codecs io graph exec c_api \
	$(addprefix kernels/,copy generate pixel resample signal) \
	$(patsubst %,ops/audio/%.cpp,resampler sound_output) \
	$(addprefix ops/,branches decoders fusion random readers resize shape shared sources transfer view)
configure-asan:
	@$(SET_UP) build sanitize
	@$(CONFIGURE) -B build-clang $(SANITIZED) -DCMAKE_CXX_FLAGS_DEBUG=-g1 \
		-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
		-DFEEDLINE_SANITIZE=address,undefined -DFEEDLINE_FUZZ=ON \
		-DFEEDLINE_WITHOUT="avif;ffmpeg;remote;sndfile" \
		-DFEEDLINE_FOLDERS="$$(echo $(ASAN_FOLDERS) | tr ' ' ';')"

test-asan: configure-asan
	cmake --build build-clang --target tests/cpp/all tests/c/all
	$(FIXED_ADDRESSES) env $(CTEST) --test-dir build-clang

# The Python package makes some of the seeds.
fuzzer: configure configure-asan
	cmake --build build --target _core
	cmake --build build-clang --target feedline_fuzz

test-fuzz: fuzzer
	$(FUZZ)

fuzz: fuzzer
	$(FUZZ) --seconds $(DURATION)

test-tsan:
	@$(SET_UP) build
	@$(CONFIGURE) -B build-tsan $(SANITIZED) -DCMAKE_CXX_FLAGS_DEBUG="-Og -g1" \
		-DFEEDLINE_SANITIZE=thread \
		-DFEEDLINE_FOLDERS="core;device;kernels/copy;graph;exec;ops/sources;ops/transfer;ops/branches"
	cmake --build build-tsan --target test_exec
	$(FIXED_ADDRESSES) env $(CTEST) --test-dir build-tsan -R '^exec$$'

lint: lint-format lint-python lint-tidy

lint-format:
	@$(SET_UP) lint
	@clang-format-19 --dry-run --Werror $(SOURCES)
	shellcheck .ci/run tools/*.sh tests/wheel/*.sh

lint-python:
	@$(SET_UP) build lint
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m ruff check
	$(PYTHON) -m mypy

# clang cannot parse the CUDA toolkit's headers. Kernel bodies are in headers that C++ includes.
lint-tidy: configure
	@$(SET_UP) lint
	@JOBS=$(JOBS) $(PYTHON) tools/run_tidy.py build $(filter %.c %.cpp,$(SOURCES))

format:
	@$(SET_UP) lint
	@clang-format-19 -i $(SOURCES)
	$(PYTHON) -m ruff check --fix-only
	$(PYTHON) -m ruff format

wheel:
	@$(SET_UP) build wheel
	tools/build_wheel.sh $(PYTHON)

release:
	@$(SET_UP) build wheel release
	tools/build_release.sh $(PYTHON)

test-release: release
	@$(SET_UP) test
	tools/test_release.sh $(PYTHON)

aarch64:
	@$(SET_UP) --system-only build aarch64
	tools/cross_build.sh

# WHEEL=dist/release/... bundles that wheel instead of a new one.
gpu-bundle: build $(if $(WHEEL),,wheel)
	tools/make_gpu_bundle.sh dist/gpu-tests $(CONFORMANCE)

gpu-test: gpu-bundle
	@$(SET_UP) test
	PYTHON=$(PYTHON) dist/gpu-tests/gpu_test.sh $(OPTIONS)

clean:
	rm -rf build build-*/ dist
