// Values, combinations and function pointers are counted exactly.
//
// RUN: %{fresh}
// RUN: %{train} %s -o program && ./program
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
#include "Inputs/watched.h"

#include <stdlib.h>

// CHECK-DAG: to_the_limit -> one: executions=200000 runs=1; argument 1: 3=150000 0=50000;
WATCHED void to_the_limit(void)
{
    for (unsigned long i = 0; i < 200000; i++)
        one(i % 4 ? 3 : 0);
}

// CHECK-DAG: full_width -> one: {{.*}}: 4294967301=2 5=1;
WATCHED void full_width(void)
{
    for (unsigned long i = 0; i < hide(3); i++)
        one(i ? 0x100000005 : 5);
}

// The top eight stay, with all of their counts, among rare values.
// CHECK-DAG: crowded -> one: executions=8500 {{.*}}: 0=1000 1=1000 2=1000 3=1000 4=1000 5=1000 6=1000 7=1000;
WATCHED void crowded(void)
{
    for (unsigned long i = 0; i < 8500; i++)
        one(i % 17 < 16 ? i % 17 % 8 : 100 + i);
}

// A value that comes once the table is full is found within its first 100 executions.
// CHECK-DAG: late -> one: executions=13000 {{.*}}: 77={{(49[0-9][0-9]|5000)}} 0=1000
WATCHED void late(void)
{
    for (unsigned long i = 0; i < 13000; i++)
        one(i < 8000 ? i % 8 : i < 8000 + 4 ? i : 77);
}

// CHECK-DAG: paired -> three: {{.*}} together: 1,2,9=600 2,1,9=300;
WATCHED void paired(void)
{
    for (unsigned long i = 0; i < 900; i++)
        three(i % 3 ? 1 : 2, i % 3 ? 2 : 1, hide(9));
}

// CHECK-DAG: masked -> three: executions=10000 {{.*}} 1: 5=10000; {{.*}} together: 5,*,6={{99[0-9][0-9]}}
WATCHED void masked(void)
{
    for (unsigned long i = 0; i < 10000; i++)
        three(hide(5), i, hide(6));
}

WATCHED int twice(int value)
{
    return 2 * value;
}

// CHECK-DAG: pointers -> target: executions=30 runs=1; callee: {{.*}}twice=20 abs=10;
WATCHED void pointers(void)
{
    static int (*volatile const functions[])(int) = {twice, twice, abs};
    for (int i = 0; i < 30; i++)
        sink += (unsigned long)functions[i % 3](i);
}

int main(void)
{
    to_the_limit();
    full_width();
    crowded();
    late();
    paired();
    masked();
    pointers();
}
