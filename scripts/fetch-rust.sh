#!/bin/sh
# Usage: [REQUIRE_RUST=1] fetch-rust.sh MAJOR FOLDER
# Makes FOLDER/bin hold a rustc on LLVM MAJOR and its cargo, for the tests and the benchmark.
# Debian's are unpacked, not installed: those for LLVM 19 and 22 conflict with each other and with
# the packages rustc and rustup. Where Debian has none, a fitting rustc on PATH serves.
set -eu

major=$1
folder=$2

fail() {
    echo "$*" >&2
    exit 1
}

fits() {
    "$1" -vV 2>/dev/null | grep -q "^LLVM version: $major\."
}

# Prints the name and version of the package with rustc's library.
find_debian_library() {
    apt-cache show libstd-rust-web-dev 2>/dev/null |
        sed -n 's/^Depends: \(libstd-rust-web-[0-9.]*\) (= \([^)]*\)).*/\1 \2/p' |
        while read -r library version; do
            if apt-cache show "$library=$version" | grep -q "^Depends:.* libllvm$major\b"; then
                echo "$library $version"
                break
            fi
        done
}

# Usage: unpack LIBRARY VERSION
unpack() {
    echo "Unpacking Debian's Rust $2 into $folder."
    mkdir download
    (cd download &&
        apt-get -qq download "rustc-web=$2" "cargo-web=$2" "libstd-rust-web-dev=$2" "$1=$2") ||
        fail "Could not download Rust; if the package lists are stale, run apt-get update."
    for archive in download/*.deb; do
        dpkg-deb --extract "$archive" .
    done
    rm -r download
}

# Debian's rustc expects its library in a system folder.
write_launchers() {
    mkdir bin
    ln -s ../usr/bin/cargo bin/cargo
    cat >bin/rustc <<EOF
#!/bin/sh
root=\${0%/*}/..
LD_LIBRARY_PATH=\$root/$(dirname usr/lib/*/librustc_driver-*.so) exec "\$root/usr/bin/rustc" "\$@"
EOF
    chmod +x bin/rustc
}

! fits "$folder/bin/rustc" || exit 0
mkdir -p "$folder"
cd "$folder"
rm -rf bin download usr
found=$(find_debian_library)
if [ -n "$found" ]; then
    unpack "${found% *}" "${found#* }"
    write_launchers
elif fits rustc; then
    ln -s "$(rustc --print sysroot)/bin" bin
else
    absence="Neither apt nor PATH has a rustc on LLVM $major; docs/rust.md lists the versions."
    [ -z "${REQUIRE_RUST:-}" ] || fail "$absence"
    echo "$absence The Rust tests will be skipped." >&2
    exit 0
fi
bin/rustc --version
bin/cargo --version
