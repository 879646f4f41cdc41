#!/bin/sh
# Usage: generate.sh PROGRAM VERSION OUT
# Writes a program's man page from its help texts.
set -eu

program=$1
name=$(basename "$program")
here=$(dirname "$0")

# Usage: print_command COMMAND
# Includes the subcommands that have a help of their own.
print_command() {
    help=$("$program" "$1" --help)
    printf '@command %s %s\n%s\n' "$name" "$1" "$help"
    for second in $(printf '%s\n' "$help" | sed -n "s/^[Usage: ]*$name $1 \([a-z][a-z-]*\).*/\1/p"); do
        own=$("$program" "$1" "$second" --help)
        [ "$own" = "$help" ] || printf '@command %s %s %s\n%s\n' "$name" "$1" "$second" "$own"
    done
}

print_tailor() {
    overview=$("$program" --help)
    printf '%s\n' "$overview"
    for command in $(printf '%s\n' "$overview" | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'); do
        print_command "$command"
    done
}

case $name in
tailor)
    summary='make programs smaller and faster, and estimate what code costs'
    text=$(print_tailor)
    ;;
tailor-cc | tailor-c++)
    summary='clang with whole\-program merging and specialization'
    text=$("$program" --tailor-help)
    ;;
cargo-tailor)
    summary='build a Rust program through Tailor'
    text=$("$program" tailor --help)
    ;;
esac

mkdir -p "$(dirname "$3")"
{
    printf '.TH %s 1 "" "Tailor %s"\n' "$(echo "$name" | tr '[:lower:]' '[:upper:]')" "$2"
    printf '.nh\n.ad l\n.SH NAME\n%s \\- %s\n' "$name" "$summary"
    printf '%s\n' "$text" | awk -f "$here/from-help.awk"
    cat "$here/ending.roff"
} >"$3"
