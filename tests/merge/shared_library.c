// A library keeps its exports, and a program that interposes one still gets the library's calls.
//
// RUN: %{fresh}
// DEFINE: %{library} = -fPIC -shared -fsemantic-interposition -DLIBRARY %s -o libmix.so
// RUN: %clang %{library} && %clang %s libmix.so -Wl,-rpath,%t %{record}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %{library} && %{expect}
// RUN: ./plain | diff expected -
// RUN: llvm-nm -D --defined-only libmix.so \
// RUN:     | FileCheck %s --implicit-check-not="{{hidden|merged}}"
//
// EXPECT: shared replaced replaced_twin exported hidden
// EXPECT: member replaced replaced_twin exported thunk=true calls_rewritten=0
// EXPECT: member hidden thunk=false calls_rewritten=1
// CHECK: T exported
// CHECK: T replaced
// CHECK: T replaced_twin
#include "member.h"

u64 replaced(u64), replaced_twin(u64), exported(u64);
void call_all(void);

#ifdef LIBRARY
__attribute__((visibility("hidden"))) u64 hidden(u64);

MEMBER(replaced, 3)
MEMBER(replaced_twin, 3)
MEMBER(exported, 5)
MEMBER(hidden, 7)

void call_all(void)
{
    SHOW(replaced(seed));
    SHOW(replaced_twin(seed));
    SHOW(exported(seed));
    SHOW(hidden(seed));
}
#else
u64 replaced(u64 h)
{
    return h + 1;
}

int main(void)
{
    call_all();
    SHOW(replaced_twin(seed));
    SHOW(exported(seed));
}
#endif
