// A twin of a function with a library's name must not take on what LLVM knows of that name.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz %s %{run}
// RUN: FileCheck %s < report.json
// CHECK-NOT: "shared": "toascii"
// CHECK: "kind": "twin",
// CHECK-NEXT: "shared": "own"
// CHECK-NOT: "shared": "toascii"
#include "mix.h"

#define TWIN(name)                                                                                 \
    int name(int value)                                                                            \
    {                                                                                              \
        u64 h = (u64)value;                                                                        \
        STIR(h);                                                                                   \
        return (int)(seed = h);                                                                    \
    }

TWIN(toascii)
TWIN(own)
TWIN(other)

int main(int count, char **words)
{
    if (count > 9)
        SHOW(toascii(*words[0]));
    SHOW(own(count));
    SHOW(other(count + 1));
}
