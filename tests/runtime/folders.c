// Where the profile goes, and processes that write there at the same time.
//
// RUN: %{fresh}
// RUN: %{train} -ftailor-generate=%t/linked/deep %s -o program
// RUN: ./program | ./program | ./program | ./program | ./program | ./program
// RUN: %{show} linked/deep | %{sites} | FileCheck %s
// RUN: ls -A linked/deep | count 6
// CHECK: runs=6 damaged=0
// CHECK: repeat -> one: executions=6000 runs=6; argument 1: 5=6000;
//
// RUN: env TAILOR_PROFILE_DIR=from/environment/ ./program
// RUN: ls -A from/environment | count 1
// RUN: ls -A linked/deep | count 6
//
// RUN: touch file && env TAILOR_PROFILE_DIR=file/folder ./program 2>&1 | FileCheck %s --check-prefix=BLOCKED
// BLOCKED: tailor: cannot write the profile to '{{.*}}file/folder': Not a directory
#include "Inputs/watched.h"

int main(void)
{
    repeat(5, 1000);
}
