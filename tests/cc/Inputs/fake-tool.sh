#!/bin/sh
# Stands in for clang or lld: claims version $VERSION, and otherwise runs $ACTION.
if [ "$1" = --version ]; then
    echo "clang version $VERSION.1.0, LLD $VERSION.1.0"
else
    eval "$ACTION"
fi
