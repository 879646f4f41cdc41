// Sixteen runs train at once in one folder, each with three children, while it is being read.
// Where the system allows it, every run is process 1 of a namespace of its own.
//
// RUN: %{fresh} && %{train} %s -o program && ./program
// RUN: sh %S/Inputs/crowd.sh %tailor
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
// RUN: ls -A tailor-profile | count 68
//
// 17 runs of 4 processes make 1,000 calls each.
// CHECK: runs=17 damaged=0
// CHECK: repeat -> one: executions=68000 runs=17; argument 1: 5=68000;
#include "../runtime/Inputs/watched.h"

#include <sys/wait.h>
#include <tailor/profile.h>
#include <unistd.h>

int main(void)
{
    repeat(5, 500);
    int children = 0;
    while (children < 3 && fork() != 0)
        children++;
    for (int i = 0; i < (children < 3 ? 10 : 5); i++) {
        repeat(5, 100);
        if (tailor_profile_flush() != 0)
            return 1;
    }
    int failed = 0;
    for (int status; wait(&status) > 0;)
        failed |= status != 0;
    return failed;
}
