#!/bin/sh
# Usage: [LLVM=MAJOR] install-packages.sh LIST...
# Installs the missing packages of the lists on Debian 12, and names them elsewhere.
# A list holds Debian package names and # comments; @LLVM@ stands for the LLVM version.
set -eu

fail() {
    echo "$*" >&2
    exit 1
}

is_debian_12() {
    grep -qsx ID=debian /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "Installing needs root, and there is no sudo. As root, run: apt-get install $missing"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

# Debian starts and enables a package's daemon. The tests run Slurm's themselves, so those that we
# install are masked meanwhile, and left disabled.
hold_back_daemons() {
    daemons=$(echo "$missing" | xargs -n 1 | grep -xE 'munge|slurmctld|slurmd') || return 0
    trap disable_daemons EXIT
    for daemon in $daemons; do
        [ ! -d /run/systemd/system ] || as_root systemctl --quiet --runtime mask "$daemon"
    done
}

disable_daemons() {
    for daemon in $daemons; do
        [ ! -d /run/systemd/system ] || as_root systemctl --quiet --runtime unmask "$daemon"
        [ ! -e "/etc/init.d/$daemon" ] || as_root /usr/sbin/update-rc.d "$daemon" disable
    done
}

installed_llvm() {
    config=$("$(dirname "$0")/find-llvm.sh")
    [ -z "$config" ] || "$config" --version | cut -d . -f 1
}

packages() {
    sed -e 's/#.*//' -e "s/@LLVM@/$major/g" "$@" | xargs
}

missing_packages() {
    for package in $(packages "$@"); do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            echo "$package"
    done | sort -u | xargs
}

case ${LLVM:-} in
'' | 19 | 22) ;;
*) fail "LLVM=$LLVM is not supported; use 19 or 22." ;;
esac
for list in "$@"; do
    [ -r "$list" ] || fail "Cannot read the package list $list."
done
chosen=${LLVM:-$(installed_llvm)}
major=${chosen:-22}

if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. If the build fails, install"
    echo "your system's equivalents of: $(packages "$@")"
    exit
fi

missing=$(missing_packages "$@")
[ -n "$missing" ] || exit 0

# Package lists may be absent or stale, and a stale one names files that are gone.
echo "Some packages are missing; updating the package lists."
apt_get update || echo "Continuing with the package lists that are here."

# LLVM 22 comes from Debian's security suite, which a minimal system may not list.
if [ -z "$chosen" ] && ! apt-cache show "clang-$major" >/dev/null 2>&1; then
    major=19
    missing=$(missing_packages "$@")
fi

echo "Installing: $missing"
hold_back_daemons
# shellcheck disable=SC2086 # one word for each package
apt_get install -y --no-install-recommends $missing ||
    fail "Could not install: $missing (LLVM 22 needs the bookworm-security suite)."
