#!/bin/sh
# Installs the system packages that the Makefile needs and this machine lacks. That takes apt, and
# root or sudo; otherwise it names them. Usage: system-packages.sh PYTHON [EXTRA]
#
# With `opencl` it adds those for the OpenCL tests. These can be skipped, so lacking one is no error.
# With `qemu` it adds the emulator and the cross compiler for other-cpus.sh.
# With `bochs` it adds that emulator, and the tools that make its boot disc, for bochs.sh.
# With `bindings` it adds Rust and Go, with their linters, for bindings.sh.
set -eu
python=$1
extra=${2:-}

has_header() {
    echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-c++}" -x c++ -E - >/dev/null
}

has_python_header() {
    "$python" -c 'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")'
}

# Prints the Debian name of each missing package.
missing() {
    "${CXX:-c++}" --version >/dev/null || echo g++
    cmake --version >/dev/null || echo cmake
    ninja --version >/dev/null || echo ninja-build
    pkg-config --version >/dev/null || echo pkg-config
    "$python" -c 'import ensurepip' || echo python3-venv
    has_python_header || echo python3-dev
    has_header gmpxx.h || echo libgmp-dev
    has_header catch2/catch.hpp || has_header catch2/catch_all.hpp || echo catch2
    has_header nlohmann/json.hpp || echo nlohmann-json3-dev
    if [ "$extra" = opencl ] && [ "$(uname)" = Linux ]; then
        PATH=$PATH:/sbin ldconfig -p | grep -q 'libOpenCL\.so\.1' || echo ocl-icd-libopencl1
        [ -e /etc/OpenCL/vendors/pocl.icd ] || echo pocl-opencl-icd
        has_header CL/cl.h || echo opencl-c-headers
        command -v oclgrind >/dev/null || echo oclgrind
    fi
    if [ "$extra" = qemu ]; then
        { command -v qemu-x86_64 && command -v qemu-aarch64; } >/dev/null || echo qemu-user
        command -v aarch64-linux-gnu-g++ >/dev/null || echo g++-aarch64-linux-gnu
    fi
    if [ "$extra" = bochs ]; then
        for package in bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage; do
            dpkg --status $package >/dev/null || echo $package
        done
    fi
    if [ "$extra" = bindings ]; then
        cargo --version >/dev/null || echo cargo
        cargo fmt --version >/dev/null || echo rustfmt
        cargo clippy --version >/dev/null || echo rust-clippy
        { go version && command -v gofmt; } >/dev/null || echo golang-go
    fi
} 2>/dev/null

give_up() {
    cat >&2 <<END
$1: $(missing | xargs)
Those are Debian's and Ubuntu's names. Everything that is needed, on other systems:
  Fedora  dnf install gcc-c++ cmake ninja-build pkgconf python3-devel gmp-devel catch-devel json-devel
  Arch    pacman -S gcc cmake ninja pkgconf python gmp catch2 nlohmann-json
  macOS   brew install cmake ninja pkgconf python gmp catch2 nlohmann-json
END
    [ "$extra" = opencl ] || exit 1
    cat >&2 <<END
And for the OpenCL tests, which are skipped without them:
  Fedora  dnf install ocl-icd pocl opencl-headers oclgrind
  Arch    pacman -S ocl-icd pocl opencl-headers, and oclgrind from the AUR
END
    exit 0
}

# A Rust from rustup takes its linters from rustup. The system's would not match it.
if [ "$extra" = bindings ] && command -v rustup >/dev/null; then
    { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 ||
        rustup component add rustfmt clippy
fi

if [ -n "$(missing)" ]; then
    command -v apt-get >/dev/null || give_up "Please install"
    as_root=env
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || give_up "Please install, as root"
        as_root="sudo env"
    fi
    echo "Installing $(missing | xargs)"
    $as_root apt-get update -qq || echo "Trying with the package lists that are here." >&2
    missing | xargs $as_root DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends || give_up "Could not install"
    [ -z "$(missing)" ] || give_up "Still missing"
fi

"$python" -c 'import sys; sys.version_info >= (3, 10) or sys.exit(
    "pairwarp needs Python 3.10 or later: name one with make PYTHON=...")'
