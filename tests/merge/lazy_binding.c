// A library may call a function that its host lacks, as long as that call never runs. Taking the
// function's address instead would make the loader look for it at once.
//
// RUN: %{fresh} && %clang -Oz -fPIC -shared -DLIBRARY %s -fuse-ld=lld -Wl,-z,lazy -o library.so
// RUN: %clang -rdynamic %s -ldl %{record}
// RUN: %tailor-cc -Oz -fPIC -shared -DLIBRARY -ftailor-force %s -Wl,-z,lazy \
// RUN:   -ftailor-report=report.json -o library.so && %{expect}
// RUN: %clang -rdynamic %s -ldl %{compare}
//
// EXPECT: shared for_new_host for_old_host
#include "mix.h"

#include <dlfcn.h>

u64 absent(u64), present(u64);

#ifdef LIBRARY
#define ENTRY(name, callee)                                                                        \
    u64 name(u64 h)                                                                                \
    {                                                                                              \
        STIR(h);                                                                                   \
        h = callee(h);                                                                             \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

ENTRY(for_new_host, absent)
ENTRY(for_old_host, present)
#else
u64 present(u64 h)
{
    return h + 1;
}

int main(void)
{
    void *library = dlopen("./library.so", RTLD_LAZY);
    CHECK(library);
    u64 (*entry)(u64) = (u64 (*)(u64))dlsym(library, "for_old_host");
    SHOW(entry(seed));
}
#endif
