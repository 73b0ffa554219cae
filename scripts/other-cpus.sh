#!/bin/sh
# Runs the CPU tests under qemu-user: the x86-64 build on CPUs with fewer extensions, and a cross
# build for aarch64. `make other-cpus` prepares for it. Usage: other-cpus.sh [--quick]
#
# With --quick it runs only the vectors, the traps, the C interface and the tests of Fp, and
# cross-builds two curves.
set -eu
case ${1:-} in
--quick) cases='every vector*,[trap]' layers='[#field_test]' curves='bls12-381;bn254' ;;
'') cases='' layers='' curves='' ;;
*) echo "usage: $0 [--quick]" >&2 && exit 2 ;;
esac
if [ "$(uname -sm)" != "Linux x86_64" ]; then
    echo "This emulates other CPUs on x86-64 Linux. Here, make test tests the CPU at hand." >&2
    exit 1
fi
python=${PYTHON:-$PWD/.venv/bin/python}

# Each of these runs the programs of $tests under $emulator.

# A test program ends with status 77 if its device cannot run.
refuses() {
    for path in "$@"; do
        status=0
        PAIRWARP_TEST_DEVICE=cpu:$path $emulator "$tests/host/pipeline_tests" || status=$?
        [ $status = 77 ] || { echo "cpu:$path was not refused" >&2 && exit 1; }
    done
}

# Usage: passes DEVICE PROGRAM [CASES]
passes() {
    echo "Testing $2 on $1, under $emulator"
    PAIRWARP_TEST_DEVICE=$1 $emulator "$tests/$2" --filenames-as-tags ${3:+"$3"}
}

# "cpu" must mean this path.
chooses() {
    passes "cpu:$1" host/pipeline_tests '[choice]'
}

runs() {
    passes "$1" host/pipeline_tests "$cases"
    $emulator "$tests/c/c_interface_tests"
}

tests=${PAIRWARP_BUILD:-build}/tests
emulator='qemu-x86_64 -cpu qemu64' # no AVX and no ADX
refuses ifma avx512 avx2 adx arm64 neon
chooses portable
runs cpu
if [ -z "$cases" ]; then
    passes cpu kernels/kernel_tests
    # NumPy needs SSE4.2. The interpreter's children are not emulated, so these tests start none.
    qemu-x86_64 -cpu Nehalem "$python" -m pytest -q -k cpu:portable \
        tests/python/test_engine.py tests/python/test_points.py tests/python/test_verifier.py
fi

emulator='qemu-x86_64 -cpu max,-adx,-avx512f' # with AVX2, as a Haswell
refuses ifma avx512 adx
chooses avx2
runs cpu:avx2
emulator=$emulator,-xsave # as under a system that does not save the vector registers
refuses avx2
chooses portable

sh scripts/cross-aarch64.sh "$curves" pipeline_tests c_interface_tests
tests=build/aarch64/tests
emulator='qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu neoverse-n1'
chooses neon
emulator='qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a53'
refuses ifma avx512 avx2 adx
chooses arm64
runs cpu:arm64
passes cpu:neon host/pipeline_tests "$cases"
if [ -d $tests/kernels ]; then
    cmake --build build/aarch64 --target kernel_tests
    passes cpu:arm64 kernels/kernel_tests "$layers"
    passes cpu:neon kernels/kernel_tests "$layers"
else
    echo "Skipped: the kernels' tests need GMP for arm64, which apt did not have"
    [ "${CI:-}" != true ]
fi
