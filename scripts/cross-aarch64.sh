#!/bin/sh
# Builds for aarch64 in build/aarch64. Usage: cross-aarch64.sh CURVES TARGET...
#
# The tests compare with GMP. Debian's build of it for arm64 is unpacked there, so that the system
# need not take on another architecture.
set -eu
curves=$1
shift
cross=$PWD/build/aarch64
gmp=$cross/gmp

apt_for_arm64() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$gmp" \
        -o Dir::State::Lists="$gmp/lists" -o Dir::State::status=/dev/null "$@"
}

if [ ! -e "$gmp/usr/include/gmp.h" ]; then
    mkdir -p "$gmp/lists/partial"
    if (cd "$gmp" && apt_for_arm64 update && apt_for_arm64 download libgmp-dev); then
        dpkg --extract "$gmp"/libgmp-dev_*.deb "$gmp"
        cp "$gmp/usr/include/aarch64-linux-gnu/gmp.h" "$gmp/usr/include"
    fi
fi

cmake -S . -B "$cross" -G Ninja --toolchain cmake/aarch64-linux-gnu.cmake -DPAIRWARP_CUDA=OFF \
    -DPAIRWARP_TESTS=ON -DPAIRWARP_WERROR="${WERROR:-OFF}" -DPAIRWARP_CURVES="$curves" \
    -DPython_EXECUTABLE="${PYTHON:-$PWD/.venv/bin/python}" -DCMAKE_PREFIX_PATH="$gmp/usr" \
    -DCMAKE_LIBRARY_ARCHITECTURE=aarch64-linux-gnu
cmake --build "$cross" --target "$@"
