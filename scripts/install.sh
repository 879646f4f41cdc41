#!/bin/sh
# Usage: install.sh TREE PREFIX
# Installs a build tree, and lists its files in the prefix, so that removing them needs no tree.
set -eu

list=lib/tailor/installed-files.txt
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022
DESTDIR='' cmake --install "$1" --strip --prefix "$stage" >/dev/null
# Left by root, it would stop the next install by the tree's owner.
rm -f "$1/install_manifest.txt"
: >"$stage/$list"
(cd "$stage" && find . ! -type d | cut -c 3- | LC_ALL=C sort >"$list")

if ! mkdir -p "$2" || [ ! -w "$2" ]; then
    echo "Cannot write to $2; run this as root, or give PREFIX=\$HOME/.local." >&2
    exit 1
fi
# An older version may have had other files.
[ ! -f "$2/$list" ] || "$(dirname "$0")/uninstall.sh" "$2"
# By file, so that folders which exist keep their owner and mode, or stay links.
while IFS= read -r file; do
    mkdir -p "$2/$(dirname "$file")"
    cp -P --remove-destination "$stage/$file" "$2/$file"
done <"$stage/$list"
echo "Installed Tailor in $2."
