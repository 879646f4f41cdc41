// Merged functions keep the names that they are exported under, and may call different imports.
//
// RUN: %{fresh} && %clang %{bare} -Oz -flto %s -o plain && %{call} plain > expected
// RUN: count 6 < expected
// RUN: %tailor-cc %{bare} -Oz -ftailor-force %s -ftailor-report=report.json -o program
// RUN: %{call} program | diff expected - && %{expect}
//
// EXPECT: merged twin_a twin_b kind=identical
// EXPECT: shared near_a near_b
// EXPECT: shared host_a host_b

#include "Inputs/module.h"

IMPORT(twice) unsigned twice(unsigned);
IMPORT(negate) unsigned negate(unsigned);

#define MEMBER(name, statement) EXPORT(my_##name) unsigned name(unsigned h) AROUND(statement)
MEMBER(twin_a, h /= sink)
MEMBER(twin_b, h /= sink)
MEMBER(near_a, h += 5)
MEMBER(near_b, h += 7)
MEMBER(host_a, h = twice(h))
MEMBER(host_b, h = negate(h))
