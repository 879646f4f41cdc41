// At -Oz the link adds frame pointers, but not against the user's flag or around inline assembly.
// REQUIRES: x86_64
// RUN: %tailor-cc -Oz %s -o %t && %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=CHECK,ADDED
// RUN: %tailor-cc -Oz -fomit-frame-pointer -c %s -o %t.o && %tailor-cc %t.o -o %t && %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=CHECK,OMITTED
// RUN: %tailor-cc -Oz -ftailor-no-frame-pointers %s -o %t && %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=CHECK,OMITTED
// RUN: %tailor-cc -O2 %s -o %t && %t
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefixes=CHECK,OMITTED

static int next(int value)
{
    return value + 1;
}

static int (*volatile step)(int) = next;

// CHECK-LABEL: <calls_twice>:
// ADDED: movq %rsp, %rbp
// OMITTED-NOT: movq %rsp, %rbp
// CHECK: retq
__attribute__((noinline, used)) int calls_twice(int value)
{
    return step(value) * step(value + 1);
}

// CHECK-LABEL: <clobbers_rbp>:
// CHECK-NOT: movq %rsp, %rbp
// CHECK: retq
__attribute__((noinline, used)) int clobbers_rbp(int value)
{
    volatile int local = step(value);
    __asm__ volatile("xorl %%ebp, %%ebp" : : : "rbp");
    return local + step(value);
}

int main(void)
{
    return calls_twice(step(1)) + clobbers_rbp(step(4)) != 24;
}
