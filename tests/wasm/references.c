// References cannot go through memory, and tables have no address, so neither becomes a parameter,
// a result of a region or an entry in a table of constants.
//
// RUN: %{fresh} && %clang %{bare} -mreference-types -Oz -flto %s -o plain
// RUN: %{call} plain > expected && not grep throws expected
// RUN: %tailor-cc %{bare} -mreference-types -Oz -ftailor-force %s -ftailor-report=report.json -o program
// RUN: %{call} program | diff expected - && %{expect}
//
// EXPECT: refused instruction table_a table_b held_a held_b
// EXPECT: shared near_a near_b

#include "Inputs/module.h"

IMPORT(wrap) __externref_t wrap(unsigned);
IMPORT(unwrap) unsigned unwrap(__externref_t);

static __externref_t first[0], second[0];

#define MEMBER(name, statement) EXPORT(name) unsigned name(unsigned h) AROUND(statement)
#define STORED(table)                                                                              \
    __builtin_wasm_table_grow(table, wrap(h), 1);                                                  \
    h += unwrap(__builtin_wasm_table_get(table, 0))
#define HELD(k)                                                                                    \
    __externref_t held = wrap(h + k);                                                              \
    STIR(h);                                                                                       \
    h += unwrap(held)
MEMBER(table_a, STORED(first))
MEMBER(table_b, STORED(second))
MEMBER(held_a, HELD(1))
MEMBER(held_b, HELD(2))
MEMBER(near_a, h += 5)
MEMBER(near_b, h += 7)
