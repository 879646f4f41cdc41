// A small function gives its frame pointer back, unless the user asked for it.
// REQUIRES: x86_64
// DEFINE: %{link} = %tailor-cc -Oz -ftailor-report=%t.json %s -o %t
// DEFINE: %{code} = %t && llvm-objdump -d --disassemble-symbols=small %t
// RUN: %{link} && %{code} | FileCheck %s --check-prefix=OMITTED
// RUN: %python %S/Inputs/backend_choices.py %t.json | FileCheck %s
// RUN: %{link} -ftailor-no-backend && %{code} | FileCheck %s --check-prefix=KEPT
// RUN: %{link} -fno-omit-frame-pointer && %{code} | FileCheck %s --check-prefix=KEPT
// RUN: %{link} -fno-omit-frame-pointer -momit-leaf-frame-pointer
// RUN: %{code} | FileCheck %s --check-prefix=KEPT
// CHECK: <frames> small {{(main )?}};
// OMITTED: <small>:
// OMITTED-NOT: %rbp
// KEPT: movq %rsp, %rbp

static int next(int value)
{
    return value + 1;
}

static int (*volatile step)(int) = next;

__attribute__((noinline, used)) int small(int value)
{
    return step(value) + 1;
}

__attribute__((noinline, used)) int saves_registers(int a, int b, int c)
{
    return step(a) * b + step(1) * c + step(2) * a;
}

int main(void)
{
    return small(1) + saves_registers(1, 2, 3) != 16;
}
