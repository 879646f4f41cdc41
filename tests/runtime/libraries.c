// A program and its libraries each have a runtime. One flush saves them all, and so does dlclose.
//
// RUN: %{fresh}
// RUN: %{train} -shared -fPIC -DLIBRARY=linked %s -o liblinked.so
// RUN: %{train} -shared -fPIC -DLIBRARY=closed %s -o libclosed.so
// RUN: %{train} -shared -fPIC -DLIBRARY=kept %s -o libkept.so
// RUN: %{train} %s -L. -llinked -Wl,-rpath,%t -ldl -o program && ./program
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
// RUN: ls -A tailor-profile | count 5
//
// CHECK: runs=1 damaged=0
// CHECK-DAG: main -> one: executions=1 runs=1; argument 1: 9=1;
// CHECK-DAG: linked -> one: executions=1 runs=1; argument 1: 1=1;
// CHECK-DAG: closed -> one: executions=2 runs=1; argument 1: 2=2;
// CHECK-DAG: kept -> one: executions=1 runs=1; argument 1: 3=1;
#include "Inputs/watched.h"

#ifdef LIBRARY

void LIBRARY(unsigned long value)
{
    one(value);
}

#else

#include <dlfcn.h>
#include <tailor/profile.h>
#include <unistd.h>

void linked(unsigned long value);

static void *load_and_call(const char *path, const char *name, unsigned long value)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    ((void (*)(unsigned long))dlsym(library, name))(value);
    return library;
}

int main(void)
{
    one(hide(9));
    linked(1);
    dlclose(load_and_call("./libclosed.so", "closed", 2));
    dlclose(load_and_call("./libclosed.so", "closed", 2));
    load_and_call("./libkept.so", "kept", 3);

    /* The closed library's fork handler must be gone. */
    if (fork() == 0)
        _exit(0);
    _exit(tailor_profile_flush());
}

#endif
