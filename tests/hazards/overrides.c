// A replaced function is replaced for every caller: a weak one by a native object or by bitcode, in
// either order or after -r, and a library's export by the program that loads it with dlopen.
//
// DEFINE: %{holds} = -o program && ./program > actual && diff expected actual
// RUN: %{fresh} && %clang -O2 -DHOST -c %s -o host.o && %tailor-cc -Oz -DHOST -c %s -o host.bc.o
// RUN: %clang host.o %S/Inputs/hooked.c %{record}
// RUN: %tailor-cc -Oz -fPIC -c %S/Inputs/hooked.c
// RUN: %tailor-cc -Oz -fPIC -DLINKAGE='__attribute__((weak))' -c %s -o weak.o
// RUN: %tailor-cc weak.o hooked.o host.o -ftailor-report=report.json %{holds} && %{changes} SIZE
// RUN: %tailor-cc host.o hooked.o weak.o %{holds}
// RUN: %tailor-cc weak.o hooked.o host.bc.o %{holds}
// RUN: %tailor-cc -r weak.o hooked.o -o part.o -ftailor-report=report.json && %{changes} SIZE
// RUN: %clang part.o host.o %{holds}
//
// RUN: %clang -O2 -DHOST -DLOADS -rdynamic %s -o loader
// DEFINE: %{library} = -shared -o library.so -ftailor-report=report.json && \
// DEFINE:     ./loader > actual && diff expected actual
// RUN: %tailor-cc -Oz -fPIC -g -DLINKAGE= %s hooked.o %{library} && %{changes} SIZE
// RUN: %tailor-cc -O2 -fPIC -DLINKAGE= -c %s %S/Inputs/hooked.c
// RUN: %tailor-cc overrides.o hooked.o -ftailor-generate=training %{library}
// RUN: %tailor-cc overrides.o hooked.o -ftailor-use=training -ftailor-force %{library}
// RUN: %{changes} GUARDS && llvm-nm library.so | not grep tailor.exported
//
// SIZE-DAG: did aligned
// SIZE-DAG: did {{identical|constants}} identical_a;
// SIZE-DAG: did region
// GUARDS-DAG: did call cloned;
// GUARDS-DAG: did loop versioned;
#include "mix.h"

#ifndef HOST
LINKAGE u64 hook(u64 h)
{
    return h + 1;
}

#else
u64 hook(u64 h)
{
    return h * 3 + seed;
}

#ifdef LOADS
#include <dlfcn.h>

int main(void)
{
    void *library = dlopen("./library.so", RTLD_NOW);
    CHECK(library);
    void *first = dlsym(library, "identical_a");
    void *second = dlsym(library, "identical_b");
    CHECK(first && second && first != second);
    int status = ((int (*)(const char *))dlsym(library, "run_subjects"))(NULL);
    CHECK(dlclose(library) == 0 && !dlopen("./library.so", RTLD_NOW | RTLD_NOLOAD));
    return status;
}
#else
int run_subjects(const char *choice);

int main(void)
{
    return run_subjects(NULL);
}
#endif
#endif
