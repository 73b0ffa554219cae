#!/bin/sh
# Runs the CPU tests under qemu-user: the x86-64 build on a CPU with no AVX and no ADX, and a cross
# build for aarch64. `make other-cpus` prepares for it. Usage: other-cpus.sh [--quick]
#
# With --quick it runs only the vectors, the traps and the C interface, and cross-builds two curves.
set -eu
case ${1:-} in
--quick) cases='every vector*,[trap]' curves='bls12-381;bn254' ;;
'') cases='' curves='' ;;
*) echo "usage: $0 [--quick]" >&2 && exit 2 ;;
esac
if [ "$(uname -sm)" != "Linux x86_64" ]; then
    echo "This emulates other CPUs on x86-64 Linux. Here, make test tests the CPU at hand." >&2
    exit 1
fi
python=${PYTHON:-$PWD/.venv/bin/python}
native=${PAIRWARP_BUILD:-build}
cross=build/aarch64

# Usage: test_under FOLDER EMULATOR...
test_under() {
    tests=$1/tests
    shift
    echo "Testing $tests under $*"
    # A test program ends with status 77 if its device cannot run.
    for path in ifma adx; do
        status=0
        PAIRWARP_TEST_DEVICE=cpu:$path "$@" "$tests/host/pipeline_tests" || status=$?
        [ $status = 77 ] || { echo "cpu:$path was not refused" >&2 && exit 1; }
    done
    "$@" "$tests/host/pipeline_tests" ${cases:+"$cases"}
    "$@" "$tests/c/c_interface_tests"
    if [ -n "$cases" ]; then
        return
    elif [ -d "$tests/kernels" ]; then
        "$@" "$tests/kernels/kernel_tests"
    else
        echo "Skipped: the kernels' tests need GMP for that CPU (libgmp-dev:arm64 on Debian)"
    fi
}

test_under "$native" qemu-x86_64 -cpu qemu64
if [ -z "$cases" ]; then
    # NumPy needs SSE4.2. The interpreter's children are not emulated, so these tests start none.
    qemu-x86_64 -cpu Nehalem "$python" -m pytest -q -k cpu:portable \
        tests/python/test_engine.py tests/python/test_points.py tests/python/test_verifier.py
fi

cmake -S . -B $cross -G Ninja --toolchain cmake/aarch64-linux-gnu.cmake -DPAIRWARP_CUDA=OFF \
    -DPAIRWARP_TESTS=ON -DPAIRWARP_WERROR="${WERROR:-OFF}" -DPAIRWARP_CURVES="$curves" \
    -DPython_EXECUTABLE="$python"
cmake --build $cross --target pipeline_tests c_interface_tests
if [ -z "$cases" ] && [ -d $cross/tests/kernels ]; then
    cmake --build $cross --target kernel_tests
fi
test_under $cross qemu-aarch64 -L /usr/aarch64-linux-gnu
