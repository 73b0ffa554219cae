# make demo        installs what is missing, builds, and verifies a sample with a few bad rows
# make test        runs the C++ and Python tests, with CUDA under the emulator and OpenCL on PoCL
# make sanitize    runs C++ tests under AddressSanitizer and UBSan, and one under ThreadSanitizer
# make other-cpus  runs the CPU tests under qemu, as older x86-64s and as aarch64 (ARGS=--quick)
# make avx512-check  runs the machine code of both AVX-512 paths under Bochs, on Debian
# make bindings-check  tests C, Rust and Go programs against the installed library, and lints them
# make bindings-cost   times a batch through the Rust crate and the Go package, and through C
# make wheel-check tries a wheel in a new environment with no GMP, OpenCL or driver
# make dist-check  tries the sdist, a wheel built from it, and an install through git likewise
# make fuzz        gives each parser new inputs for FUZZ_SECONDS
# make mutants     removes each defence against forgeries in a scratch copy; a test must notice
# make lint        runs clang-format, clang-tidy, ruff and mypy
# make format      rewrites the sources in the project's style
# make emulator    builds the stand-in CUDA driver, build/emulator/libcuda.so.1
# make bench       times the CPU in turn with blst, mcl and blspy; needs cargo (ARGS=--publish)
# make arm-model   counts the Arm paths' instructions under qemu, and models their cycles (llvm-mca)
# make floor       times each kernel of cpu:ifma beside the floor that its multiplier sets
# make launch-plan lists the launches that verify 2^19 rows on an H100, and their shares of the work
# make host-cost   times the host's work on a row, against a model of an H100 (ARGS=--json)
# make report      prints what the CUDA kernels cost, and checks their budgets (ARGS=--all for more)
# make gpu-check   builds for the GPU at hand, tests it and measures it, offline (ARGS=--quick)
#
# All but the last share one Python environment, .venv, and build in the folder build.

PYTHON ?= python3
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
WERROR ?= OFF
FUZZ_SECONDS ?= 30

PIP := .venv/bin/python -m pip --disable-pip-version-check
EMULATED := LD_LIBRARY_PATH="$(CURDIR)/build/emulator$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}"
CTEST := ctest --output-on-failure --no-tests=error --parallel $(JOBS) --test-dir
SANITIZED := cmake -S . -G Ninja -DCMAKE_BUILD_TYPE=None -DPAIRWARP_TESTS=ON \
	-DPAIRWARP_CUDA_SASS_CURVES= -DPython_EXECUTABLE="$(CURDIR)/.venv/bin/python"
NATIVE_SOURCES = $(shell find $(wildcard bench bindings host kernels python tests) -name target -prune -o \
	\( -name '*.c' -o -name '*.cpp' -o -name '*.cu' -o -name '*.h' -o -name '*.hpp' \) -print)
TYPED_SOURCES = $(wildcard python/pairwarp kernels/generate bench scripts)

export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)

.PHONY: demo test sanitize other-cpus wheel-check dist-check lint format emulator bench report \
	arm-model floor launch-plan host-cost fuzz mutants gpu-check bindings-check bindings-cost \
	avx512-check package everything clean
.NOTPARALLEL:

demo: package
	.venv/bin/pairwarp devices
	.venv/bin/pairwarp sample 2000 --scheme ethereum --bad 3 -o build/sample.csv
	@echo "Exit status 1 means that invalid rows were found, as they should be here."
	.venv/bin/pairwarp verify build/sample.csv --scheme ethereum; test $$? = 1

test: .venv/has-opencl everything .venv/has-test
	$(EMULATED) $(CTEST) build
	$(EMULATED) .venv/bin/pytest --numprocesses $(JOBS) --dist loadgroup
	.venv/bin/pytest --numprocesses $(JOBS) tests/python --checked=build/python/checked

# The *_checked programs and the AVX-512 modules are left out: instrumented, they take too long to
# compile. The second build uses the plain emulator.
sanitize: emulator
	$(SANITIZED) -B build/address -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=address,undefined \
		-fno-sanitize-recover=all" -DPAIRWARP_CURVES="bls12-381;bn254" \
		-DPAIRWARP_X86_PATHS="adx;avx2"
	cmake --build build/address --target c_interface_tests driver_tests emulator_tests \
		fake_gpu_tests kernel_tests pipeline_tests reference_tests
	$(CTEST) build/address --exclude-regex 'checked|model|installed|oclgrind|opencl_api|threads'
	$(SANITIZED) -B build/threads -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=thread" \
		-DPAIRWARP_CURVES=bls12-381 -DPAIRWARP_X86_PATHS=
	cmake --build build/threads --target threads_test
	$(EMULATED) $(CTEST) build/threads --tests-regex threads

other-cpus: .venv/has-qemu package .venv/has-test
	cmake --build build --target c_interface_tests kernel_tests pipeline_tests
	WERROR=$(WERROR) sh scripts/other-cpus.sh $(ARGS)

avx512-check: .venv/has-bochs
	sh scripts/avx512-check.sh

bindings-check bindings-cost: bindings-%: .venv/has-bindings package
	cmake --build build --target pairwarp_c
	PYTHON=.venv/bin/python sh scripts/bindings.sh $* build

wheel-check: package .venv/has-test
	.venv/bin/python -m pytest tests/dist -m "not whole_build"

dist-check: .venv/has-test
	.venv/bin/python -m pytest tests/dist -m whole_build

fuzz: package .venv/has-test
	PAIRWARP_FUZZ_SECONDS=$(FUZZ_SECONDS) .venv/bin/pytest --numprocesses $(JOBS) tests/python/fuzz

mutants: .venv/has-test
	.venv/bin/python scripts/mutants.py

lint: .venv/has-opencl package .venv/has-lint
	@echo clang-format; .venv/bin/clang-format --dry-run --Werror $(NATIVE_SOURCES)
	.venv/bin/ruff format --check
	.venv/bin/ruff check
	.venv/bin/mypy $(TYPED_SOURCES)
	.venv/bin/stubtest --allowlist python/stubtest-allowlist.txt pairwarp._core pairwarp._reference
	@.venv/bin/python scripts/tidy.py build --jobs $(JOBS) $(NATIVE_SOURCES)

format: .venv/has-lint
	@echo clang-format; .venv/bin/clang-format -i $(NATIVE_SOURCES)
	.venv/bin/ruff check --fix-only
	.venv/bin/ruff format

emulator: package
	cmake --build build --target pairwarp_emulator

bench: package .venv/has-bench
	.venv/bin/python -m bench.cpu $(ARGS)

arm-model: .venv/has-qemu package
	sh scripts/cross-aarch64.sh bls12-381 pairwarp_traced_rows
	.venv/bin/python -m bench.arm $(ARGS)

floor: package
	cmake --build build --target pairwarp_floor
	build/bench/floor/pairwarp_floor

launch-plan: package
	cmake --build build --target pairwarp_launch_plan
	build/bench/floor/pairwarp_launch_plan

host-cost: package
	cmake --build build --target pairwarp_host_cost
	@build/bench/host/pairwarp_host_cost $(ARGS)

report: package .venv/has-test
	cmake --build build --target pairwarp_emulator pairwarp_field_products
	.venv/bin/python -m bench.gpu.report $(ARGS)

gpu-check:
	$(PYTHON) -m bench.gpu.check $(ARGS)

# Configures the build folder, and installs the package from it into .venv. The tests are
# configured too, though not built, so that the kernels are compiled once for everything. It leaves
# out the machine code that wheels have for three more cards, which takes minutes to compile.
package: .venv/has-build
	$(PIP) install --verbose --no-build-isolation --no-index . \
		--config-settings build-dir=build \
		--config-settings cmake.define.PAIRWARP_TESTS=ON \
		--config-settings cmake.define.PAIRWARP_CUDA_SASS_MORE= \
		--config-settings cmake.define.PAIRWARP_WERROR=$(WERROR)

everything: package
	cmake --build build

.venv/has-build: pyproject.toml scripts/system-packages.sh
	sh scripts/system-packages.sh $(PYTHON)
	$(PYTHON) -m venv .venv
	$(PIP) install --quiet "pip>=25.1" tomli
	.venv/bin/python -c 'import sys, tomli; toml = tomli.load(sys.stdin.buffer); \
		print(*toml["build-system"]["requires"], *toml["project"]["dependencies"], sep="\n")' \
		< pyproject.toml > .venv/requirements.txt
	$(PIP) install --quiet --requirement .venv/requirements.txt
	touch $@

.venv/has-opencl .venv/has-qemu .venv/has-bochs .venv/has-bindings: .venv/has-%: .venv/has-build
	sh scripts/system-packages.sh $(PYTHON) $*
	touch $@

.venv/has-%: .venv/has-build
	$(PIP) install --quiet --group $*
	touch $@

clean:
	rm -rf build .venv
