// A direct call through an alias of another signature works, but an indirect one would trap.
//
// RUN: %{fresh} && %clang %{bare} -w -Oz -flto %s -o plain && %{call} plain > expected
// RUN: count 2 < expected && not grep throws expected
// RUN: %clang --target=wasm32-unknown-unknown -w -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} --force in.bc && %{expect} && %clang %{bare} -O0 merged.ll -o program
// RUN: %{call} program | diff expected -
//
// EXPECT: shared aliased_a aliased_b

#include "Inputs/module.h"

__attribute__((weak)) unsigned rise(unsigned h)
{
    return h + sink;
}

__attribute__((weak)) unsigned fall(unsigned h)
{
    return h - sink;
}

typedef unsigned Binary(unsigned, unsigned);
Binary other_rise __attribute__((weak, alias("rise")));
Binary other_fall __attribute__((weak, alias("fall")));

#define MEMBER(name, statement) EXPORT(name) unsigned name(unsigned h) AROUND(statement)
MEMBER(aliased_a, h = other_rise(h, 1))
MEMBER(aliased_b, h = other_fall(h, 1))
