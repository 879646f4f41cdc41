#!/bin/sh
# Usage: uninstall.sh PREFIX
# Removes the files that `make install` listed in the prefix, and Tailor's folders once empty.
set -eu

list=lib/tailor/installed-files.txt
if [ ! -f "$1/$list" ]; then
    echo "$1/$list is missing, so \`make install\` put nothing there;" \
        "give the PREFIX and DESTDIR that it had." >&2
    exit 1
fi
cd "$1"
files=$(cat "$list")
echo "$files" | while IFS= read -r file; do
    rm -f "./$file"
    folder=$(dirname "$file")
    while echo "$folder" | grep -qi tailor && rmdir "./$folder" 2>/dev/null; do
        folder=$(dirname "$folder")
    done
done
