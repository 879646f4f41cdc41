#!/bin/sh
# Usage: not-installed.sh TREE PREFIX
# Lists what the build tree has in a prefix's layout, but the prefix lacks.
for folder in bin include lib share; do
    [ ! -d "$1/$folder" ] || (cd "$1" && find "$folder" ! -type d)
done | sort | while read -r file; do
    [ -e "$2/$file" ] || echo "$file"
done
