#!/bin/sh
# Installs the library of a build folder in a temporary prefix, copies bindings/ beside it, and uses
# it from there as a user would. Usage: bindings.sh check|cost BUILD
#
# `check` runs the linters, the examples and the tests. In these, C, Rust and Go each answer the
# cases that bindings/check/README.md describes. `cost` runs the benchmarks.
set -eu
case ${1:-} in
check | cost) task=$1 ;;
*) echo "Usage: $0 check|cost BUILD" >&2 && exit 2 ;;
esac
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$2" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

cmake --install "$build" --component library --prefix "$scratch/prefix" >/dev/null
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name pairwarp-c.pc)")
libraries=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export CARGO_TARGET_DIR="$scratch/target" CGO_ENABLED=1
tar -C "$root" --exclude target --exclude Cargo.lock -cf - bindings | tar -C "$scratch" -xf -
bindings=$scratch/bindings

oracle() (
    cd "$bindings/check/oracle"
    cargo run --quiet -- "$@"
)

lint_crate() {
    cargo fmt --check
    cargo clippy --quiet --all-targets -- --deny warnings
}

expect_verdicts() {
    "$@" >"$scratch/verdicts"
    printf 'row 0: valid\nrow 1: invalid\n' | diff - "$scratch/verdicts"
}

write_cases() {
    oracle cases
    if [ -n "${PAIRWARP_VECTORS:-}" ]; then
        "${PYTHON:-python3}" "$bindings/check/vectors.py" "$PAIRWARP_VECTORS"
    else
        echo "SKIPPED: the cases of proofs, as PAIRWARP_VECTORS names no public vectors" >&2
        [ -z "${CI:-}" ]
    fi
}

check_c() (
    cd "$scratch"
    echo "== C"
    # The library exports what the header declares, and nothing else.
    "${CC:-cc}" -E -P prefix/include/pairwarp/pairwarp.h | grep -o 'pairwarp_[a-z0-9_]*(' |
        tr -d '(' | sort >declared
    nm --dynamic --defined-only "$libraries/libpairwarp_c.so" | cut -d ' ' -f 3 | sort |
        diff declared -

    cp -R "$root/tests/install/examples" examples
    cmake -S examples -B example -G Ninja -DLANGUAGE=C -DLIBRARY=pairwarp::c \
        -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
    cmake --build example
    expect_verdicts example/example

    # shellcheck disable=SC2046 # the flags are several words
    "${CC:-cc}" -std=c99 -Wall -Wextra -pedantic -Werror "$bindings/check/cases.c" \
        $(pkg-config --cflags --libs pairwarp-c) -o answer-cases
    ./answer-cases "$PAIRWARP_CASES"
)

check_rust() (
    echo "== Rust"
    cd "$bindings/check/oracle"
    lint_crate
    cd "$bindings/rust"
    lint_crate
    RUSTDOCFLAGS="--deny warnings" cargo doc --quiet
    cargo test --quiet
    expect_verdicts cargo run --quiet --example verify
)

check_go() (
    echo "== Go"
    cd "$bindings/go"
    gofmt -d . >"$scratch/unformatted"
    diff /dev/null "$scratch/unformatted"
    go vet ./...
    go test -count=1 .
)

if [ "$task" = check ]; then
    export PAIRWARP_CASES="$scratch/cases.txt"
    write_cases >"$PAIRWARP_CASES"
    check_c
    check_rust
    check_go
else
    export PAIRWARP_BATCH="$scratch/batch"
    oracle batch >"$PAIRWARP_BATCH"
    (cd "$bindings/rust" && cargo bench --quiet --bench cost)
    (cd "$bindings/go" && go run ./internal/cost)
fi
