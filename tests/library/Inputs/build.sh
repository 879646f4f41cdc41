#!/bin/sh
# Usage: build.sh COMPILER ARGUMENT...
# shellcheck disable=SC2046,SC2086
exec "$@" $CFLAGS $(pkg-config --cflags --libs tailor) \
    -Xlinker -rpath="$(pkg-config --variable=libdir tailor)"
