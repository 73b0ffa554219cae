#!/bin/sh
# Runs the machine code of both AVX-512 paths under Bochs, for a machine that has neither. The two
# guests run side by side, and leave their output in build/avx512.
set -eu
build=$PWD/build/avx512
tests=$build/tests

# Bochs 2.7 computes cpu:adx wrongly, so that path is left out.
cmake -S . -B "$build" -G Ninja -DPAIRWARP_CUDA=OFF -DPAIRWARP_TESTS=ON \
    -DPAIRWARP_X86_PATHS='avx512;ifma' -DPython_EXECUTABLE="${PYTHON:-$PWD/.venv/bin/python}"
cmake --build "$build" --target c_interface_tests kernel_tests pipeline_tests

if [ ! -e "$build/debian/bin/busybox" ]; then
    kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ { print $2 }')
    (cd "$build" && apt-get -qq download "$kernel" busybox-static)
    for package in "$build"/*.deb; do dpkg --extract "$package" "$build/debian"; done
fi

# Usage: passes PATH CPU
passes() {
    sh scripts/bochs.sh "$build/debian" "$2" "$PWD/kernels/curves" "$PWD/tests/vectors" \
        "$tests/kernels/hashlib_answers.json" "$tests/kernels/kernel_tests" \
        "$tests/host/pipeline_tests" "$tests/c/c_interface_tests" >"$build/$1.log" <<END
export PAIRWARP_TEST_DEVICE=cpu:$1
$tests/host/pipeline_tests '[choice]'
$tests/c/c_interface_tests
$tests/host/pipeline_tests --durations yes 'every vector*,[trap]'
$tests/kernels/kernel_tests --durations yes
END
}

status=0
passes avx512 corei7_skylake_x &
passes ifma corei7_icelake_u || status=1
wait $! || status=1
grep -a -e 'tests passed' -e FAILED -e 'test cases:' "$build/avx512.log" "$build/ifma.log"
exit $status
