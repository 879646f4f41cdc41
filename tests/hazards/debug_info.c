// After every transformation the debug information verifies, and -g has not changed the code.
//
// DEFINE: %{mode} = -Oz
// DEFINE: %{link} = %tailor-cc %{mode} %s -ftailor-report=report.json -o program
// DEFINE: %{code} = ./program | diff expected - && llvm-objcopy -O binary -j .text program
// DEFINE: %{holds} = %{code} with && cmp with without && llvm-dwarfdump --verify --quiet program
// DEFINE: %{all} = %{link} && %{code} without && %{link} -gdwarf-4 && %{holds} && \
// DEFINE:     %{link} -gdwarf-5 && %{holds} && %{link} -g -gsplit-dwarf && %{holds}
// RUN: %{fresh} && %{training} %s && ./trainer > expected
// RUN: %{all} && %{changes} SIZE && llvm-dwarfdump --verify --quiet program*dwo/*.dwo
// REDEFINE: %{mode} = -O2 -ftailor-use=training -ftailor-force -ftailor-no-regions
// RUN: %{all} && %{changes} SPEED && llvm-dwarfdump --verify --quiet program*dwo/*.dwo
//
// SIZE-DAG: did aligned
// SIZE-DAG: did branches
// SIZE-DAG: did constants
// SIZE-DAG: did identical
// SIZE-DAG: did region
// SIZE-DAG: did twin
// SPEED-DAG: did call
// SPEED-DAG: did loop
#define HAZARD(h) h += seed
#include "subjects.h"
