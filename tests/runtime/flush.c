// A flush saves a process that never exits normally, and repeating it counts nothing twice.
//
// RUN: %{fresh}
// RUN: %{train} %s -o program && ./program
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
// RUN: ls -A tailor-profile | count 1
//
// Without the runtime the call does nothing.
// RUN: rm -r tailor-profile
// RUN: %tailor-cc -O2 -Wall -Werror -I %S/../../include %s -o plain && ./plain
// RUN: %clangxx -O2 -Wall -Werror -I %S/../../include -x c++ %s -o plain && ./plain
// RUN: not test -e tailor-profile
//
// RUN: touch file && not env TAILOR_PROFILE_DIR=file/folder ./program
//
// CHECK: runs=1 damaged=0
// CHECK: repeat -> one: executions=60 runs=1; argument 1: 3=30 2=20 1=10;
#include "Inputs/watched.h"

#include <errno.h>
#include <signal.h>
#include <tailor/profile.h>
#include <unistd.h>

static void on_signal(int number)
{
    (void)number;
    _exit(tailor_profile_flush());
}

int main(void)
{
    repeat(1, 10);
    errno = EDOM;
    if (tailor_profile_flush() != 0 || errno != EDOM)
        _exit(1);
    repeat(2, 20);
    tailor_profile_flush();
    repeat(3, 30);
    signal(SIGTERM, on_signal);
    raise(SIGTERM);
    return 1;
}
