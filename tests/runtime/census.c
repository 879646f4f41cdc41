// A census never samples, and tells pointers apart without storing them.
//
// RUN: %{fresh}
// RUN: %{train} -ftailor-census %s -o program && ./program | cut -c3- > address
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
// RUN: cat tailor-profile/* | od -An -v -tx8 | not grep -F -f address
//
// CHECK-DAG: main -> take: executions=300000 runs=1; argument 1: {{[^ =]+( [^ =]+)?}}=299999 {{[^=]+}}=1; argument 2: 0.5=300000;
// CHECK-DAG: main -> nothing: executions=1 runs=1;
#include "Inputs/watched.h"

#include <stdio.h>

WATCHED void take(const char *pointer, float weight)
{
    sink += (unsigned long)(*pointer * weight);
}

WATCHED void nothing(void)
{
    sink++;
}

int main(void)
{
    char bytes[2] = {1, 2};
    for (int i = 0; i < 300000; i++)
        take(&bytes[i == 250000], 0.5F);
    nothing();
    printf("%p\n", (void *)bytes);
}
