//! Links the shared library that pkg-config knows as `pairwarp-c`.

use std::process::Command;

fn main() {
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    let found = Command::new("pkg-config")
        .args(["--variable=libdir", "pairwarp-c"])
        .output()
        .expect("pkg-config should be installed");
    assert!(
        found.status.success(),
        "pkg-config does not know pairwarp-c: install the library, and set PKG_CONFIG_PATH"
    );
    // pkg-config escapes spaces for a shell.
    let folder = String::from_utf8_lossy(&found.stdout).replace("\\ ", " ");
    println!("cargo:rustc-link-search=native={}", folder.trim_end());
    println!("cargo:rustc-link-lib=dylib=pairwarp_c");
}
