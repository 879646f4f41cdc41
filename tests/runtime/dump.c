// A dump is a raw profile, and needs no system.
//
// RUN: %{fresh}
// DEFINE: %{bare} = %clang -O2 -Wall -Wextra -Werror -ffreestanding -nostdlibinc -fuse-ld=lld -r -nostdlib %bin/../lib/tailor/runtime-source/*.c
// RUN: %{bare} -fPIC -o bare.o
// RUN: %clang -O2 -Xclang -disable-llvm-passes -I %S/../../include -emit-llvm -c %s -o program.bc
// RUN: %tailor instrument program.bc -o training.bc
// RUN: %clang -O2 training.bc bare.o -o program && ./program > dumped
// RUN: not test -e tailor-profile
// RUN: %{show} dumped | %{sites} | FileCheck %s
// CHECK: runs=1 damaged=0
// CHECK: repeat -> one: executions=25 runs=1; argument 1: 6=25;
//
// On 32-bit targets without atomics it needs nothing but the compiler's own helpers.
// RUN: %{bare} --target=thumbv7em-none-eabi -o arm.o
// RUN: %{bare} --target=riscv32-unknown-elf -march=rv32imc -o riscv.o
// RUN: llvm-nm --undefined-only arm.o riscv.o | not grep -Ev '^$|:$| (__aeabi_|mem(set|cpy)$)'
#include "Inputs/watched.h"

#include <stdio.h>
#include <stdlib.h>
#include <tailor/profile.h>

int main(void)
{
    size_t size = tailor_profile_size();
    char *buffer = calloc(size, 1);
    repeat(6, 25);

    buffer[20] = 1;
    if (tailor_profile_dump(buffer, 20) != 0 || buffer[20] != 1)
        return 1;
    size_t used = tailor_profile_dump(buffer, size);
    if (used == 0 || used > size || tailor_profile_size() != size)
        return 2;
    /* The unused end of the buffer does no harm. */
    fwrite(buffer, 1, size, stdout);
    free(buffer);
}
